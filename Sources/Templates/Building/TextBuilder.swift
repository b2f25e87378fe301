import Document
import Support
import Values

/// Makes a layer's rich text of its filled one: reads its markup, and types its spans' attributes.
struct TextBuilder {
  let scene: WrittenScene
  /// The layer's.
  let keys: Declarations
  let binder: Binder

  /// A shorter text for the layer. Nil if a value that it needs is empty.
  func wording(of term: Term, reader: inout StyleReader) throws -> RichText? {
    let lacksValue = problems(in: term).contains { $0.code == .emptyValue }
    return lacksValue || term.text.isBlank ? nil : try text(of: term, reader: &reader)
  }

  func text(of term: Term?, reader: inout StyleReader) throws -> RichText {
    guard let term, let filling = term.filling else { return RichText(spans: [.init("")]) }
    problems(in: term).forEach(binder.findings.add)
    let isMarkup = try keys.value(of: Option.layer.markup) ?? false
    let marked = try MarkupReader.read(
      filling.pieces, isMarkup: isMarkup, source: term.setting.source)
    let styles = try marked.styles.map { span in
      var style = RichText.SpanStyle(parent: span.parent)
      style.running = span.running
      style.style = try self.style(of: span, in: term, filling, reader: &reader)
      return style
    }
    var rich = RichText(spans: marked.spans, styles: styles, at: term.setting.placeOfText)
    if !marked.values.isEmpty {
      rich.styles[0].attributes[FilledValues.self] = FilledValues(ranges: marked.values)
    }
    rich.mayOmitCount = filling.insertions.contains(where: \.isRunning)
    return rich
  }

  private func problems(in term: Term) -> [Problem] {
    guard let filling = term.filling else { return [] }
    var problems = ValueChecks(samples: scene.samples).problems(inText: filling, of: keys)
    // A scene's author who writes `[word]{.style}` has most likely forgotten to ask for markup.
    let written = filling.written
    if !keys.has(.layer.markup), written.place?.isInFile == true, written.text.mentions("]{.") {
      let fix = #"Add "markup": true, or false if that is meant."#
      problems.append(
        Problem("this span would be drawn as it is typed", fix: fix, at: written.place).asError)
    }
    return problems
  }

  /// A span's attributes over the styles that it names. They belong to the file that the text is in.
  private func style(
    of span: MarkedText.Span, in text: Term, _ filling: Filling,
    reader: inout StyleReader
  ) throws -> Style {
    guard span.parent != nil else { return Style() }
    let binder = binder.within(filling.scope)
    var own = Declarations()
    for option in span.attributes.options {
      let terms = try span.attributes.all(option).map { attribute in
        var term = Term(attribute.text, at: attribute.place)
        term.folders = text.folders
        term.isLenient = text.isLenient
        // A value may name a file in a span. What the text itself says there is trusted.
        if !filling.insertions.isEmpty, !filling.written.text.spellsOut(attribute: term.text) {
          try binder.checkFiles(in: term, as: option, from: filling)
        }
        return term
      }
      own.set(Declaration(option, terms, presets: binder.presets))
    }
    let code = span.marks.contains(.code) ? [Term(WrittenScene.codeStyle, at: text.place)] : []
    let named = try scene.style(named: code + own.terms(.layer.style)).filter(\.isSpanAttribute)
    var style = reader.style(try binder.bind(named).overridden(by: own))
    if span.marks.contains(.bold) { style.weight = Located(.bolder) }
    if span.marks.contains(.italic) { style.italic = Located(true) }
    if span.marks.contains(.strike) { style.strike = Located(nil) }
    if span.marks.contains(.superscript) { style.sup = Located(true) }
    for reading in span.marks.compactMap(\.reading) {
      style.ruby = Located(try Grammar.reading.read(reading), at: text.place)
    }
    return style
  }
}

extension String {
  /// Whether it has a span's attribute with just this value.
  fileprivate func spellsOut(attribute value: String) -> Bool {
    ["=\(value)}", "=\(value) ", "='\(value)'", "=\"\(value)\""].contains(where: mentions)
  }
}
