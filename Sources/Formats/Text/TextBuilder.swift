import Document
import Support
import Typesetting

/// Makes a layer's text: fills its placeholders, reads its markup, and types its spans' attributes.
struct TextBuilder {
  let filled: FilledScene
  let warnings: Warnings

  func text(of settings: Settings, reader: inout StyleReader) throws -> RichText {
    let isCounting = settings.has(.layer.count)
    let isMarkup = try settings.isOn(Option.layer.markup)
    let written = settings[.layer.text] ?? Setting(isCounting ? "{{count}}" : "", at: nil)
    try checkLength(of: written)
    if !isMarkup { noteUnreadSpan(in: written) }

    let template = try filled.template(of: written, isCounting: isCounting)
    let text = template?.filled ?? written
    let pieces = template?.pieces ?? [.own(written.text)]
    for cell in template?.values ?? [] where cell.isCell {
      for problem in CellDebris.problems(in: cell.text, at: cell.place) { warnings.add(problem) }
    }
    guard isMarkup || pieces.contains(where: \.isMarkupValue) else {
      let plain = RichText(spans: [.init(text.text)], at: text.placeOfText)
      return plain.withValues(at: Template.valueRanges(in: pieces))
    }

    let marked = try MarkupReader.read(pieces, isMarkup: isMarkup, source: text.source)
    let styles = try marked.styles.map { span in
      var style = RichText.SpanStyle(parent: span.parent)
      style.style = reader.style(try self.settings(ofSpan: span.settings, in: text))
      return style
    }
    let rich = RichText(spans: marked.spans, styles: styles, at: text.placeOfText)
    return rich.withValues(at: marked.values)
  }

  private func checkLength(of text: Setting) throws {
    guard text.text.utf8.count > Limits.textBytes else { return }
    throw Limits.exceeded(
      "the text has \(text.text.unicodeScalars.count.grouped) characters",
      limit: Limits.characters.grouped, at: text.place)
  }

  /// A scene's author who writes `[word]{.style}` has most likely forgotten to ask for markup.
  private func noteUnreadSpan(in text: Setting) {
    guard text.place?.isInFile == true, text.text.utf8.firstRange(of: "]{.".utf8) != nil else {
      return
    }
    let problem = Problem(
      "this span is drawn as it is typed", fix: #"Add "markup": true."#, at: text.place)
    filled.usage.noteNoUse(of: text.text, problem)
  }

  /// A span's attributes over the styles that it names. They belong to the file that `text` is in.
  private func settings(ofSpan attributes: Settings, in text: Setting) throws -> Settings {
    let own = attributes.changed { attribute, option in
      var attribute = attribute
      attribute.folders = text.folders
      attribute.version = text.version
      return attribute.findingFile(for: option)
    }
    let named = try filled.scene.style(namedIn: own).filter(\.isSpanAttribute)
    return try filled.fill(named).overridden(by: own)
  }
}

extension RichText {
  fileprivate func withValues(at ranges: [Range<Int>]) -> RichText {
    guard !ranges.isEmpty else { return self }
    var text = self
    text.styles[0].attributes[FilledValues.self] = FilledValues(ranges: ranges)
    return text
  }
}

extension Template.Piece {
  fileprivate var isMarkupValue: Bool {
    if case .markupValue = self { true } else { false }
  }
}
