import Document
import Motion
import Platform
import Support

/// Reads SRT and WebVTT, which differ in little that people keep to.
struct SubtitleReader {
  /// A line of the file, without its line end.
  private struct Line {
    let text: String
    let number: Int
    let place: Place

    var isBlank: Bool { text.allSatisfy(\.isWhitespace) }
    var isCueNumber: Bool { Int(text.trimmed) != nil }

    var hasArrow: Bool {
      // The search for a byte is far quicker, and rules out most lines.
      text.utf8.contains(UInt8(ascii: ">")) && text.firstRange(of: arrow) != nil
    }

    /// The text without its tags.
    func plainText() throws -> String {
      var cue = Cue(start: 0, end: 0, line: number)
      var tags = TagReader()
      try tags.read(text, at: place, into: &cue)
      return cue.text
    }
  }

  private static let arrow = "-->"

  private let lines: [Line]
  private let isWebVTT: Bool
  /// YouTube's automatic captions roll: each cue repeats the line before. They are known by the
  /// way in which they time words.
  private let isRolling: Bool
  /// The last line of rolling captions so far, without its tags.
  private var lastShown = ""

  /// The cues as they stand in the file.
  static func read(_ source: SourceText) throws -> Transcript {
    var reader = SubtitleReader(source)
    let timings = reader.lines.indices.filter(reader.isTiming(at:))
    let ends = timings.dropFirst() + [reader.lines.count]
    var cues: [Cue] = []
    for (timing, end) in zip(timings, ends) {
      cues.append(try reader.readCue(in: timing..<end))
    }
    let language = reader.language(above: timings.first ?? 0)
    return Transcript(name: source.name, cues: cues, language: language)
  }

  private init(_ source: SourceText) {
    lines = Self.lines(of: source)
    let title = lines.first { !$0.isBlank }?.text.trimmed ?? ""
    isWebVTT = title.hasPrefix("WEBVTT") || source.name.fileExtension == "vtt"
    isRolling = isWebVTT && source.bytes.contains(text: "><c>")
  }

  private static func lines(of source: SourceText) -> [Line] {
    let mark = String(Unicode.Scalar.byteOrderMark)
    let firstByteOfMark = Array(mark.utf8)[0]
    let pieces = source.bytes.split(separator: .lineFeed, omittingEmptySubsequences: false)
    return pieces.enumerated().map { index, bytes in
      var text = String(decoding: bytes, as: UTF8.self)
      // Files that were joined have a byte order mark in the middle.
      if bytes.contains(firstByteOfMark) { text.replace(mark, with: "") }
      return Line(text: text, number: index + 1, place: .source(source, offset: bytes.startIndex))
    }
  }

  private func language(above firstTiming: Int) -> String? {
    let label = "Language:"
    let line = lines.prefix(firstTiming).first { $0.text.hasPrefix(label) }
    return line?.text.dropFirst(label.count).trimmed
  }

  // MARK: - Text

  /// `range` reaches from a timing to the next.
  private mutating func readCue(in range: Range<Int>) throws -> Cue {
    var cue = try Self.emptyCue(timedBy: lines[range.lowerBound])
    var body = textLines(in: range.dropFirst())
    if isRolling {
      if try body.first?.plainText() == lastShown { body.removeFirst() }
      if let last = body.last { lastShown = try last.plainText() }
    }
    var tags = TagReader()
    for line in body {
      try tags.read(line.text, at: line.place, into: &cue)
      cue.append("\n")
    }
    return cue
  }

  /// Of the lines between two timings, those that are shown.
  private func textLines(in range: Range<Int>) -> [Line] {
    var body = lines[range]
    // The last line may be the next cue's number, or its name.
    if range.upperBound < lines.count, let last = body.last {
      let isName = isWebVTT && body.dropLast().last?.isBlank == true
      if last.isCueNumber || isName { body.removeLast() }
    }
    // Notes and styles may follow an empty line.
    if isWebVTT { body = body.prefix { !$0.text.isEmpty } }
    return body.filter { !$0.isBlank }
  }

  // MARK: - Times

  /// Also true of a line that is meant as one, so that it is reported and not shown.
  private func isTiming(at index: Int) -> Bool {
    let line = lines[index]
    let firstWord = line.text.drop(while: \.isWhitespace).prefix(80).prefix { !$0.isWhitespace }
    let digits = Self.looksLikeTime(firstWord) ? firstWord.count(where: \.isNumber) : 0
    var followsNumber: Bool { index > 0 && lines[index - 1].isCueNumber }

    guard line.hasArrow else { return digits >= 6 && (opensBlock(index) || followsNumber) }
    if digits >= 3 { return true }
    if followsNumber, opensBlock(index - 1) { return true }
    let colons = line.text.count { $0 == ":" }
    return opensBlock(index) && colons >= 2 && !line.text.hasPrefix("NOTE")
  }

  private func opensBlock(_ index: Int) -> Bool {
    index == 0 || lines[index - 1].isBlank
  }

  private static func looksLikeTime(_ word: Substring) -> Bool {
    guard let first = word.first, first.isNumber || first == "-" else { return false }
    return word.dropFirst().contains(":") && !word.contains("<")
  }

  private static func emptyCue(timedBy line: Line) throws -> Cue {
    let sides = line.text.split(separator: arrow, maxSplits: 1, omittingEmptySubsequences: false)
    guard sides.count == 2 else {
      throw Problem(
        "this timing has no -->",
        fix: "Write it like 00:01:02,500 --> 00:01:04,000.", at: line.place)
    }
    let start = try timestamp(sides[0].trimmed, at: line.place)

    let spaces = sides[1].prefix { $0 == " " }.count
    let endPlace = line.place.advanced(by: sides[0].utf8.count + arrow.count + spaces)
    // A position may follow the time.
    let endText = sides[1].trimmed.prefix { !$0.isWhitespace }
    let end = try timestamp(String(endText), at: endPlace)
    guard end >= start else {
      throw Problem(
        "this cue ends before it starts", fix: "Correct one of its times.", at: endPlace)
    }
    return Cue(start: start, end: end, line: line.number)
  }

  /// The seconds of `00:01:02,500` or `01:02.5`.
  static func timestamp(_ text: String, at place: Place) throws -> Double {
    let pointed = text.replacing(",", with: ".")
    let fields = pointed.split(separator: ":", omittingEmptySubsequences: false)
    let numbers = fields.compactMap { Fraction(decimal: $0)?.value }
    let hasEarlyFraction = fields.dropLast().joined().contains(".")
    guard (2...3).contains(fields.count), numbers.count == fields.count, !hasEarlyFraction,
      numbers[0] < 1e4, numbers.dropFirst().allSatisfy({ $0 < 60 })
    else {
      throw Problem(
        "\(text.quoted) is not a timestamp",
        fix: "Write hours, minutes and seconds, such as 00:01:02,500.", at: place)
    }
    return numbers.reduce(0) { total, number in total * 60 + number }
  }
}
