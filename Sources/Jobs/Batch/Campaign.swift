import Assets
import Document
import Platform
import Support
import Syntax
import Tables
import Templates

/// A table and the flags that make clips of its rows.
package final class Campaign: Sendable {

  package let table: DataTable
  package let shard: Shard
  /// What is amiss with the table or the scene as a whole. No row repeats these.
  package let findings: Findings
  let jobs: Int
  let isForced: Bool
  /// What the table, the scene and the rows so far have read.
  let inputs: InputFiles
  let ledger: Ledger
  let maker: ClipMaker
  let checked = CheckedClips()

  package init(
    dataAt written: String, flags given: Flags, isForCheck: Bool = false,
    inputs: InputFiles = InputFiles(watchesChanges: true), findings: Findings
  ) throws {
    let path = given.folder.appending(path: written)
    self.inputs = inputs
    let store = Store(flags: given, inputs: inputs, isForCheck: isForCheck)
    ledger = Ledger(inputs: inputs, batch: OutputPattern.identity(ofBatch: given, table: path))
    maker = ClipMaker(flags: given.ofClips, store: store)
    shard = try given.value(of: Option.run.shard) ?? .whole
    jobs = try given.jobs
    isForced = try given.isOn(Option.run.force)

    let paths = given.all(.run.output) + given.all(.layer.textFile)
    if let stream = paths.first(where: { $0.text == "-" }) {
      throw Problem(
        "the rows of a batch cannot share a standard stream",
        fix: "Name a file, such as -o 'out/{{row}}.mp4'.", at: stream.place)
    }
    let template = maker.template
    table = try store.reading {
      let wanted = try template.wantedColumns(findings: findings)
      let filter = try given[.run.filter].map { try RowFilter($0, of: template) }
      var options = try TableOptions(flags: given)
      options.filter = filter?.takes
      options.lists = wanted.lists + (filter?.lists ?? [])
      options.dropsUnwantedColumns = wanted.areAll
      let names = wanted.names + (filter?.names ?? []) + given.all(.run.groupBy).map(\.text)
      let file = try store.media.downloads.file(for: path, mostBytes: Downloads.mostBytes)
      let table = try DataTable(
        path: file, knownAs: path, options: options, wanted: names,
        needsColumns: wanted.areNeeded, findings: findings)
      table.warnOfNearMisses(to: wanted.lackingValues, findings: findings)
      return table
    }
    self.findings = findings
  }

  /// The scene that the first row amounts to.
  package func firstScene() throws -> JSON {
    try request(row: 0, variant: 0).scene()
  }

  package func ownRows(of rows: [RowResult]) -> [RowResult] {
    rows.filter { shard.holds(row: $0.number - 1) }
  }

  /// Whether a cell has named a URL so far.
  package var fetches: Bool { maker.store.media.downloads.hasServedCells }

  /// Binding a row fetches the URLs in its cells. Its faults come again when it has its turn.
  func bindAhead(row index: Int) {
    let row = Row(index, of: table)
    _ = try? maker.store.reading {
      let size = try maker.template.sizes(for: row)[0]
      return try maker.template.bind(row, size: size, findings: Findings())
    }
  }

  /// One for each variant of the row. Nil stands for the size that a clip has anyway.
  func sizes(ofRow index: Int) throws -> [Setting?] {
    try maker.sizes(for: Row(index, of: table))
  }

  /// The clip that was checked, if there was room to keep it.
  func request(row index: Int, variant: Int) throws -> PreparedClip {
    try checked.take(VariantIndex(row: index, variant: variant))
      ?? request(row: index, variant: variant, among: sizes(ofRow: index), findings: Findings())
  }

  /// `sizes` are the row's.
  func request(
    row index: Int, variant: Int, among sizes: [Setting?], findings: Findings
  ) throws -> PreparedClip {
    let size = sizes[variant]
    return try maker.clip(
      for: Row(index, of: table), size: size,
      circumstances: .init(row: index, size: sizes.count > 1 ? size : nil), findings: findings)
  }
}

extension RenderRequest.Circumstances {
  /// `size` is nil if the row has only one.
  fileprivate init(row index: Int, size: Setting?) {
    self.init()
    clipName = size.map { "\(index + 1)-\($0.text)" } ?? "\(index + 1)"
  }
}
