import Motion
import Platform
import Support

/// SRT and WebVTT, which differ in little that people keep to.
extension Transcript {
  private struct Line {
    let text: String
    let number: Int
    let place: Place

    var isBlank: Bool { text.allSatisfy(\.isWhitespace) }
    var isCueNumber: Bool { Int(text.trimmed) != nil }
    var hasArrow: Bool {
      text.utf8.contains(UInt8(ascii: ">")) && text.firstRange(of: "-->") != nil
    }
  }

  mutating func readSubtitles(_ source: SourceText) throws {
    let lines = source.bytes.split(separator: 10, omittingEmptySubsequences: false).enumerated().map
    { index, bytes in
      // Files that were joined have a byte order mark in the middle.
      let text = String(decoding: bytes, as: UTF8.self)
      return Line(
        text: bytes.contains(0xEF) ? text.replacing("\u{FEFF}", with: "") : text, number: index + 1,
        place: .source(source, offset: bytes.startIndex))
    }
    let isWebVTT =
      lines.first { !$0.isBlank }?.text.trimmed.hasPrefix("WEBVTT") == true
      || name.fileExtension == "vtt"
    let timings = lines.indices.filter { Self.isTiming(at: $0, in: lines) }
    language =
      lines.prefix(timings.first ?? 0).first { $0.text.hasPrefix("Language:") }?.text.dropFirst(9)
      .trimmed
    let hasWordTimes = isWebVTT && source.bytes.contains(text: "><c>")
    var previous = ""
    for (first, next) in zip(timings, timings.dropFirst() + [lines.count]) {
      var cue = try Self.cue(timedBy: lines[first])
      var body = lines[first + 1..<next]
      // The next cue's number, or its name.
      if next < lines.count, let last = body.last,
        last.isCueNumber || (isWebVTT && body.dropLast().last?.isBlank == true)
      {
        body.removeLast()
      }
      if isWebVTT { body = body.prefix { !$0.text.isEmpty } }
      var rows = body.filter { !$0.isBlank }
      // YouTube's automatic captions roll: each cue repeats the line before.
      if hasWordTimes, let top = rows.first, try cue.plain(top.text, at: top.place) == previous {
        rows.removeFirst()
      }
      previous =
        try rows.last.flatMap { hasWordTimes ? try cue.plain($0.text, at: $0.place) : nil }
        ?? previous
      var tags = TagReader()
      for row in rows {
        try tags.read(row.text, at: row.place, into: &cue)
        cue.append("\n")
      }
      cues.append(cue)
    }
  }

  /// Also true of a line that is meant as one, so that it is reported and not shown.
  private static func isTiming(at index: Int, in lines: [Line]) -> Bool {
    let (line, opensBlock) = (lines[index], index == 0 || lines[index - 1].isBlank)
    let followsNumber =
      index > 0 && lines[index - 1].isCueNumber && (index == 1 || lines[index - 2].isBlank)
    let start = line.text.drop(while: \.isWhitespace).prefix(80).prefix { !$0.isWhitespace }
    let opensWithTime =
      (start.first?.isNumber == true || start.first == "-") && start.dropFirst().contains(":")
      && !start.contains("<")
      && start.count(where: \.isNumber) >= 3
    if line.hasArrow {
      return opensWithTime || followsNumber
        || (opensBlock && line.text.count { $0 == ":" } >= 2 && !line.text.hasPrefix("NOTE"))
    }
    return opensWithTime && (opensBlock || lines[index - 1].isCueNumber)
      && start.count(where: \.isNumber) >= 6
  }

  private static func cue(timedBy line: Line) throws -> Cue {
    let sides = line.text.split(separator: "-->", maxSplits: 1, omittingEmptySubsequences: false)
    guard sides.count == 2 else {
      throw Problem(
        "this timing has no -->", fix: "Write it like 00:01:02,500 --> 00:01:04,000.",
        at: line.place)
    }
    let start = try timestamp(sides[0].trimmed, at: line.place)
    let endPlace = line.place.advanced(
      by: sides[0].utf8.count + 3 + sides[1].prefix { $0 == " " }.count)
    let end = try timestamp(String(sides[1].trimmed.prefix { !$0.isWhitespace }), at: endPlace)
    guard end >= start else {
      throw Problem(
        "this cue ends before it starts", fix: "Correct one of its times.", at: endPlace)
    }
    return Cue(start: start, end: end, line: line.number)
  }

  static func timestamp(_ text: String, at place: Place) throws -> Double {
    let fields = text.replacing(",", with: ".").split(
      separator: ":", omittingEmptySubsequences: false)
    let numbers = fields.compactMap { Fraction(decimal: $0)?.value }
    guard (2...3).contains(fields.count), numbers.count == fields.count,
      numbers.dropFirst().allSatisfy({ $0 < 60 }),
      !fields.dropLast().joined().contains("."), numbers[0] < 1e4
    else {
      throw Problem(
        "\(text.quoted) is not a timestamp",
        fix: "Write hours, minutes and seconds, such as 00:01:02,500.", at: place)
    }
    return numbers.reduce(0) { $0 * 60 + $1 }
  }
}

extension Cue {
  /// A line without its tags.
  fileprivate func plain(_ line: String, at place: Place) throws -> String {
    var (cue, tags) = (Cue(start: start, end: end, line: 0), TagReader())
    try tags.read(line, at: place, into: &cue)
    return cue.text
  }
}
