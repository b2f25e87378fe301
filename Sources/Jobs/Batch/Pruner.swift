import Document
import Platform
import Support
import Templates

/// Finds the outputs that an earlier run of a batch has made, and that none of its rows makes now.
package struct Pruner {

  private let ledger: Ledger
  /// Their files are as textfx wrote them.
  private var stale: [Ledger.Leftover] = []
  /// Outputs of rows that are gone, which have been changed since or are read by this run.
  package private(set) var spared: [String] = []

  /// `rows` are all of the table's, and none has failed.
  package init(_ campaign: Campaign, rows: [RowResult]) {
    let ledger = campaign.ledger
    self.ledger = ledger
    let current = Set(rows.flatMap(\.assets).map { ledger.recordPath(for: $0.report.output) })
    let folders = OutputPattern.all(in: campaign.maker.flags).flatMap(\.folders)
    let leftovers = folders.map(Files.resolved).uniqued().flatMap {
      ledger.leftovers(in: $0, besides: current)
    }
    guard !leftovers.isEmpty else { return }
    let inUse = campaign.inputs.paths + rows.flatMap(\.assets).flatMap(\.planned.files)
    let identities = Set(inUse.compactMap(FileIdentity.init(of:)))
    for leftover in leftovers {
      let isInUse = leftover.files.compactMap(FileIdentity.init(of:)).contains(
        where: identities.contains)
      if leftover.isUntouched, !isInUse {
        stale.append(leftover)
      } else {
        spared.append(leftover.path)
      }
    }
  }

  package var paths: [String] { stale.map(\.path) }

  package func remove() throws {
    for leftover in stale { try ledger.remove(leftover) }
  }

  /// Throws if the run would see only a part of its table, or could not tell it from another.
  package static func requireWholeTable(at path: String, flags: Flags) throws {
    guard let prune = flags[.run.prune], try flags.isOn(Option.run.prune) else { return }
    guard path != "-" else {
      throw Problem(
        "a table on standard input cannot be told from another batch's",
        fix: "Save it, and name the file.", at: prune.place)
    }
    guard let partial = [Option.run.shard, .run.filter].first(where: flags.has) else { return }
    throw Problem(
      "with --\(partial.name) the run sees only some rows, and would take the others for gone",
      fix: "Prune in a run of the whole table, which skips what is current.", at: prune.place)
  }

}
