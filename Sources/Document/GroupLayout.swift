/// The direction in which a group lines its layers up.
package enum GroupLayout: String, CaseIterable, Sendable {
  case row, column
}

/// Where a row or column puts its layers along its length.
package enum Justification: String, CaseIterable, Sendable {
  case start, center, end
  case spaceBetween = "space-between"
}

/// Where a row or column puts each layer across its length.
package enum ItemAlignment: String, CaseIterable, Sendable {
  case start, center, end, stretch
}
