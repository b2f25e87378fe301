import Raster
import Support
import Typesetting

/// The one renderer behind every preset.
package struct EffectRenderer: TextRenderer {
  package let text: LookTable
  package var changes = TextChanges()
  /// Finer units first, so that a letter turns about its own anchor before its line does.
  private let stages: [Stage]
  private let standIns: StandIns
  /// How far ink gets from the origin of its slice.
  private let reach: Double
  /// A rectangle of the layout that no ink leaves at any time, if one is known. It is generous.
  package let envelope: Rect?

  package init(_ effects: [ScheduledEffect], text: LookTable, seed: UInt64) {
    var all: [Stage] = []
    for effect in effects {
      all += Stage.stages(of: effect, in: text, seed: seed, firstNumber: all.count)
    }
    self.text = text
    stages = Animator.Unit.allCases.flatMap { unit in all.filter { $0.animator.unit == unit } }
    standIns = StandIns(layout: text.layout)
    // Copies are posed last.
    let posing =
      stages.filter { $0.animator.copies == nil } + stages.filter { $0.animator.copies != nil }
    reach = posing.reduce(text.letterReach + text.dressingReach) { $1.reach(beyond: $0) }
    // Bounds are rounded outwards to whole pixels.
    let margin = posing.reduce(text.dressingReach) { $1.reach(beyond: $0) } + 2
    let isKnown = margin.isFinite && stages.allSatisfy { $0.animator.decoration == nil }
    envelope = isKnown ? text.ink.insetBy(dx: -margin, dy: -margin) : nil
  }

  /// Whether the renderer is sure to draw the same at two times.
  func isAlike(at first: Double, and second: Double) -> Bool {
    stages.allSatisfy { $0.isAlike(at: first, and: second) }
  }

  package func draw(layout: TextLayout, in context: inout GraphicsContext) {
    let (recorder, time) = (context.recorder, context.time)
    let active = stages.filter { !$0.isIdle(at: time) }
    let posers = active.map { Poser($0, layout: layout, changes: changes, recorder: recorder) }
    let frame = PosedText(
      text: text, posers: posers.filter { $0.stage.animator.copies == nil }, time: time)

    let visible = context.visibleSlices(of: layout.data, reach: reach)
    for slice in visible {
      draw(slice, pose: frame.pose(ofSlice: slice), in: context)
    }
    for poser in posers {
      if poser.stage.schedule.effect.playsOnChange {
        drawReplacedDigits(poser, frame: frame, in: context)
      }
      if let copies = poser.stage.animator.copies,
        !(context.moment.isAtRest && poser.stage.kind == .loop)
      {
        drawCopies(copies, poser, of: visible, frame: frame, in: context)
      }
      if let decoration = poser.stage.animator.decoration {
        var painter = DecorationPainter(
          decoration: decoration, poser: poser, frame: frame, context: context)
        painter.draw()
      }
    }
  }

  private func drawCopies(
    _ copies: Animator.Copies, _ poser: Poser, of visible: [Int], frame: PosedText,
    in context: GraphicsContext
  ) {
    var poser = poser
    let table = poser.stage.table
    let units = Set(visible.map { Int(table.unitOfSlice[$0]) }).subtracting([-1]).sorted().map {
      table.units[$0]
    }
    // Copy 0 is the nearest to the text, so behind it that one is drawn last.
    for copy in copies.areInFront ? Array(0..<copies.count) : (0..<copies.count).reversed() {
      poser.evaluator[.copy] = Double(copy)
      for unit in units {
        guard let own = poser.pose(of: unit) else { continue }
        for slice in unit.slices {
          var pose = frame.pose(ofSlice: slice)
          pose.add(own)
          draw(slice, pose: pose, asCopyIn: copies.areInFront ? .front : .behind, in: context)
        }
      }
    }
  }

  private func drawReplacedDigits(_ poser: Poser, frame: PosedText, in context: GraphicsContext) {
    var poser = poser
    for unit in poser.stage.table.units {
      guard let previous = changes.slices[unit.slices[0]]?.previous,
        var pose = poser.pose(of: unit, isLeaving: true)
      else { continue }
      pose.add(frame.pose(ofSlice: unit.slices[0], skippingChanges: true))
      draw(unit.slices[0], pose: pose, showing: previous, in: context)
    }
  }

  private func draw(
    _ position: Int, pose: Pose, asCopyIn pass: Pass? = nil, showing scalar: Unicode.Scalar? = nil,
    in context: GraphicsContext
  ) {
    guard pose.opacity > 0 else { return }
    let (range, run) = (
      text.layout.data.slices[position].glyphs, text.layout.data.slices[position].run
    )
    var context = context
    pose.apply(to: &context)
    guard pose.hasExtras || scalar != nil else {
      return context.draw(text.layout.data.glyphs[range], look: text.runs[run], asCopyIn: pass)
    }
    let extras = pose.extras ?? Pose.Extras()
    var look = text.runs[run]
    if !look.fill.isInvisible || pass != nil { look.fill = extras.tint.apply(to: look.fill) }
    if look.fill.isInvisible { look.strokePaint = extras.tint.apply(to: look.strokePaint) }
    look.fillOpacity = extras.fillOpacity
    look.trace = extras.trace
    look.shadows += ResolvedShadow.glow(
      radius: extras.glow,
      paint: extras.glowTint.apply(to: look.fill.isInvisible ? look.strokePaint : look.fill))

    var glyphs =
      VariedSlice(position, axes: extras.axes, in: text.layout)?.glyphs[...]
      ?? text.layout.data.glyphs[range]
    let standIn =
      scalar.flatMap { standIns.standIn($0, for: position) }
      ?? extras.standIn.flatMap {
        standIns.standIn(number: $0.choice, among: $0.characters, for: position)
      }
    if let standIn {
      glyphs = standIn.glyphs[...]
      context.transform = context.transform * standIn.squeeze
    }
    context.draw(glyphs, look: look, asCopyIn: pass)
  }
}
