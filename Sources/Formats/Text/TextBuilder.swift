import Document
import Support
import Typesetting

/// Makes a layer's text: fills its placeholders, reads its markup, and types its spans' attributes.
struct TextBuilder {
  let filled: FilledScene
  let findings: Findings

  /// A shorter text for the layer. Nil if a value that it needs is empty.
  func wording(of settings: Settings, reader: inout StyleReader) throws -> RichText? {
    let own = Findings()
    let text = try TextBuilder(filled: filled, findings: own).text(of: settings, reader: &reader)
    guard !text.isBlank, !own.errors.contains(where: { $0.code == .emptyValue }) else { return nil }
    own.all.forEach(findings.add)
    return text
  }

  func text(of settings: Settings, reader: inout StyleReader) throws -> RichText {
    let isCounting = settings.has(.layer.count)
    let isMarkup = try settings.isOn(Option.layer.markup)
    let written = settings[.layer.text] ?? Setting(isCounting ? "{{count}}" : "", at: nil)
    try checkLength(of: written)
    if !settings.has(.layer.markup) { noteUnreadSpan(in: written) }

    let template = try filled.template(of: written, in: settings)
    let text = template?.filled ?? written
    let pieces = template?.pieces ?? [.own(written.text)]
    let insertions = template?.insertions ?? []
    if let template {
      try ValueChecks(filled: filled, settings: settings).problems(in: template).forEach(
        findings.add)
    }
    var rich = try richText(of: pieces, isMarkup: isMarkup, filled: text, reader: &reader) { span in
      if let template { try checkFiles(in: span, of: template, writtenAs: written) }
    }
    rich.mayOmitCount = insertions.contains { $0.sources.contains(where: \.isRunningCount) }
    return rich
  }

  /// `text` is the pieces, joined. `check` gets each span's attributes.
  private func richText(
    of pieces: [Template.Piece], isMarkup: Bool, filled text: Setting, reader: inout StyleReader,
    check: (Settings) throws -> Void
  ) throws -> RichText {
    guard isMarkup || pieces.contains(where: \.asksForMarkup) else {
      let plain = RichText(spans: [.init(text.text)], at: text.placeOfText)
      return plain.withValues(at: Template.valueRanges(in: pieces))
    }

    let marked = try MarkupReader.read(pieces, isMarkup: isMarkup, source: text.source)
    let styles = try marked.styles.map { span in
      try check(span.settings)
      var style = RichText.SpanStyle(parent: span.parent)
      style.style = reader.style(try self.settings(ofSpan: span.settings, in: text))
      return style
    }
    let rich = RichText(spans: marked.spans, styles: styles, at: text.placeOfText)
    return rich.withValues(at: marked.values)
  }

  /// A value that is markup may bring a span that names a file.
  private func checkFiles(
    in attributes: Settings, of template: Template, writtenAs written: Setting
  )
    throws
  {
    let hasCells = template.insertions.contains { $0.sources.contains(where: \.isCell) }
    guard hasCells || template.hasTriedValues else { return }
    for option in attributes.options where option.readsFile {
      let ownWords = written.text.split { "='\"{} ".contains($0) }
      for var attribute in attributes.all(option) where !ownWords.contains(attribute.text[...]) {
        if template.hasTriedValues {
          try option.refuseFile(namedByTried: attribute.text, at: attribute.place)
        }
        attribute.folders = template.filled.folders
        var source = written
        source.text = ""
        try filled.variables?.checkFile(attribute, as: option, namedByCellIn: source)
      }
    }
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
      "this span would be drawn as it is typed",
      fix: #"Add "markup": true, or false if that is meant."#, at: text.place)
    filled.usage.noteNoUse(of: text.text, problem.asError)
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
