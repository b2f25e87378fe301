/// A sheet's cells that are not empty. Nothing is kept for the room between them.
struct Worksheet: Sendable {
  let name: String
  /// Of other sheets that are visible, for messages.
  let otherNames: [String]
  /// In reading order, without those that a merged range covers.
  let cells: [SheetCell]
  let hiddenRows: Set<Int>
  /// Those that add up the rows above them.
  let totalRows: Set<Int>
  let styles: CellStyles
  private let merges: MergedRanges

  init(
    name: String, otherNames: [String], cells: [SheetCell], hiddenRows: Set<Int>,
    totalRows: Set<Int>,
    merges ranges: [CellRange], styles: CellStyles
  ) {
    let merges = MergedRanges(ranges)
    self.name = name
    self.otherNames = otherNames
    self.cells =
      ranges.isEmpty ? cells : cells.filter { merges.source(of: $0.address) == $0.address }
    self.hiddenRows = hiddenRows
    self.totalRows = totalRows
    self.styles = styles
    self.merges = merges
  }

  /// The cell that is seen at an address: in a merged range, its first. Nil if that is empty.
  func cell(at address: CellAddress) -> SheetCell? {
    let source = merges.source(of: address)
    let last = cells.sortedPrefix { $0.address <= source }.last
    return last?.address == source ? last : nil
  }
}
