import Document
import Support
import Typesetting

@testable import Formats

/// Variables from a JSON object, or from the first row of a table, to try rules and filters on.
struct TestValues {
  var variables: Variables
  var locale: String?
  var language: String?
  let usage = Usage()

  /// As `--vars` gives them.
  init(_ object: String = "{}", language: String? = nil) throws {
    let workspace = try Workspace()
    defer { withExtendedLifetime(workspace) {} }
    variables = Variables()
    variables.files = [try VariableFile(path: workspace.write("v.json", object), encoding: nil)]
    self.language = language
  }

  init(table text: String, as name: String = "t.csv", row: Int = 0) throws {
    let workspace = try Workspace()
    defer { withExtendedLifetime(workspace) {} }
    let table = try DataTable(
      path: workspace.write(name, text), wanted: [],
      findings: Findings())
    variables = Variables(row: row, of: table)
  }

  /// One cell, in the column `v`.
  init(cell: String, locale: String? = nil, language: String? = nil) throws {
    try self.init(table: "id\tv\n1\t\"\(cell.replacing("\"", with: "\"\""))\"\n", as: "t.tsv")
    self.locale = locale
    self.language = language
  }

  var numbers: CellNumbers {
    get throws {
      CellNumbers(
        locale: try locale.map(Language.init), language: try language.map(Language.init))
    }
  }

  func holds(_ rule: String) throws -> Bool {
    try Condition.holds(
      Setting(rule, at: nil), variables: variables, numbers: numbers, usage: usage)
  }

  /// Nil if the option is unset.
  func fill(_ template: String, for option: Option = .layer.text) throws -> String? {
    try variables.fill(Setting(template, at: nil), usage: usage, for: option, numbers: numbers)?
      .text
  }

  func items(of name: String) throws -> [TestValues] {
    try variables.items(of: Setting(name, at: nil), usage: usage).map { variables in
      var copy = self
      copy.variables = variables
      return copy
    }
  }
}
