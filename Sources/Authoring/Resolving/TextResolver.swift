import Support

extension MarkedText {
  /// Stands for the number in a counter's text. It is a noncharacter, which no text may hold.
  static let countMark = Character(Unicode.Scalar(0xFDD0 as UInt32) ?? " ")

  var isBlank: Bool {
    string.unicodeScalars.allSatisfy {
      $0.properties.isWhitespace || $0.properties.isDefaultIgnorableCodePoint
    }
  }

  /// A style's settings over those of the styles round it.
  func inheritedSettings(of style: Int) -> Settings {
    styles[style].parent.map { inheritedSettings(of: $0).overridden(by: styles[style].settings) }
      ?? styles[style].settings
  }
}

extension FilledScene {
  func template(of text: Setting, isCounting: Bool) throws -> Template {
    var variables = variables ?? Variables()
    if isCounting { variables.builtIn["count"] = "\(MarkedText.countMark)" }
    return try Template(text, variables: variables, usage: usage)
  }

  /// A layer's text with its variables filled and its markup read, and the place to blame for what is wrong with it.
  func text(of settings: Settings) throws -> (text: MarkedText, place: Place?) {
    let (isCounting, isMarkup) = (settings[.count] != nil, try settings.isOn(.markup))
    var given = settings[.text] ?? Setting(isCounting ? "{{count}}" : "", at: nil)
    guard given.text.utf8.count <= 40 * Limits.characters else {
      throw Limits.exceeded(
        "the text has \(given.text.unicodeScalars.count.grouped) characters",
        limit: Limits.characters.grouped,
        at: given.place)
    }
    if !isMarkup, case .source = given.place, given.text.utf8.firstRange(of: "]{.".utf8) != nil {
      usage.noteNoUse(
        of: given.text,
        Problem("this span is drawn as it is typed", fix: #"Add "markup": true."#, at: given.place))
    }
    let isTemplate = (variables != nil || isCounting) && given.text.utf8.contains(UInt8(ascii: "{"))
    if isTemplate {
      let template = try template(of: given, isCounting: isCounting)
      given = template.setting
      given.text = template.markup(isMarkup: isMarkup)
    }
    var text =
      isMarkup || isTemplate ? try MarkedText(markup: given.source) : MarkedText(plain: given.text)
    text.styles[0].settings = settings
    for index in text.styles.indices.dropFirst() {
      let own = text.styles[index].settings.changed { setting, option in
        var setting = setting
        setting.folders = given.folders
        return setting.located(as: option)
      }
      text.styles[index].settings = try fill(
        document.style(namedIn: own).filter { $0.traits.contains(.span) }
      )
      .overridden(by: own)
    }
    return (text, given.place)
  }
}
