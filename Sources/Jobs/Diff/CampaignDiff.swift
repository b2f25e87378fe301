import Document
import Platform
import Support
import Syntax
import Templates

/// Finds the assets that differ between the working folder and another copy of it. Nothing is
/// encoded, and little is painted.
package struct CampaignDiff: Sendable {
  /// An asset of either side, with its partner if it has one.
  private struct Pair: Sendable {
    let old: DiffSide.Asset?
    let new: DiffSide.Asset?
  }

  private static let pairsAtOnce = 4000

  package private(set) var sameCount = 0
  package private(set) var changes: [AssetChange] = []
  /// Why a whole side cannot be read.
  package private(set) var findings: [Finding] = []
  /// Nil if it cannot be read.
  private(set) var old: DiffSide?
  private(set) var new: DiffSide?
  let jobs: Int

  /// `data` is the table's path, if there is one.
  package init(flags: Flags, data: String?, against folder: Setting) throws {
    guard Files.kind(of: folder.text) == .folder else {
      throw Problem(
        "\(folder.text.quoted) is not a folder",
        fix: "Name a copy of the working folder, as git worktree add makes one.", at: folder.place)
    }
    let files = [Option.layer.textFile, .layer.captions, .run.scene, .run.vars].flatMap(flags.all)
    if data == "-" || files.contains(where: { $0.text == "-" }) {
      throw Problem("standard input cannot be read for both sides", fix: "Name a file.")
    }
    jobs = try flags.jobs
    var earlier = flags.changingPaths(Self.fromWorkingFolder)
    earlier.folder = Files.resolved(folder.text)
    let oldSide = Result { try DiffSide(flags: earlier, data: data.map(Self.fromWorkingFolder)) }
    do {
      new = try DiffSide(flags: flags, data: data)
    } catch {
      // What is wrong on both sides is wrong with the command.
      guard case .success = oldSide else { throw error }
      try note(error, ofSide: "the working folder")
    }
    do {
      old = try oldSide.get()
    } catch {
      try note(error, ofSide: folder.text.quoted)
    }
  }

  /// A file in the working folder has its counterpart in the copy, however its path is spelled.
  private static func fromWorkingFolder(_ path: String) -> String {
    guard path.hasPrefix("/") else { return path }
    let relative = Files.path(to: path.folder, from: ".")
    let isOutside = relative == ".." || relative.hasPrefix("../")
    return isOutside ? path : "./\(relative)".appending(path: path.fileName)
  }

  private mutating func note(_ error: any Error, ofSide side: String) throws {
    var problem = Problem(error)
    guard problem.kind == .request else { throw problem }
    problem.cause = "\(side) gives no assets: \(problem.cause)"
    findings.append(Finding(problem, .error))
  }

  package mutating func run(progress: (_ done: Int, _ total: Int) -> Void) throws {
    let pairs = try pairs()
    for start in stride(from: 0, to: pairs.count, by: Self.pairsAtOnce) {
      let count = min(Self.pairsAtOnce, pairs.count - start)
      let results = try Crew.map(count, size: jobs, progress: { progress(start + $0, pairs.count) })
      {
        [diff = self] index in Result { try diff.change(of: pairs[start + index]) }
      }
      let found = try results.compactMap { try $0.get() }
      changes += found
      sameCount += count - found.count
    }
  }

  /// In the order of the new rows, and then those that are gone.
  private func pairs() throws -> [Pair] {
    func assets(of side: DiffSide?) throws -> [DiffSide.Asset] {
      guard let side else { return [] }
      return Array(try Crew.map(side.rowCount, size: jobs) { side.assets(ofRow: $0) }.joined())
    }
    let earlier = try assets(of: old)
    var waiting = Dictionary(grouping: earlier.indices.reversed()) { old?.key(of: earlier[$0]) }
    let ofNew = try assets(of: new).map { asset in
      let partner = waiting[new?.key(of: asset)]?.popLast()
      return Pair(old: partner.map { earlier[$0] }, new: asset)
    }
    return ofNew + waiting.values.joined().sorted().map { Pair(old: earlier[$0], new: nil) }
  }

  /// Nil if both sides give the same.
  private func change(of pair: Pair) throws -> AssetChange? {
    let before = try old.flatMap { side in try pair.old.map { try ComparedClip($0, of: side) } }
    let after = try new.flatMap { side in try pair.new.map { try ComparedClip($0, of: side) } }
    if let before, let after {
      guard let found = try ClipComparison(old: before, new: after).outcome() else { return nil }
      var change = change(.changed, of: pair, shownAs: after, found.happenings)
      change.time = found.time
      change.box = found.box
      return change
    }
    if let after {
      let happenings = try after.findings().map(Happening.init(new:))
      return change(.added, of: pair, shownAs: after, happenings + [Happening(.addition, "new")])
    }
    return before.map {
      change(.removed, of: pair, shownAs: $0, [Happening(.loss, "no longer made")])
    }
  }

  private func change(
    _ status: AssetChange.Status, of pair: Pair, shownAs clip: ComparedClip,
    _ happenings: [Happening]
  ) -> AssetChange {
    let row = clip.asset.index.row
    return AssetChange(
      status: status, old: pair.old?.index, new: pair.new?.index, row: row + 1,
      rowLabel: clip.side.table?.numberInMessages(ofRow: row) ?? 1,
      size: clip.side.maker.name(of: clip.asset.size), name: clip.asset.name,
      happenings: happenings.sorted { $0.gravity < $1.gravity })
  }

  /// Such as "9,000 assets: 8,963 the same, 36 changed, 1 added, 0 removed".
  package var summary: String {
    let counts = [AssetChange.Status.changed, .added, .removed].map { status in
      "\(changes.count { $0.status == status }.grouped) \(status)"
    }
    let all = (sameCount + changes.count).counted("asset")
    return "\(all): \(sameCount.grouped) the same, \(counts.joined(separator: ", "))"
  }

  package var json: JSON {
    [
      "same": .number(sameCount), "changes": .array(changes.map(\.json)),
      "findings": .array(findings.map(\.json)),
    ]
  }
}
