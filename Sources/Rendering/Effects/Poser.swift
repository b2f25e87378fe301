import Raster
import Support
import Typesetting

/// Evaluates one stage for its units in one frame.
struct Poser {
  let stage: Stage
  var evaluator: Evaluator
  private let layout: TextLayout
  private let moment: Moment
  private let changes: TextChanges

  init(_ stage: Stage, layout: TextLayout, changes: TextChanges, recorder: Recorder) {
    (self.stage, self.layout, self.changes, moment) = (stage, layout, changes, recorder.moment)
    evaluator = Evaluator(recorder: recorder)
    evaluator[.count] = Double(stage.table.count)
    evaluator[.words] = Double(layout.data.wordCount)
    evaluator[.lines] = Double(layout.data.lines.count)
    evaluator[.trend] = changes.trend
    evaluator[.speech] = stage.activeWord(at: moment.time)
  }

  /// Points the evaluator at a unit. False if the animator leaves that unit alone.
  mutating func select(_ unit: UnitTable.Unit) -> Bool {
    let change =
      stage.schedule.effect.playsOnChange ? changes.slices[unit.slices[0]]?.progress ?? 1 : nil
    let (playhead, phase) = stage.playhead(of: unit, at: moment.time, progress: change)
    let (box, block) = (unit.bounds, layout.bounds)
    let across = block.width > 0 ? box.midX / block.width : 0.5
    evaluator.playhead = playhead
    evaluator.subject = unit.index &+ Int(evaluator[.copy]) << 20
    evaluator[.phase] = phase
    evaluator[.progress] = playhead.ease(playhead.progress)
    evaluator[.index] = stage.ordersByIndex ? unit.rank.rounded(.down) : Double(unit.index)
    evaluator[.word] = Double(unit.word)
    evaluator[.line] = Double(unit.line)
    evaluator[.em] = unit.em
    evaluator[.width] = box.width
    evaluator[.height] = box.height
    evaluator[.ascent] = unit.baseline - box.minY
    evaluator[.descent] = box.maxY - unit.baseline
    evaluator[.position] = unit.direction == .ltr ? across : 1 - across
    evaluator[.dx] = box.midX - block.midX
    evaluator[.dy] = box.midY - block.midY
    evaluator[.direction] = unit.direction.sign
    evaluator[.amount] = 1
    if let selector = stage.animator.selector {
      let shift = evaluator.value(of: selector.offset, rest: 0)
      evaluator[.amount] = selector.amount(
        for: unit.place, from: evaluator.value(of: selector.start, rest: 0) + shift,
        to: evaluator.value(of: selector.end, rest: 1) + shift)
    }
    return stage.animator.condition.map { evaluator.value(of: $0, salt: 31) != 0 } ?? true
  }

  /// Nil for a unit at rest. `isLeaving` gives the pose of the digit that the unit replaces.
  mutating func pose(of unit: UnitTable.Unit, isLeaving: Bool = false) -> Pose? {
    if stage.hasLeft(at: moment.time) { return Pose(opacity: 0) }
    evaluator[.leaving] = isLeaving ? 1 : 0
    guard select(unit) else { return nil }
    // Whatever its formulas give, an entrance ends exactly at the plain text.
    if stage.kind == .entrance, evaluator.playhead.progress == 1, !stage.animator.autoreverses {
      return nil
    }
    let isHeld = moment.isAtRest && stage.kind == .loop
    let amount = evaluator[.amount]
    func value(_ track: Track<Formula>, rest: Double, salt: Int) -> Double {
      var value = evaluator.value(of: track, rest: rest, salt: salt)
      if isLeaving {
        // The old digit goes from rest to the start value along the curve on which the new one comes.
        var atStart = evaluator
        (atStart.playhead.progress, atStart[.progress]) = (0, 0)
        value = atStart.value(of: track, rest: rest, salt: salt) + rest - value
      }
      return amount == 1 ? value : mix(rest, value, amount)
    }

    var values = PropertyValues()
    for (salt, (property, track)) in stage.animator.tracks.enumerated()
    where !isHeld || property == .glow || property == .colorAmount {
      values.set(property, to: value(track, rest: property.rest, salt: salt))
    }
    var pose = values.pose(of: unit, in: stage)
    guard stage.needsExtras else { return pose }

    var extras = pose.extras ?? Pose.Extras()
    if let color = stage.animator.color {
      extras.tint = evaluator.tint(of: color).scaled(by: values.colorAmount * amount)
    }
    if let color = stage.animator.glowColor { extras.glowTint = evaluator.tint(of: color) }
    for (tag, track) in stage.animator.axes where !isHeld {
      let font = layout.data.runs[layout.data.slices[unit.slices[0]].run].font
      extras.axes.append((tag, value(track, rest: font.value(of: tag), salt: 30)))
    }
    if stage.animator.clipsToLine, !isHeld {
      let line = layout.data.lines[unit.line]
      let box = Rect(
        x: line.x, y: line.baseline - line.ascent, width: line.width,
        height: line.ascent + line.descent)
      extras.windows.append((box.union(unit.extent).insetBy(dx: -unit.em, dy: 0), pose.offset))
    }
    pose.extras = extras
    return pose
  }
}
