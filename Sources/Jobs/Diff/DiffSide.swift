import Composer
import Platform
import Rendering
import Support
import Tables
import Templates

/// A campaign as one of the two folders has it.
struct DiffSide: Sendable {
  /// One of its rows in one size.
  struct Asset: Sendable {
    let index: VariantIndex
    let size: Setting?
    /// Its first output's path. Nil without `-o`, or if that cannot be told.
    let name: String?
  }

  /// One moment of an asset.
  struct Still {
    let tree: NodeTree
    let clip: ComposedClip
  }

  let maker: ClipMaker
  let table: DataTable?
  let fingerprinter: SceneFingerprinter

  /// `data` is the table's path, if there is one.
  init(flags: Flags, data: String?) throws {
    if let data {
      let campaign = try Campaign(
        dataAt: data, flags: flags, inputs: InputFiles(), findings: Findings())
      maker = campaign.maker
      table = campaign.table
    } else {
      maker = ClipMaker(flags: flags.ofClips, store: Store(flags: flags))
      table = nil
      _ = try maker.sizes(for: Row())
    }
    fingerprinter = SceneFingerprinter(presetFolders: maker.store.presets.folders)
    try refuseFaultOfAllRows()
  }

  /// A broken brand, say, is no fault of any one asset.
  private func refuseFaultOfAllRows() throws {
    func fault(ofRow index: Int) -> Problem? {
      do {
        _ = try maker.sizes(for: Row(index, of: table))
        return nil
      } catch {
        return Problem(error)
      }
    }
    guard rowCount > 0, let first = fault(ofRow: 0), first.place?.isInFile == true else { return }
    if (1..<rowCount).allSatisfy({ fault(ofRow: $0) == first }) { throw first }
  }

  var rowCount: Int { table?.rows.count ?? 1 }

  /// A row whose sizes cannot be told has one asset, which cannot be made.
  func assets(ofRow index: Int) -> [Asset] {
    let row = Row(index, of: table)
    let sizes = (try? maker.sizes(for: row)) ?? [nil]
    return sizes.enumerated().map { variant, size in
      let name = try? maker.store.reading { try maker.template.outputName(for: row, size: size) }
      return Asset(index: VariantIndex(row: index, variant: variant), size: size, name: name)
    }
  }

  /// What pairs it with an asset of the other side.
  func key(of asset: Asset) -> Digest {
    var key = Digest(of: asset.name ?? "row \(asset.index.row)")
    key.add(Digest(of: maker.name(of: asset.size)))
    return key
  }

  func bind(_ asset: Asset, findings: Findings) throws -> BoundScene {
    if let fault = table?.rows[asset.index.row].fault { throw fault }
    return try maker.store.reading {
      try maker.template.bind(Row(asset.index.row, of: table), size: asset.size, findings: findings)
    }
  }

  func compose(_ bound: BoundScene, findings: Findings) throws -> RenderRequest {
    var circumstances = RenderRequest.Circumstances()
    circumstances.isCheck = true
    return try maker.store.reading {
      try RenderRequest(bound, store: maker.store, circumstances: circumstances, findings: findings)
    }
  }

  /// The asset at a moment, or at rest. Nil if it cannot be composed.
  func still(of index: VariantIndex, at time: Double?) -> Still? {
    let findings = Findings()
    let asset = assets(ofRow: index.row)[index.variant]
    guard let clip = try? compose(bind(asset, findings: findings), findings: findings).composed
    else { return nil }
    let last = clip.tree.frameRate.time(ofFrame: clip.tree.frameCount - 1)
    return Still(tree: clip.tree.still(at: time.map { min($0, last) }), clip: clip)
  }
}
