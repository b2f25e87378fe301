import Support

/// A stretch of a caption file: text with its times, free of tags.
package struct Cue: Sendable {
  /// The styles of a caption file that are kept.
  package struct Emphasis: OptionSet, Sendable {
    package static let bold = Emphasis(rawValue: 1)
    package static let italic = Emphasis(rawValue: 2)

    package let rawValue: UInt8

    package init(rawValue: UInt8) { self.rawValue = rawValue }
  }

  /// When a piece of the text is said. The piece may be less or more than a word.
  package struct Mark: Sendable {
    /// Empty for a timestamp that stands between two characters.
    package var units: Range<Int>
    package let start: Double
    package var end: Double?

    package init(units: Range<Int>, start: Double, end: Double? = nil) {
      self.units = units
      self.start = start
      self.end = end
    }
  }

  package var start: Double
  package var end: Double
  /// In the file.
  package let line: Int
  /// UTF-16, with single spaces or line feeds between words.
  package private(set) var units: [UInt16] = []
  /// One for each unit.
  package private(set) var emphasis: [Emphasis] = []
  package var marks: [Mark] = []

  package init(start: Double, end: Double, line: Int) {
    self.start = start
    self.end = end
    self.line = line
  }

  package var text: String { String(decoding: units, as: UTF16.self).trimmed }

  /// Adds text. Each run of blanks becomes a line feed if it has one, or else a space.
  package mutating func append(_ text: some StringProtocol, _ style: Emphasis = []) {
    for unit in text.utf16 {
      if !unit.isBlank {
        units.append(unit)
        emphasis.append(style)
      } else if units.last?.isBlank == false {
        units.append(unit == .lineFeed ? .lineFeed : .space)
        emphasis.append(style)
      } else if unit == .lineFeed, !units.isEmpty {
        units[units.count - 1] = .lineFeed
      }
    }
  }

  /// Adds another cue's text and times after `separator`.
  package mutating func append(_ other: Cue, separator: String) {
    append(separator)
    let shift = units.count
    for var mark in other.marks {
      mark.units = (mark.units.lowerBound + shift)..<(mark.units.upperBound + shift)
      marks.append(mark)
    }
    units += other.units
    emphasis += other.emphasis
    end = max(end, other.end)
  }
}
