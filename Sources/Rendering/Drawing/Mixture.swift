import Raster
import Support

/// How the items of an isolated group, each a finished drawing, are weighted and put together.
package struct Mixture {
  /// How much of a drawing counts, and where.
  package struct Share {
    package var opacity: Double
    package var edge: SoftEdge?
    /// Nil for everywhere.
    package var window: PixelRect?

    package init(opacity: Double) { self.opacity = opacity.clamped(to: 0...1) }
  }

  /// One drawing with its share.
  package struct Part {
    let share: Share
    let draw: () throws -> Void

    package init(_ share: Share, draw: @escaping () throws -> Void) {
      self.share = share
      self.draw = draw
    }
  }

  /// One for each item.
  var shares: [Share] = []
  /// A sum has no dip where shares add up to 1. Otherwise each drawing lies over the one before.
  let adds: Bool

  var digest: Digest {
    var digest = Digest(adds ? 1 : 2)
    for share in shares {
      digest.add(share.opacity)
      digest.add(share.edge?.digest ?? Digest())
      let window = share.window ?? .empty
      for side in [window.minX, window.minY, window.maxX, window.maxY] { digest.add(side) }
    }
    return digest
  }

  /// `stamp` gives an item's finished drawing.
  func paint(_ list: DisplayList, stamp: (DisplayItem) -> Stamp) -> Bitmap {
    let result = Bitmap(list.bounds, format: .color)
    for (item, share) in zip(list.items, shares) {
      result.mix(
        stamp(item), opacity: share.opacity, edge: share.edge, adds: adds,
        within: share.window ?? item.bounds)
    }
    return result
  }
}

extension GraphicsContext {
  /// Finishes each part by itself, and draws their mixture over all that is drawn so far.
  package func drawMixture(of parts: [Mixture.Part], adds: Bool = true) throws {
    var mixture = Mixture(adds: adds)
    var drawings = DisplayList()
    for part in parts where part.share.opacity > 0 && part.share.window?.isEmpty != true {
      let drawing = try recorder.recordApart(part.draw)
      guard !drawing.items.isEmpty else { continue }
      drawings.append(IsolatedGroup(drawing), opacity: 1)
      mixture.shares.append(part.share)
    }
    guard !drawings.items.isEmpty else { return }
    recorder.add(IsolatedGroup(drawings, mixture: mixture), opacity: 1)
  }

  /// Draws (1 − `amount`) of the first and `amount` of the second, pixel by pixel.
  package func drawCrossFade(
    by amount: Double, from first: @escaping () throws -> Void,
    to second: @escaping () throws -> Void
  ) throws {
    if amount <= 0 { return try first() }
    if amount >= 1 { return try second() }
    try drawMixture(of: [
      Mixture.Part(Mixture.Share(opacity: 1 - amount), draw: first),
      Mixture.Part(Mixture.Share(opacity: amount), draw: second),
    ])
  }

  /// Draws nodes from the back to the front.
  package func draw(stacked nodes: [any Node]) throws {
    for node in nodes {
      try node.draw(in: self)
      recorder.endPasses()
    }
  }

  /// Makes later drawing lie over all that is drawn so far, with its plates and shadows.
  package func finishLayer() { recorder.endPasses() }
}
