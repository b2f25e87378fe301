import Document
import Support
import Typesetting
import Values

/// A placeholder with what it has become.
struct Insertion {
  let placeholder: Placeholder
  /// The variables that it has read.
  let sources: [Setting]
  var pieces: [Template.Piece] = []
  /// The value in a spelling that gives the same under its filters whatever the source and its
  /// locale. Nil for a counter's number.
  var plainValue: String?
  /// The value of the variable that holds a plural's forms.
  var forms: String?

  var text: String { pieces.map(\.text).joined() }
}

/// Finds a placeholder's value, and puts it through its filters.
struct PlaceholderFiller {
  /// What a counter ends on.
  struct FinalCount {
    let number: WrittenNumber
    let filter: NumberFilter
  }

  let variables: Variables
  let numbers: CellNumbers
  /// The option that the text is a value of.
  var option: Option = .layer.text
  /// Nil if the layer does not count, or its count is wrong.
  var finalCount: FinalCount?

  /// `place` gives the place of a byte of the template.
  func fill(_ placeholder: Placeholder, place: @escaping (Int) -> Place?) throws -> Insertion {
    guard let name = placeholder.filters.formsVariable else {
      return try fillSubject(of: placeholder, place: place)
    }
    let forms = try variables.text(of: name)
    var resolved = placeholder
    resolved.filters.plural = try forms.located.use(PluralForms.init(value:))
    var insertion = try fillSubject(of: resolved, place: place)
    insertion.forms = forms.text
    return insertion
  }

  private func fillSubject(of placeholder: Placeholder, place: @escaping (Int) -> Place?) throws
    -> Insertion
  {
    switch placeholder.subject {
    case .variable(let name):
      return try fill(placeholder, with: variables.text(of: name))
    case .expression(let rule, let offset):
      let evaluator = RuleEvaluator(variables: variables, numbers: numbers) { place(offset + $0) }
      return try fill(placeholder, with: rule, evaluator: evaluator)
    }
  }

  private func fill(_ placeholder: Placeholder, with source: Setting) throws -> Insertion {
    let filters = placeholder.filters
    var insertion = Insertion(placeholder: placeholder, sources: [source])
    guard !source.isRunningCount else {
      insertion.pieces = try piecesOfRunningCount(filters)
      return insertion
    }

    var value = source
    if filters.dropsHTML { value.text = HTMLText.text(of: value.text) }
    if !filters.wantsNumber, filters.date == nil {
      insertion.plainValue = source.text
      insertion.pieces = [piece(try numbers.plainText(of: value, for: option), filters)]
    } else if value.isBlank {
      insertion.plainValue = ""
      insertion.pieces = [.value("")]
    } else if let style = filters.date {
      let date = try date(in: value, for: style)
      insertion.plainValue = date.plainText
      insertion.pieces = [.value(date.text(in: style, language: numbers.language))]
    } else {
      var numbers = numbers
      numbers.showsPercent = filters.number?.format == .percent
      let number = try numbers.requiredNumber(in: value)
      insertion.plainValue = number.plainText
      insertion.pieces = pieces(of: number, filters)
    }
    return insertion
  }

  private func fill(_ placeholder: Placeholder, with rule: Rule, evaluator: RuleEvaluator) throws
    -> Insertion
  {
    let filters = placeholder.filters
    let sources = rule.names.compactMap { variables[$0] }
    var insertion = Insertion(placeholder: placeholder, sources: sources)
    let result = try evaluator.value(of: rule.root)
    if case .truth(let truth) = result, !filters.wantsNumber {
      insertion.plainValue = truth.description
      insertion.pieces = [.value(truth.description)]
      return insertion
    }

    // A written amount keeps all its digits; a calculated one is rounded to its currency's.
    let decimals = filters.number?.decimals ?? filters.number?.currency?.digits
    let number = try evaluator.number(result).flatMap { Arithmetic.written($0, decimals: decimals) }
    insertion.plainValue = number?.plainText ?? ""
    if let number, filters.wantsNumber {
      insertion.pieces = pieces(of: number, filters)
    } else {
      insertion.pieces = [.value(number?.plainText ?? "")]
    }
    return insertion
  }

  private func piece(_ text: String, _ filters: Filters) -> Template.Piece {
    if filters.isMarkdown { return .markupValue(MarkdownText.markup(of: text)) }
    return filters.isMarkup ? .markupValue(text) : .value(text)
  }

