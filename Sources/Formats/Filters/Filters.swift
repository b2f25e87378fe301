import Support
import Values

/// What stands after the bars of a placeholder.
///
/// Filters apply in one order: `html`, then a format, then `plural`, then `markup`.
struct Filters: Sendable {
  /// The place of a filter in that order.
  private enum Stage: Comparable {
    case html, format, plural, markup
  }

  private static let numberNames = ["number", "plain", "compact", "percent", "currency", "mm"]
  private static let suggestions = [
    "number", "plain", "compact", "percent", "currency:EUR", "mm:ss", "date", "plural", "html",
    "markup", "markdown",
  ]

  private(set) var dropsHTML = false
  private(set) var number: NumberFilter?
  private(set) var date: DateStyle?
  var plural: PluralForms?
  /// The variable that holds the plural's forms, if they are not written here.
  private(set) var formsVariable: String?
  private(set) var isMarkup = false
  private(set) var isMarkdown = false

  /// Whether the value is read as a number.
  var wantsNumber: Bool { number != nil || hasPlural }

  private var hasPlural: Bool { plural != nil || formsVariable != nil }

  init(parsing texts: [String]) throws {
    var last: Stage?
    for text in texts {
      let stage = try add(text)
      guard last.map({ $0 < stage }) ?? true, date == nil || !hasPlural else {
        throw Problem(
          "the filter \(text.quoted) cannot follow the one before it",
          fix: "The order is html, one format of a number or a date, a number's plural, markup.")
      }
      last = stage
    }
  }

  /// The name in `plural:NAME`. Nil for any other filter.
  static func formsVariable(in filter: String) -> String? {
    let parts = filter.split(separator: ":", maxSplits: 1).map(\.trimmed)
    guard parts.count == 2, parts[0] == "plural", !parts[1].isEmpty else { return nil }
    return parts[1].contains { "=#;".contains($0) } ? nil : parts[1]
  }

  private mutating func add(_ text: String) throws -> Stage {
    let written = text.prefix { $0 != ":" }
    let name = written.trimmed
    let argument = text.dropFirst(written.count + 1).trimmed
    switch name {
    case "html" where argument.isEmpty:
      dropsHTML = true
      return .html
    case "date":
      date = try DateStyle(parsing: argument)
      return .format
    case _ where Self.numberNames.contains(name):
      number = try NumberFilter(name: name, argument: argument)
      return .format
    case "plural":
      formsVariable = Self.formsVariable(in: text)
      if formsVariable == nil { plural = try PluralForms(parsing: argument) }
      return .plural
    case "markup" where argument.isEmpty:
      isMarkup = true
      return .markup
    case "markdown" where argument.isEmpty:
      isMarkdown = true
      return .markup
    default:
      throw Problem.unknown("filter", text, among: Self.suggestions)
    }
  }
}

/// A format of numbers, such as `number:2` or `currency:EUR`.
struct NumberFilter: Sendable {
  let format: NumberFormat
  /// Nil for as many as the number was written with.
  let decimals: Int?

  init(_ format: NumberFormat = .number, decimals: Int? = nil) {
    self.format = format
    self.decimals = decimals
  }

  init(name: String, argument: String) throws {
    var parts = argument.split(separator: ":", omittingEmptySubsequences: false).map(\.trimmed)
    let hasTwoWords = name == "currency" || name == "mm"
    format = try Grammar.numberFormat.read(hasTwoWords ? "\(name):\(parts.removeFirst())" : name)

    let rest = parts.joined(separator: ":")
    decimals = Int(rest)
    guard !rest.isEmpty else { return }
    guard format != .compact, format != .clock else {
      throw Problem("this format chooses its own decimals", fix: "Leave out \(rest.quoted).")
    }
    let most = WrittenNumber.mostDigits
    guard let decimals, (0...most).contains(decimals) else {
      throw Problem.wrong(rest, is: "a number of decimals", fix: "Use 0 to \(most).")
    }
  }

  var currency: Currency? {
    if case .currency(let currency) = format { currency } else { nil }
  }
}
