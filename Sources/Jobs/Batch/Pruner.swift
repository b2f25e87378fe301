import Document
import Platform
import Support
import Templates

/// Finds the outputs that an earlier run of a batch has made, and that none of its rows makes now.
package struct Pruner {
  /// How many folders deep `{{name|path}}` is followed.
  private static let deepestPath = 8

  /// Their files are as textfx wrote them.
  private var stale: [Ledger.Leftover] = []
  /// Outputs of rows that are gone, which have been changed since or are read by this run.
  package private(set) var spared: [String] = []

  /// `rows` are all of the table's, and none has failed.
  package init(_ campaign: Campaign, rows: [RowResult]) {
    let ledger = campaign.ledger
    let current = Set(rows.flatMap(\.assets).map { ledger.recordPath(for: $0.report.output) })
    let patterns = campaign.maker.flags.all(.run.output).map(\.text)
    let folders = (patterns.isEmpty ? ["frames/{{row}}", "clips/{{row}}"] : patterns).flatMap(
      Self.folders)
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

  package func remove() {
    for leftover in stale {
      // The record goes last, so that a run that is killed leaves nothing unaccounted for.
      for path in leftover.files + [leftover.path, leftover.record] { Files.remove(path) }
    }
  }

  /// Throws if the run would see only a part of its table.
  package static func requireWholeTable(_ flags: Flags) throws {
    guard let prune = flags[.run.prune], try flags.isOn(Option.run.prune),
      let partial = [Option.run.shard, .run.filter].first(where: flags.has)
    else { return }
    throw Problem(
      "with --\(partial.name) the run sees only some rows, and would take the others for gone",
      fix: "Prune in a run of the whole table, which skips what is current.", at: prune.place)
  }

  /// Those that a pattern's outputs may lie in.
  private static func folders(of pattern: String) -> [String] {
    let fixed = pattern.firstRange(of: "{{").map { String(pattern[..<$0.lowerBound]) } ?? pattern
    let rest = pattern.dropFirst(fixed.count)
    let depth = rest.contains("path") && rest.contains("|") ? deepestPath : rest.count { $0 == "/" }
    var level = [fixed.hasSuffix("/") ? fixed : fixed.folder]
    var all = level
    for _ in 0..<depth {
      level = level.flatMap { folder in
        Files.names(in: folder).filter { !$0.hasPrefix(".") }.map(folder.appending(path:))
      }.filter { Files.kind(of: $0) == .folder }
      all += level
    }
    return all
  }
}
