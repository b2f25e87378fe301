import Support

/// What stands between `{{` and `}}`.
struct Placeholder: Sendable {
  /// Where its value comes from.
  enum Subject: Sendable {
    case variable(String)
    /// `offset` is where the expression starts in the template.
    case expression(Rule, offset: Int)
  }

  let subject: Subject
  var filters: Filters
  /// Where it starts in the template.
  let offset: Int
  /// What was typed between its bars.
  private let parts: [String]

  init(parts: [String], offset: Int, in template: Setting) throws {
    self.parts = parts
    self.offset = offset
    if let expression = Self.expression(in: parts[0]) {
      let start = offset + "{{".utf8.count + parts[0].utf8.count - expression.utf8.count
      let rule = try Rule.parse(expression, at: .source(template.source, offset: start))
      subject = .expression(rule, offset: start)
    } else {
      subject = .variable(parts[0].trimmed)
    }
    filters = try Filters(parsing: parts.dropFirst().map(\.trimmed).filter { !$0.isEmpty })
    if case .expression = subject, filters.date != nil || filters.dropsHTML {
      throw Problem("arithmetic gives a number", fix: "Use date and html on a variable.")
    }
  }

  /// What follows the `=`, if a placeholder starts with one.
  static func expression(in subject: String) -> String? {
    let bytes = subject.utf8.drop(while: \.isBlank)
    guard bytes.first == UInt8(ascii: "=") else { return nil }
    return String(decoding: bytes.dropFirst(), as: UTF8.self)
  }

  /// The variables that it may read.
  var names: [String] {
    let forms = filters.formsVariable.map { [$0] } ?? []
    switch subject {
    case .variable(let name): return [name] + forms
    case .expression(let rule, _): return rule.names + forms
    }
  }

  /// The placeholder as it was typed, or with its filters on another variable.
  func text(naming name: String? = nil, formsIn formsVariable: String? = nil) -> String {
    let isAsTyped = name == nil || name == parts[0].trimmed
    let subject = isAsTyped ? parts[0] : name ?? ""
    let filters = parts.dropFirst().map { filter in
      guard let formsVariable, Filters.formsVariable(in: filter) != nil else { return filter }
      return "plural:\(formsVariable)"
    }
    return "{{\(([subject] + filters).joined(separator: "|"))}}"
  }
}
