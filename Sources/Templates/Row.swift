import Support
import Tables
import Values

/// The values that one clip brings to its template.
package struct Row: Sendable {
  /// Nil for a clip of no table.
  let table: DataTable?
  let index: Int
  /// They win over all others.
  private(set) var tried: [String: RowValue] = [:]
  /// The time of a web request, if it is not the template's.
  private(set) var now: WrittenDate?
  /// Whether other rows may share its design.
  private(set) var isOneOfMany: Bool
  /// For a check without real data, values for what nobody has given. They win over defaults.
  package var standIns: [String: RowValue] = [:]

  package init(_ index: Int = 0, of table: DataTable? = nil) {
    self.table = table
    self.index = index
    isOneOfMany = table != nil
  }

  /// The values of a web request.
  package init(requesting values: [String: String], isSigned: Bool, at now: WrittenDate?) {
    self.init()
    self.now = now
    isOneOfMany = true
    tried = values.mapValues { RowValue($0, from: isSigned ? .signedRequest : .request) }
  }

  /// From 1. Nil for a clip of no table.
  package var number: Int? { table == nil ? nil : index + 1 }

  var isEmpty: Bool { !isOneOfMany && tried.isEmpty && standIns.isEmpty }

  /// Gives a variable a value that a check or a preview tries.
  package mutating func attempt(_ text: String, for name: String, at place: Place? = nil) {
    tried[name] = RowValue(text, from: .trial, at: place)
  }
}
