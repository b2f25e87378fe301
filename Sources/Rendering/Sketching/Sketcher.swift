import Raster
import Support
import Vectors

/// Turns display lists into sketches. What an ink does to each mark, a sketch does to a group, so
/// neighbours with the same clip or blur share one.
struct Sketcher {
  /// One of the steps between an item's marks and the canvas.
  private enum Treatment {
    case clip(ClipRegion)
    case blur(Double)

    func isSame(as other: Treatment) -> Bool {
      switch (self, other) {
      case (.blur(let own), .blur(let theirs)): abs(own - theirs) < 1e-6
      case (.clip(let own), .clip(let theirs)):
        own.shape?.digest == theirs.shape?.digest && own.transform == theirs.transform
          && own.role == theirs.role
      default: false
      }
    }
  }

  /// An item's sketches, and what is still to be done to them, from the outside in.
  private struct Pending {
    let sketches: [Sketch]
    var treatments: ArraySlice<Treatment> = []
  }

  /// In pixels. Less cannot be seen.
  private static let leastBlur = 0.2

  let canvas: Rect
  private let cuttings: [Digest: PictureCutting]
  private let baker: Baker
  /// Whether the format's players blur.
  private let hasBlur: Bool
  private(set) var features: [FeatureUse] = []
  /// That of the innermost layer that is being sketched.
  private var owner: LayerLabel.Maker?
  private var notedForOwner: Set<FeatureUse.Feature> = []

  /// `cuttings` take the place of the pictures that have those digests.
  init(canvas: Rect, cuttings: [Digest: PictureCutting], baker: Baker, hasBlur: Bool) {
    self.canvas = canvas
    self.baker = baker
    self.hasBlur = hasBlur
    self.cuttings = cuttings
  }

  mutating func sketches(of list: DisplayList) throws -> [Sketch] {
    nested(try list.items.map { try pending($0, marks: list.marks[$0.marks]) })
  }

  private mutating func note(_ feature: FeatureUse.Feature) {
    guard notedForOwner.insert(feature).inserted else { return }
    let use = FeatureUse(feature: feature, layer: owner?())
    if !features.contains(use) { features.append(use) }
  }

  private func nested(_ items: [Pending]) -> [Sketch] {
    let neighbours = items.chunked { first, second in
      guard let own = first.treatments.first, let theirs = second.treatments.first else {
        return false
      }
      return own.isSame(as: theirs)
    }
    return neighbours.flatMap { items -> [Sketch] in
      guard let treatment = items[0].treatments.first else { return items[0].sketches }
      var group = Sketch.Group(
        nested(items.map { Pending(sketches: $0.sketches, treatments: $0.treatments.dropFirst()) }))
      switch treatment {
      case .blur(let sigma):
        group.blur = sigma
      case .clip(let region):
        group.isMaskInverted = region.role == .hole
        group.mask = MaskSketcher(canvas: canvas, isHole: group.isMaskInverted).sketches(of: region)
      }
      return [Sketch(.group(group))]
    }
  }

  // MARK: Marks

  private mutating func pending(_ item: DisplayItem, marks: ArraySlice<Mark>) throws -> Pending {
    if let group = item.group {
      return Pending(sketches: try sketches(of: group, opacity: item.ink.opacity))
    }
    let ink = item.ink
    let drawn = marks.map { MarkSketcher($0, cuttings: cuttings) }
    // An opaque letter hides its stroke by itself, but a trace lies over it.
    let isRing = ink.knockout.map { $0 < 1 || drawn[0].isLine } ?? false
    let lacksBlur = !hasBlur && ink.totalBlur > Baker.leastBlur
    if lacksBlur || ink.brush.needsPixels || drawn.contains(where: \.isPictureInPerspective) {
      return try baked(marks, in: ink, isRing: isRing)
    }

    var treatments = ink.clips.filter { $0.role == .frame }.map(Treatment.clip)
    if hasBlur, ink.softness > Self.leastBlur { treatments.append(.blur(ink.softness)) }
    treatments += ink.clips.filter { $0.role != .frame }.map(Treatment.clip)
    if hasBlur, ink.blur > Self.leastBlur { treatments.append(.blur(ink.blur)) }
    return Pending(
      sketches: sketches(of: drawn, in: ink, isRing: isRing), treatments: treatments[...])
  }

