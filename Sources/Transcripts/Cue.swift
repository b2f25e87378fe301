/// A stretch of a caption file: text with its times, free of tags.
package struct Cue: Sendable {
  package typealias Emphasis = Subtitle.Emphasis

  /// When a piece of the text is said. The piece may be less or more than a word.
  package struct Mark: Sendable {
    /// Empty for a timestamp that stands between two characters.
    package var units: Range<Int>
    package let start: Double
    package var end: Double?
    /// The recognizer had doubts.
    package var isUnsure = false

    package init(units: Range<Int>, start: Double, end: Double? = nil) {
      self.units = units
      self.start = start
      self.end = end
    }
  }

  /// It begins a terminal's colour code, and is kept so that the checks find that.
  private static let escape: UInt16 = 0x1B
  private static let voiceSeparator = " / "
  private static let mostVoices = 8

  package var start: Double
  package var end: Double
  /// In the file.
  package let line: Int
  /// UTF-16, with single spaces or line feeds between words.
  package private(set) var units: [UInt16] = []
  /// One for each unit.
  package private(set) var emphasis: [Emphasis] = []
  package var marks: [Mark] = []
  /// Who speaks, as the file has it. Empty if it does not say.
  package var voice = ""
  /// It is said while a longer cue shows.
  package var isAside = false
  /// It was written as one page, with a time before each word but the first.
  package var isPage = false

  package init(start: Double, end: Double, line: Int) {
    self.start = start
    self.end = end
    self.line = line
  }

  package var text: String { String(decoding: units, as: UTF16.self).trimmed }

  /// Puts a reading over the text from `start` on, all of which takes the look of its first unit.
  mutating func setReading(_ reading: String, from start: Int) {
    let inked = units.indices.dropFirst(start).filter { !units[$0].isBlank }
    guard let first = inked.first, let last = inked.last, !reading.isEmpty else { return }
    var look = emphasis[first]
    look.ruby = Subtitle.Ruby(reading: reading, start: first)
    for index in first...last {
      emphasis[index] = look
      if units[index] == .lineFeed { units[index] = .space }
    }
  }

  /// Whether one reading lies over both sides of an offset.
  package func isInsideRuby(_ offset: Int) -> Bool {
    offset > 0 && emphasis[offset].ruby != nil && emphasis[offset].ruby == emphasis[offset - 1].ruby
  }

  /// Adds text. Each run of blanks becomes a line feed if it has one, or else a space.
  package mutating func append(_ text: some StringProtocol, _ style: Emphasis = Emphasis()) {
    for unit in text.utf16 {
      if !unit.isBlank || unit == Self.escape {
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

  /// A cue in which several speak is named for all of them.
  mutating func add(voice other: String) {
    let known = voice.split(separator: Self.voiceSeparator).map(String.init)
    guard !other.isEmpty, !known.contains(other), known.count < Self.mostVoices else { return }
    voice = (known + [other]).joined(separator: Self.voiceSeparator)
  }

  /// Adds another cue's text and times after `separator`.
  package mutating func append(_ other: Cue, separator: String) {
    append(separator)
    let shift = units.count
    for var mark in other.marks {
      mark.units = (mark.units.lowerBound + shift)..<(mark.units.upperBound + shift)
      marks.append(mark)
    }
    add(voice: other.voice)
    units += other.units
    emphasis += other.emphasis
    end = max(end, other.end)
  }
}
