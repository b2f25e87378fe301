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

    let template = try filled.template(of: written, in: settings)
    let text = template?.filled ?? written
    let pieces = template?.pieces ?? [.own(written.text)]
    let insertions = template?.insertions ?? []
    try warn(of: insertions, in: settings)
    let trusted = template?.hasTriedValues == true ? written.text : nil
    var rich = try richText(
      of: pieces, isMarkup: isMarkup, filled: text, trusting: trusted, reader: &reader)
    rich.mayOmitCount = insertions.contains { $0.sources.contains(where: \.isRunningCount) }
    return rich
  }

  /// `text` is the pieces, joined. With `trusted`, a span may name only the files that this does.
  private func richText(
    of pieces: [Template.Piece], isMarkup: Bool, filled text: Setting, trusting trusted: String?,
    reader: inout StyleReader
  ) throws -> RichText {
    guard isMarkup || pieces.contains(where: \.asksForMarkup) else {
      let plain = RichText(spans: [.init(text.text)], at: text.placeOfText)
      return plain.withValues(at: Template.valueRanges(in: pieces))
    }

    let marked = try MarkupReader.read(pieces, isMarkup: isMarkup, source: text.source)
    let styles = try marked.styles.map { span in
      if let trusted { try Self.refuseFiles(in: span.settings, besidesThoseOf: trusted) }
      var style = RichText.SpanStyle(parent: span.parent)
      style.style = reader.style(try self.settings(ofSpan: span.settings, in: text))
      return style
    }
    let rich = RichText(spans: marked.spans, styles: styles, at: text.placeOfText)
    return rich.withValues(at: marked.values)
  }

  private static func refuseFiles(in attributes: Settings, besidesThoseOf trusted: String) throws {
    let ownWords = trusted.split { "='\"{} ".contains($0) }.map(String.init)
    for option in attributes.options {
      for attribute in attributes.all(option) where !ownWords.contains(attribute.text) {
        try option.refuseFile(namedByTried: attribute.text, at: attribute.place)
      }
    }
  }

  /// Warns of cells that are shown, but hardly as they were meant.
  private func warn(of insertions: [Insertion], in settings: Settings) throws {
    for insertion in insertions {
      let filters = insertion.placeholder.filters
      for cell in insertion.sources where cell.isCell {
        if let currency = filters.number?.currency,
          let problem = try filled.numbers(for: settings).mismatch(of: cell, with: currency)
        {
          warnings.add(problem)
        }
        guard case .variable = insertion.placeholder.subject, !filters.wantsNumber else { continue }
        let debris = CellDebris.problems(
          in: insertion.text, at: cell.place, isFromHTML: filters.dropsHTML)
        for problem in debris { warnings.add(problem) }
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