  /// Only the clips that a blur follows go into the picture, so that it serves while others move.
  private func baked(_ marks: ArraySlice<Mark>, in ink: Ink, isRing: Bool) throws -> Pending {
    func isSoftened(_ clip: ClipRegion) -> Bool {
      clip.role != .frame && ink.softness > Baker.leastBlur
    }
    let inner = Ink(
      brush: ink.brush.withoutPlainAlpha, opacity: 1, blur: ink.blur,
      clips: ink.clips.filter(isSoftened), softness: ink.softness, knockout: isRing ? 0 : nil)
    return Pending(
      sketches: try baker.sketches(
        of: marks, in: inner, opacity: ink.opacity * ink.brush.plainAlpha),
      treatments: ink.clips.filter { !isSoftened($0) }.map(Treatment.clip)[...])
  }

  private func sketches(of marks: [MarkSketcher], in ink: Ink, isRing: Bool) -> [Sketch] {
    let opacity = ink.opacity * ink.brush.plainAlpha
    // Where see-through marks overlap, they must not be darker.
    let fadesAsOne = opacity < 1 && zip(marks, marks.dropFirst()).contains { $0.overlaps($1) }
    guard isRing || fadesAsOne else {
      return marks.flatMap { $0.sketches(brush: ink.brush, opacity: opacity) }
    }
    var whole = Sketch.Group(marks.flatMap { $0.sketches(brush: ink.brush, opacity: 1) })
    if isRing {
      whole.mask = marks.flatMap { $0.insides(in: .black) }
      whole.isMaskInverted = true
    }
    return [Sketch(.group(whole), opacity: opacity)]
  }

  // MARK: Groups

  private mutating func sketches(of isolated: IsolatedGroup, opacity: Double) throws -> [Sketch] {
    let outer = self
    if let label = isolated.owner {
      owner = label
      notedForOwner = []
    }
    defer {
      owner = outer.owner
      notedForOwner = outer.notedForOwner
    }
    let children =
      try isolated.mixture.map { try parts(of: isolated.content, mixedBy: $0) }
      ?? sketches(of: isolated.content)
    var group = Sketch.Group(children)
    group.mask = try isolated.mask.map { try sketches(of: $0) }

    group.blend = .mode(isolated.blend)
    if isolated.blend != .normal { note(.blend) }
    if isolated.rule != nil || isolated.filter != nil { note(.compositeRule) }

    // A group that is only there to be followed must not keep a blend from what lies behind it.
    let isPlain =
      opacity == 1 && group.mask == nil && isolated.blend == .normal && isolated.mixture == nil
    if isPlain, children.contains(where: { $0.group?.blend ?? .normal != .normal }) {
      return children
    }
    return children.isEmpty ? [] : [Sketch(.group(group), opacity: opacity)]
  }

  private mutating func parts(of list: DisplayList, mixedBy mixture: Mixture) throws -> [Sketch] {
    let drawings = try list.items.map { item in
      try item.group.map { try sketches(of: $0.content) } ?? []
    }
    var shares = mixture.shares
    // Where two cards both hide the canvas, laying one over the other is the same as adding them.
    let areOpaque = drawings.count == 2 && drawings.allSatisfy { $0.first?.covers(canvas) == true }
    let isStacked = mixture.adds && areOpaque && shares[0].complements(shares[1])
    if isStacked { shares[0] = Mixture.Share(opacity: 1) }

    return zip(drawings, shares).enumerated().map { index, part in
      let (drawing, share) = part
      var group = Sketch.Group(drawing)
      if let window = share.window {
        group.mask = MaskSketcher(canvas: canvas).sketches(of: window.rect)
        group = Sketch.Group([Sketch(.group(group))])
      }
      if let edge = share.edge {
        group.mask = MaskSketcher(canvas: canvas, isHole: !edge.keepsInside).sketches(
          insideOf: edge)
        group.isMaskInverted = !edge.keepsInside
      }
      if mixture.adds, !isStacked, index > 0 { group.blend = .sum }
      return Sketch(.group(group), opacity: share.opacity)
    }
  }
}

extension Mixture.Share {
  fileprivate func complements(_ other: Self) -> Bool {
    guard edge != nil else { return abs(opacity + other.opacity - 1) < 1e-3 }
    return opacity == 1 && other.opacity == 1
  }
}
