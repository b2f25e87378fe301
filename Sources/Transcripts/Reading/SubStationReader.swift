import Support

/// Reads the dialogue of ASS and SSA: its words and times, with the bold, italic, colours and
/// karaoke times that stand in a line. Styles, positions and drawings are left to a caption style.
struct SubStationReader {
  private static let usualFormat = "layer start end style name marginl marginr marginv effect text"

  private var cue: Cue
  private var emphasis = Cue.Emphasis()
  private var isDrawing = false
  /// When the next syllable of karaoke starts.
  private var syllableStart: Double

  static func reads(_ source: SourceText) -> Bool {
    ["ass", "ssa"].contains(source.name.fileExtension) || source.opens(with: "[Script")
      || source.opens(with: "[Events]")
  }

  static func read(_ source: SourceText) throws -> Transcript {
    var format = usualFormat.split(separator: " ").map(String.init)
    var isInEvents = false
    var cues: [Cue] = []
    var seen: Set<[String]> = []
    let lines = source.bytes.split(separator: .lineFeed, omittingEmptySubsequences: false)
    for (index, bytes) in lines.enumerated() {
      let line = String(decoding: bytes, as: UTF8.self).trimmed
      if line.hasPrefix("[") { isInEvents = line.lowercased() == "[events]" }
      guard isInEvents, let colon = line.unicodeScalars.firstIndex(of: ":") else { continue }
      let kind = line.unicodeScalars[..<colon]
      let rest = String(line.unicodeScalars[colon...].dropFirst())
      if String(kind).lowercased() == "format" {
        format = rest.split(separator: ",").map { $0.trimmed.lowercased() }
      } else if String(kind).lowercased() == "dialogue" {
        let place = Place.source(source, offset: bytes.startIndex)
        let cue = try cue(of: rest, format: format, line: index + 1, at: place)
        // An outline or a glow is often the same line once more, on another layer.
        if seen.insert(["\(cue.start) \(cue.end)", cue.text]).inserted { cues.append(cue) }
      }
    }
    return Transcript(name: source.name, cues: cues)
  }

  private static func cue(of dialogue: String, format: [String], line: Int, at place: Place) throws
    -> Cue
  {
    // The text comes last, and may hold commas.
    let fields = dialogue.unicodeScalars.split(
      separator: ",", maxSplits: max(format.count - 1, 0), omittingEmptySubsequences: false)
    let values = Dictionary(zip(format, fields.map { String($0) })) { first, _ in first }
    guard let from = values["start"], let to = values["end"], let text = values["text"] else {
      throw Problem(
        "this line lacks its start, its end or its text",
        fix: "Give it the fields that the line Format names.", at: place)
    }
    let start = try SubtitleReader.timestamp(from.trimmed, at: place)
    let end = try SubtitleReader.timestamp(to.trimmed, at: place)
    guard end >= start else {
      throw Problem("this cue ends before it starts", fix: "Correct one of its times.", at: place)
    }
    var reader = SubStationReader(
      cue: Cue(start: start, end: end, line: line), syllableStart: start)
    reader.read(text: Array(text.utf8)[...])
    reader.cue.voice = (values["name"] ?? values["actor"] ?? "").trimmed
    return reader.cue
  }

  private mutating func read(text: ArraySlice<UInt8>) {
    var rest = text
    while let opening = rest.firstIndex(of: UInt8(ascii: "{")),
      let closing = rest[opening...].firstIndex(of: UInt8(ascii: "}"))
    {
      append(rest[..<opening])
      // What stands before the first backslash is a comment.
      let codes = rest[opening..<closing].split(separator: UInt8(ascii: "\\")).dropFirst()
      for code in codes { apply(String(decoding: code, as: UTF8.self).trimmed) }
      rest = rest[closing...].dropFirst()
    }
    append(rest)
  }

  private mutating func append(_ bytes: ArraySlice<UInt8>) {
    guard !isDrawing else { return }
    var text = String(decoding: bytes, as: UTF8.self)
    if bytes.contains(UInt8(ascii: "\\")) {
      text = text.replacing(#"\N"#, with: "\n").replacing(#"\n"#, with: " ")
      text = text.replacing(#"\h"#, with: " ")
    }
    cue.append(text, emphasis)
  }

  private mutating func apply(_ code: String) {
    let name = code.hasPrefix("1c") ? "1c" : code.prefix(while: \.isLetter)
    let argument = code.dropFirst(name.count)
    let number = Double(decimal: argument) ?? 0
    switch name {
    case "b": emphasis.isBold = number == 1 || number >= 600
    case "i": emphasis.isItalic = number == 1
    case "p": isDrawing = number > 0
    case "c", "1c": emphasis.color = Self.color(argument)
    case "k", "K", "kf", "ko":
      // A syllable without text is a pause.
      if cue.marks.last?.units.lowerBound == cue.units.count { cue.marks.removeLast() }
      cue.marks.append(Cue.Mark(units: cue.units.count..<cue.units.count, start: syllableStart))
      syllableStart = min(syllableStart + max(number, 0) / 100, cue.end)
    case _ where name.hasPrefix("r"): emphasis = Cue.Emphasis()
    default: break
    }
  }

  /// It is written &HBBGGRR&.
  private static func color(_ text: Substring) -> UInt32? {
    UInt32(text.filter(\.isHexDigit).suffix(6), radix: 16).map { $0.byteSwapped >> 8 }
  }
}