  private func date(in value: Setting, for style: DateStyle) throws -> WrittenDate {
    let date = try numbers.requiredDate(in: value)
    guard date.hasTime || !style.showsTime else {
      throw Problem(
        "\(value.text.quoted) has no time of day, and the format shows one",
        fix: "Write it like 2026-12-24 18:30. In a format, M is the month and m the minute.",
        at: value.place)
    }
    return date
  }

  // MARK: Numbers

  private func pieces(of number: WrittenNumber, _ filters: Filters) -> [Template.Piece] {
    let filter = filters.number ?? NumberFilter()
    let text = text(of: number, filter)
    guard let plural = filters.plural else { return [.value(text)] }
    return pieces(of: form(among: plural, for: number, filter), number: text, filters)
  }

  private func text(of number: WrittenNumber, _ filter: NumberFilter) -> String {
    let decimals = filter.decimals(for: number)
    if option.takesWords {
      return NumberWriter(filter.format, decimals: decimals, language: numbers.language)
        .text(of: number)
    }
    // A length or a time is read again, by a grammar that knows no language and no groups.
    let format = filter.format == .number ? .plain : filter.format
    let text = NumberWriter(format, decimals: decimals, language: nil).text(of: number)
    return format == .percent ? text.filter { $0 != "," } : text
  }

  private func form(among forms: PluralForms, for number: WrittenNumber, _ filter: NumberFilter)
    -> PluralForms.Form
  {
    let decimals = filter.decimals(for: number)
    let writer = NumberWriter(filter.format, decimals: decimals, language: numbers.language)
    let shown = WrittenNumber.rounding(number.value, to: decimals) ?? number
    return forms.form(for: shown.value, in: writer.pluralCategory(of: number))
  }

  /// A form that stands in the template is its own text, so it is markup where the rest is.
  private func pieces(of form: PluralForms.Form, number: String, _ filters: Filters)
    -> [Template.Piece]
  {
    let words: [Template.Piece] = form.stretches.map { stretch in
      guard filters.formsVariable == nil else { return piece(stretch, filters) }
      return filters.isMarkup ? .ownMarkup(stretch) : .own(stretch)
    }
    return Array(words.map { [$0] }.joined(separator: [.value(number)]))
  }

  /// The words are those of the last number throughout, so that they stand still.
  private func piecesOfRunningCount(_ filters: Filters) throws -> [Template.Piece] {
    guard filters.number == nil, filters.date == nil, !filters.dropsHTML else {
      throw Problem.runningCount(at: nil)
    }
    guard let plural = filters.plural else { return [piece(RichText.countMark, filters)] }
    let last = finalCount.map { form(among: plural, for: $0.number, $0.filter) }
    return pieces(of: last ?? plural.other, number: RichText.countMark, filters)
  }
}

extension PlaceholderFiller {
  /// For the text of a layer with these filled settings. If it counts, `{{count}}` is its number.
  init(forTextIn settings: Settings, variables: Variables, numbers: CellNumbers) {
    var variables = variables
    if settings.has(.layer.count) { variables.builtIn["count"] = RichText.countMark }
    self.init(variables: variables, numbers: numbers, finalCount: FinalCount(settings))
  }
}

extension PlaceholderFiller.FinalCount {
  /// Nil if a layer's filled settings have no sound count. That is reported where they are read.
  init?(_ settings: Settings) {
    guard let range = try? settings.value(of: Option.layer.count) else { return nil }
    let format = (try? settings.value(of: Option.layer.countFormat)) ?? .number
    number = range.to
    filter = NumberFilter(format, decimals: format.decimals(for: [range.from, range.to]))
  }
}

extension NumberFilter {
  fileprivate func decimals(for number: WrittenNumber) -> Int {
    decimals ?? format.decimals(for: [number])
  }
}

extension Option {
  /// Whether its value is for people to read, as a text or a file's name is.
  fileprivate var takesWords: Bool {
    traits.contains(.path) || placeholder == "TEXT" || placeholder?.hasPrefix("PATH") == true
  }
}

extension Setting {
  /// Whether it stands for a counter's number, which is not known until a frame is.
  var isRunningCount: Bool { place == nil && text == RichText.countMark }
}

extension Problem {
  static func runningCount(at place: Place?) -> Problem {
    Problem(
      "a counter's number takes no arithmetic, and no filter but plural",
      fix: #"Calculate in "count", and give its format in "count-format"."#, at: place)
  }
}
