/// A stretch of a caption file: text with its times, free of tags.
package struct Cue: Sendable {
  struct Emphasis: OptionSet, Sendable {
    let rawValue: UInt8

    static let bold = Emphasis(rawValue: 1)
    static let italic = Emphasis(rawValue: 2)
  }

  /// When a piece of the text is said. The piece may be less or more than a word.
  struct Mark: Sendable {
    var units: Range<Int>
    let start: Double
    var end: Double?
  }

  package var start: Double
  package var end: Double
  /// In the file.
  let line: Int
  /// UTF-16, with single spaces or line feeds between words.
  private(set) var units: [UInt16] = []
  /// One for each unit.
  private(set) var emphasis: [Emphasis] = []
  var marks: [Mark] = []

  init(start: Double, end: Double, line: Int) {
    (self.start, self.end, self.line) = (start, end, line)
  }

  package var text: String { String(decoding: units, as: UTF16.self).trimmed }

  mutating func append(_ text: some StringProtocol, _ style: Emphasis = []) {
    for unit in text.utf16 {
      let isBlank = unit <= 32
      if isBlank, units.last ?? 32 <= 32 {
        if unit == 10, !units.isEmpty { units[units.count - 1] = 10 }
        continue
      }
      units.append(isBlank && unit != 10 ? 32 : unit)
      emphasis.append(style)
    }
  }

  /// Adds another cue's text and times after `separator`.
  mutating func append(_ other: Cue, separator: String) {
    append(separator)
    marks += other.marks.map {
      Mark(
        units: $0.units.lowerBound + units.count..<$0.units.upperBound + units.count,
        start: $0.start, end: $0.end)
    }
    units += other.units
    emphasis += other.emphasis
    end = max(end, other.end)
  }
}
