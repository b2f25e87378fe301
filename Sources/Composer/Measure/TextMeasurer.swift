import Effects
import Motion
import Raster
import Rendering
import Support
import Typesetting

/// Sets a layer's text in a room: at the given size, or at the largest at which it fits together
/// with its ink.
struct TextMeasurer {
  /// A layout, and what made it.
  private struct Fit {
    let layout: TextLayout
    let fitter: TextFitter
  }

  /// Shrinking for the ink's sake is given up after this many rounds.
  private static let mostRounds = 24

  private let styled: StyledLayer
  private let room: Room
  private let context: ComposerContext
  private let setup: TextSetup

  init(_ styled: StyledLayer, room: Room, context: ComposerContext) throws {
    self.styled = styled
    self.room = room
    self.context = context
    setup = try TextSetup(styled, room: room, context: context)
  }

  private var box: TextBox { setup.box }
  private var typesetter: Typesetter { setup.typesetter }
  private var alignment: Point { setup.alignment }

  /// With `cutSize`, the text is set at that size and loses what does not fit.
  func measure(cutAt cutSize: Double?) throws -> MeasuredLayer {
    var findings: [Problem] = []
    let fit = try cutSize.map(cut) ?? fit(findings: &findings)
    let layout = fit.layout
    var bounds = box.rect.placing(layout, at: alignment)
    if !styled.decorations.isEmpty || styled.hasStroke {
      bounds = bounds.union(try ink(of: layout, under: styled.decorations))
    }
    var measured = try MeasuredLayer(
      styled, layout: layout, fitter: fit.fitter, box: box.rect, alignment: alignment,
      bounds: bounds, givenSize: box.fontSize)
    measured.findings.insert(contentsOf: findings, at: 0)
    return measured
  }

  private func fit(findings: inout [Problem]) throws -> Fit {
    if let shared = context.sharedFontSize { return try fit(at: shared, with: box.fitter) }
    let least = try context.canvas.leastFontSize(of: styled.layer.style) ?? 0
    guard box.fontSize == nil, let canvas = context.canvas.size else {
      let size = max(box.fontSize ?? Defaults.autoCanvasFontSize, least)
      let fit = try fit(at: size, with: box.fitter)
      if box.overflow != .clip { try checkInkStaysOnCanvas(fit.layout, findings: &findings) }
      return fit
    }

    let limit = max(Defaults.largestFontSize(on: canvas), least)
    let size = box.fitter.largestSize(for: typesetter, upTo: limit) ?? 1
    let largest = try fit(at: size, with: box.fitter)
    if let shrunk = try shrink(largest, from: limit) { return shrunk }
    try checkInkStaysOnCanvas(largest.layout, findings: &findings)
    return largest
  }

  private func cut(at size: Double) throws -> Fit {
    Fit(
      layout: try box.fitter.layout(typesetter, size: size, overflow: .ellipsis), fitter: box.fitter
    )
  }

  private func fit(at size: Double, with fitter: TextFitter) throws -> Fit {
    Fit(layout: try fitter.layout(typesetter, size: size, overflow: box.overflow), fitter: fitter)
  }

  /// Shrinks the text until its ink fits too. Nil if that would leave less than a third of it.
  private func shrink(_ first: Fit, from limit: Double) throws -> Fit? {
    let allowed = setup.areaForInk.insetBy(dx: -1, dy: -1)
    var current = first
    var largest = limit
    for _ in 0..<Self.mostRounds {
      let layout = current.layout
      let reached = allowed.union(try lastingInk(of: layout, unlessInside: allowed))
      if reached == allowed { return current }

      // A smaller size alone would let more words onto each line, so the measure shrinks with it.
      var fitter = current.fitter
      var across = allowed.width / reached.width
      var down = allowed.height / reached.height
      if box.isVertical { swap(&across, &down) }
      if across < 1 { fitter.width = layout.bounds.width * min(across, 0.99) }
      if down < 1 { largest = min(layout.fontSize * down, layout.fontSize * 0.97).rounded(.down) }
      guard let size = fitter.largestSize(for: typesetter, upTo: largest),
        size >= first.layout.fontSize / 3
      else { return nil }
      current = try fit(at: size, with: fitter)
    }
    return nil
  }

  /// A layer with a room of its own may well be meant to run off the canvas.
  private func checkInkStaysOnCanvas(_ layout: TextLayout, findings: inout [Problem]) throws {
    guard room.isDefault, let canvas = context.canvas.size?.rect else { return }
    let ink = try lastingInk(of: layout, unlessInside: canvas)
    guard !canvas.insetBy(dx: -1, dy: -1).contains(ink) else { return }
    findings.append(TextSetup.inkLeavesCanvas)
  }

  private func lastingInk(of layout: TextLayout, unlessInside area: Rect) throws -> Rect {
    try ink(of: layout, under: setup.lastingEffects, unlessInside: area)
  }

  /// What is inked over one cycle of `effects`. Ink that cannot leave `area` is not measured, and
  /// counts as none.
  private func ink(
    of layout: TextLayout, under effects: [ScheduledEffect], unlessInside area: Rect = .null
  ) throws -> Rect {
    let renderer = EffectRenderer(effects, text: LookTable(layout), seed: context.seed)
    let block = box.rect.placing(layout, at: alignment)
    let envelope = renderer.envelope.map(layout.data.toBlock.bounds)?.offsetBy(
      dx: block.minX, dy: block.minY)
    if let envelope, area.contains(envelope) { return .null }

    let node = TextNode(
      box: box.rect, alignment: alignment, text: renderer.text, renderer: renderer)
    return try node.ink(of: layout, overCycleOf: effects, seed: context.seed)
  }
}

extension TextNode {
  /// What the node inks while it plays `effects` on `layout` once.
  func ink(of layout: TextLayout, overCycleOf effects: [ScheduledEffect], seed: UInt64) throws
    -> Rect
  {
    // Unscheduled effects all take one second. Long text has enough letters to show every phase in
    // a few frames.
    let moves = effects.contains { $0.effect.kind != .static }
    let samples = moves ? (20_000 / max(layout.data.slices.count, 1)).clamped(to: 2...24) : 0
    var tree = NodeTree(canvas: .empty, background: .color(.clear), nodes: [self])
    tree.frameRate = Fraction(max(samples, 1))
    tree.clock.seed = seed
    let ink = try tree.inkBounds(inFrames: 0...samples, withHaze: false)
    return ink.isEmpty ? .null : ink.rect
  }
}
