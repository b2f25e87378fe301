import Document
import Raster
import Rendering
import Support

/// Evaluates one animator for its units in one frame.
struct Poser {
  let bound: BoundAnimator
  var evaluator: Evaluator
  private let subject: PieceTable
  /// Nil unless the animator masks some.
  private let plates: PlateTable?
  private let moment: Moment
  private let changes: TextChanges

  init(
    _ bound: BoundAnimator, on subject: PieceTable, plates: PlateTable = PlateTable(),
    changes: TextChanges, recorder: Recorder
  ) {
    self.bound = bound
    self.subject = subject
    self.plates = !plates.isEmpty && bound.masksPlates ? plates : nil
    self.changes = changes
    moment = recorder.moment
    evaluator = Evaluator(recorder: recorder)
    evaluator[.count] = Double(bound.table.count)
    evaluator[.words] = Double(subject.wordCount)
    evaluator[.lines] = Double(subject.lines.count)
    evaluator[.trend] = changes.trend
    evaluator[.speech] = bound.activeWord(at: moment.time)
  }

  /// In a still, a loop keeps its colours but does not move the text.
  var isHeld: Bool { moment.isAtRest && bound.kind == .loop }

  /// Points the evaluator at a unit. False if the animator leaves that unit alone.
  mutating func select(_ unit: MovingUnit) -> Bool {
    setTime(of: unit)
    setMeasures(of: unit)
    // The selector's own formulas read an amount of 1.
    evaluator[.amount] = 1
    if let selector = bound.animator.selector {
      let shift = evaluator.value(of: selector.offset, rest: 0)
      let start = evaluator.value(of: selector.start, rest: 0) + shift
      let end = evaluator.value(of: selector.end, rest: 1) + shift
      evaluator[.amount] = selector.amount(for: unit.stretch, from: start, to: end)
    }
    guard let condition = bound.animator.condition else { return true }
    return evaluator.value(of: condition, salt: Salt.condition) != 0
  }

  /// Nil for a unit at rest. `isLeaving` gives the pose of the digit that the unit replaces.
  mutating func pose(of unit: MovingUnit, isLeaving: Bool = false) -> Pose? {
    if bound.hasLeft(at: moment.time) { return Pose(opacity: 0) }
    evaluator[.leaving] = isLeaving ? 1 : 0
    guard select(unit), !hasEntered else { return nil }

    var values = PropertyValues()
    let isHeld = isHeld
    for (salt, moved) in bound.animator.tracks.enumerated()
    where !isHeld || moved.property.showsAtRest {
      values.set(moved.property, to: value(of: moved.track, rest: moved.property.rest, salt: salt))
    }
    var pose = values.pose(of: unit, by: bound, plates: plates?.area(within: unit, of: bound.table))
    if bound.needsExtras { addExtras(to: &pose, of: unit, colorAmount: values.colorAmount) }
    return pose
  }

  /// What the animator's shaders know of a unit. Nil for one that is at rest, or has left.
  mutating func shaderSetting(for unit: MovingUnit) -> ShaderSetting? {
    guard !bound.hasLeft(at: moment.time), select(unit), !hasEntered else { return nil }
    var setting = evaluator.setting(for: bound.animator.shaders)
    setting.period = bound.schedule.length
    setting.isLeaving = bound.schedule.isExit
    return setting
  }

  /// Whatever its formulas give, an entrance ends exactly at the plain text.
  private var hasEntered: Bool {
    bound.kind == .entrance && evaluator.playhead.progress == 1 && !bound.animator.autoreverses
  }

  private mutating func setTime(of unit: MovingUnit) {
    let change = bound.playsOnChange ? changes.slices[unit.pieces[0]]?.progress ?? 1 : nil
    let playhead = bound.playhead(of: unit, at: moment.time, givenProgress: change)
    evaluator.playhead = playhead
    evaluator[.phase] = playhead.phase
    evaluator[.progress] = playhead.ease(playhead.progress)
  }

  private mutating func setMeasures(of unit: MovingUnit) {
    let box = unit.bounds
    let block = subject.bounds
    let across = block.width > 0 ? box.midX / block.width : 0.5
    // No text has 2²⁰ units, so each copy of each unit has a key of its own.
    evaluator.unitKey = unit.index &+ (Int(evaluator[.copy]) << 20)
    evaluator[.index] = bound.ordersByIndex ? unit.rank.rounded(.down) : Double(unit.index)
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
  }

  /// A track's value for the selected unit, weighed by the selector.
  private func value(of track: Track<Formula>, rest: Double, salt: Int) -> Double {
    var value = evaluator.value(of: track, rest: rest, salt: salt)
    if evaluator[.leaving] != 0 {
      // The old digit goes from rest to the start value along the curve on which the new one comes.
      value = startValue(of: track, rest: rest, salt: salt) + rest - value
    }
    let amount = evaluator[.amount]
    return amount == 1 ? value : mix(rest, value, amount)
  }

  /// Inlined, this would have every unit of every effect copy the evaluator.
  @inline(never)
  private func startValue(of track: Track<Formula>, rest: Double, salt: Int) -> Double {
    var atStart = evaluator
    atStart.playhead.progress = 0
    atStart[.progress] = 0
    return atStart.value(of: track, rest: rest, salt: salt)
  }

  /// Adds what is not a plain number: colours, font axes and the line's window.
  private func addExtras(to pose: inout Pose, of unit: MovingUnit, colorAmount: Double) {
    var extras = pose.extras ?? Pose.Extras()
    if let color = bound.animator.color {
      extras.tint = evaluator.tint(of: color).scaled(by: colorAmount * evaluator[.amount])
    }
    if let color = bound.animator.glowColor {
      extras.glowTint = evaluator.tint(of: color)
    }
    if !isHeld, !bound.animator.axes.isEmpty, let layout = subject.layout {
      let font = layout.data.runs[layout.data.slices[unit.pieces[0]].run].font
      extras.axes = bound.animator.axes.map { axis in
        let rest = font.value(of: axis.tag)
        return Pose.Axis(tag: axis.tag, value: value(of: axis.track, rest: rest, salt: Salt.axis))
      }
    }
    if !isHeld, bound.animator.clipsToLine {
      var rect = subject.lines[unit.line].bounds.union(unit.extent).insetBy(dx: -unit.em, dy: 0)
      if let plates, rect.height > 0 {
        // The window opens to hold the plates, and the way out of it grows to match.
        let bareHeight = rect.height
        rect = rect.union(plates.area(onLine: unit.line))
        rect = rect.union(plates.area(within: unit, of: bound.table))
        pose.offset.y *= rect.height / bareHeight
      }
      extras.windows.append(Pose.Window(rect: rect, ownOffset: pose.offset))
    }
    pose.extras = extras
  }
}
