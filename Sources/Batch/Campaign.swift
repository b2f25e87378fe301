import Authoring
import Media
import Motion
import Platform
import Raster
import Rendering
import Support

/// A table and the flags that make clips of its rows.
///
/// Nothing that is resolved is kept. A row is resolved once to be checked and again to be rendered, which is far cheaper
/// than rendering it, and keeps memory flat.
package final class Campaign: Sendable {
  package let table: DataTable
  package let shard: Shard
  let jobs: Int
  private let flags: Settings
  private let store = Store()
  private let ledger = Ledger()
  private let isForced: Bool

  package init(dataAt path: String, flags: Settings, warnings: Warnings) throws {
    self.flags = flags.filter { $0.group != .batch && $0 != .sheet }
    (shard, jobs, isForced) = (
      try flags.value(.shard, Shard.init(parsing:)) ?? .whole, try flags.jobs,
      try flags.isOn(.force)
    )
    if let stream = (flags.all(.output) + flags.all(.textFile)).first(where: { $0.text == "-" }) {
      throw Problem(
        "the rows of a batch cannot share a standard stream",
        fix: "Name a file, such as -o 'out/{{row}}.mp4'.",
        at: stream.place)
    }
    table = try DataTable(
      path: path,
      encoding: flags[.encoding].map { TextEncoding(name: $0.text, place: $0.place) },
      delimiter: flags.value(.delimiter, DataTable.delimiter),
      wanted: FilledScene.placeholders(flags: self.flags, store: store, warnings: warnings),
      warnings: warnings)
  }

  func sizes(ofRow index: Int) throws -> [Setting?] {
    let sizes = try FilledScene.sizes(
      flags: flags, row: table.variables(ofRow: index), store: store, warnings: Warnings())
    return sizes.isEmpty ? [nil] : sizes
  }

  func request(row index: Int, variant: Int, among sizes: [Setting?], warnings: Warnings) throws
    -> RenderRequest
  {
    var (flags, row) = (flags, table.variables(ofRow: index))
    row.builtIn["size"] =
      sizes[variant]?.text
      ?? (flags[.over] == nil ? "\(Defaults.canvas.width)x\(Defaults.canvas.height)" : "video")
    // The size has been filled once already.
    if let size = sizes[variant] {
      flags.replace(.size, with: [Setting(size.text.replacing("{{", with: "{{{{"), at: size.place)])
    }
    if flags[.output] == nil {
      flags.add(
        Setting("frames/{{@row}}\(sizes.count > 1 ? "-{{@size}}" : "")/", at: nil), for: .output)
    }
    return try RenderRequest(
      FilledScene(flags: flags, row: row, store: store, warnings: warnings), store: store,
      warnings: warnings)
  }

  /// The scene that the first row amounts to.
  package func firstScene() throws -> JSON {
    let request = try request(row: 0, variant: 0, among: sizes(ofRow: 0), warnings: Warnings())
    return try request.filled.json(rate: request.resolved.scene.frameRate)
  }

  /// Checks every row, of other shards too, so that all shards refuse a wrong table alike.
  package func check(legibility: Bool, isStrict: Bool, progress: (Int) -> Void) throws
    -> [RowResult]
  {
    var rows = try Crew.map(table.rows.count, size: jobs, progress: progress) { [self] index in
      var row = RowResult(number: index + 1, line: table.rows[index].line, variants: [])
      do {
        if let fault = table.rows[index].fault { throw fault }
        let sizes = try sizes(ofRow: index)
        row.variants = sizes.indices.map {
          check(row: index, variant: $0, among: sizes, legibility: legibility, isStrict: isStrict)
        }
      } catch {
        row.variants = [.init(size: nil, errors: [Problem(error)])]
      }
      return row
    }
    var owners: [String: Int] = [:]
    for index in rows.indices {
      for variant in rows[index].variants.indices {
        for output in rows[index].variants[variant].assets.map(\.report.output) {
          let path = Files.resolved(output.path)
          guard let owner = owners[path] else {
            owners[path] = index
            continue
          }
          let (rival, advice) =
            owner == index
            ? ("another size", "{{@size}}")
            : ("row \(owner + 1)", "{{row}}, or a column that differs,")
          rows[index].variants[variant].errors.append(
            Problem(
              "\(output.path.quoted) is also the output of \(rival)",
              fix: "Put \(advice) in the path.",
              at: output.place))
        }
      }
      // A row is rendered whole or not at all.
      if rows[index].status == .failed {
        for variant in rows[index].variants.indices { rows[index].variants[variant].assets = [] }
      }
    }
    return rows
  }

  private func check(
    row index: Int, variant number: Int, among sizes: [Setting?], legibility: Bool, isStrict: Bool
  )
    -> RowResult.Variant
  {
    var variant = RowResult.Variant(size: sizes.count > 1 ? sizes[number]?.text : nil)
    let warnings = Warnings()
    table.warnOfFormulaErrors(inRow: index, warnings: warnings)
    do {
      let request = try request(row: index, variant: number, among: sizes, warnings: warnings)
      try request.rehearse(slices: 300)
      if legibility { try request.checkLegibility() }
      variant.text = request.resolved.description
      if isStrict, !warnings.all.isEmpty {
        return .init(size: variant.size, text: variant.text, errors: warnings.all)
      }
      let fingerprint =
        shard.holds(row: index) && !isForced ? try ledger.fingerprint(of: request) : nil
      let scene = request.resolved.scene
      for output in request.outputs {
        guard
          let task = request.job.tasks.first(where: {
            $0.outputs.contains { $0.path == output.path }
          })
        else {
          continue
        }
        func file(_ frame: Int) -> String {
          output.path(ofFrame: frame, of: scene.frameCount) ?? output.path
        }
        let plan = output.report(of: task.source, frames: task.frames)
        let found = fingerprint.flatMap {
          ledger.current(
            plan, files: output.isSequence ? task.frames.map(file) : [output.path], fingerprint: $0)
        }
        let resting = scene.frame(at: scene.restTime).clamped(
          to: task.frames.lowerBound...task.frames.upperBound - 1)
        variant.assets.append(
          .init(report: found?.report ?? plan, isCurrent: found != nil, preview: file(resting)))
        if let concession = found?.concession { warnings.add(concession) }
      }
    } catch {
      variant.errors = [Problem(error)]
    }
    variant.warnings = warnings.all
    return variant
  }

  package func ownRows(of rows: [RowResult]) -> [RowResult] {
    rows.filter { shard.holds(row: $0.number - 1) }
  }

  /// Renders what is not current. `progress` gets the rows that are done and those that there are to do.
  package func render(_ rows: inout [RowResult], progress: (_ done: Int, _ total: Int) -> Void)
    throws
  {
    let checked = rows
    let pending = rows.indices.flatMap { row in
      rows[row].variants.indices.filter { rows[row].variants[$0].isPending }.map {
        (row: row, variant: $0)
      }
    }
    let rowsAfter = pending.enumerated().reduce(into: [0]) { counts, item in
      counts.append(
        counts[item.offset]
          + (item.offset == pending.count - 1 || pending[item.offset + 1].row != item.element.row
            ? 1 : 0))
    }
    let results = try Crew.map(
      pending.count, size: jobs, progress: { progress(rowsAfter[$0], rowsAfter[pending.count]) }
    ) { [self] number in
      render(
        checked[pending[number].row], variant: pending[number].variant,
        workers: max(jobs / pending.count, 1))
    }
    for (item, result) in zip(pending, results) { rows[item.row].variants[item.variant] = result }
  }

  private func render(_ row: RowResult, variant number: Int, workers: Int) -> RowResult.Variant {
    var variant = row.variants[number]
    do {
      var request = try request(
        row: row.number - 1, variant: number, among: sizes(ofRow: row.number - 1),
        warnings: Warnings())
      let (fingerprint, stale) = (
        try ledger.fingerprint(of: request),
        variant.assets.filter { !$0.isCurrent }.map(\.report.output)
      )
      request.job.keepOutputs { output in stale.contains { $0.path == output.path } }
      // With one thread for each encoder, the bytes are the same however the rows are shared out.
      (request.job.settings.jobs, request.job.settings.encoderThreads) = (workers, 1)
      for output in stale { try ledger.forget(output) }
      for report in try request.job.run() {
        try ledger.record(report, fingerprint: fingerprint)
        for index in variant.assets.indices
        where variant.assets[index].report.output.path == report.output.path {
          variant.assets[index].report = report
        }
        if let concession = report.concession { variant.warnings.append(Problem(concession)) }
      }
    } catch {
      variant.errors = [Problem(error)]
      variant.assets.removeAll { !$0.isCurrent }
    }
    return variant
  }
}
