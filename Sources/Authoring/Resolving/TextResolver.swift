import Support

extension MarkedText {
  /// Stands for the number in a counter's text. It is a noncharacter, which no text may hold.
  static let countMark = Character(Unicode.Scalar(0xFDD0 as UInt32) ?? " ")

  /// The layer's text, from the argument or a file, with its variables filled and its markup read.
  init(resolving settings: Settings, warnings: Warnings) throws {
    let (given, file, isCounting) = (settings[.text], settings[.textFile], settings[.count] != nil)
    if given != nil, let file {
      throw Problem("the text is given twice", fix: "Give either text or a file.", at: file.place)
    }
    let text =
      try file?.read { try Self.read(file: $0, warnings: warnings) } ?? given?.text ?? (isCounting ? "{{count}}" : "")
    guard text.unicodeScalars.count <= 10 * Limits.characters else {
      throw Limits.exceeded(
        "the text has \(text.unicodeScalars.count.grouped) characters", limit: Limits.characters.grouped)
    }
    let name = file?.text ?? "the text"
    let isMarkup = try settings.isOn(.markup)
    var values = Dictionary(try settings.values(.set) { try Parse.assignment($0, like: "name=Ada") }) { _, last in last
    }
    if values.isEmpty, !isCounting {
      self = isMarkup ? try MarkedText(markup: text, name: name) : MarkedText(plain: text)
    } else {
      let unusable = values.keys.sorted()
      if isCounting { values.merge(["count": "\(Self.countMark)", "@count": "\(Self.countMark)"]) { own, _ in own } }
      let template = try Template(SourceText(name: name, text: text), values: values)
      self = try template.markedText(isMarkup: isMarkup, name: name)
      for name in unusable where !template.usedNames.contains(name) {
        warnings.add("the text has no {{\(name.printable)}}", at: settings[.set]?.place)
      }
    }
    styles[0].settings = settings
    guard
      string.unicodeScalars.contains(where: {
        !$0.properties.isWhitespace && !$0.properties.isDefaultIgnorableCodePoint
      })
    else {
      let isMissing = given == nil && file == nil
      throw Problem(
        isMissing ? "there is no text" : "the text is empty",
        fix: "Give it as an argument, or with --text or --text-file.", at: (file ?? given)?.place)
    }
  }

  /// Blank space at the end of a line or of the file cannot be seen in an editor, so it is not part of the text.
  private static func read(file path: String, warnings: Warnings) throws -> String {
    let text = try TextFile.read(path, limit: 40 * Limits.characters, warnings: warnings)
    return text.split(separator: "\n", omittingEmptySubsequences: false).map(\.trimmedAtEnd).joined(separator: "\n")
      .trimmedAtEnd
  }

  /// A style's settings over those of the styles round it.
  func inheritedSettings(of style: Int) -> Settings {
    styles[style].parent.map { inheritedSettings(of: $0).overridden(by: styles[style].settings) }
      ?? styles[style].settings
  }
}
