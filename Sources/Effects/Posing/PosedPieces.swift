/// Poses units in one frame as they are asked for, and adds the poses up for a piece or for a shape
/// that spans several.
final class PosedPieces {
  /// The unit that a poser was last asked for. Neighbouring pieces mostly share it.
  private struct LatestPose {
    var unit: Int?
    var pose: Pose?
  }

  let subject: PieceTable
  /// The opacity of the finished drawing. It is left out of the poses.
  private(set) var wholeOpacity = 1.0
  private let time: Double
  private var posers: [Poser]
  private let poserIndex: PoserIndex
  /// One for each poser.
  private var latest: [LatestPose]
  /// How far tracking and changed advances push each piece along its line. Empty if nothing does.
  private var shifts: [Double] = []

  init(_ subject: PieceTable, posers: [Poser], time: Double) {
    self.subject = subject
    self.time = time
    self.posers = posers
    poserIndex = PoserIndex(posers, pieceCount: subject.pieces.count)
    latest = Array(repeating: LatestPose(), count: posers.count)
    takeOutWholeOpacity()
    if posers.contains(where: \.bound.animator.spreadsLines) { shifts = spreadLines() }
  }

  func shift(ofPiece position: Int) -> Double { shifts.isEmpty ? 0 : shifts[position] }

  func pose(ofPiece position: Int, skippingChanges: Bool = false) -> Pose {
    var sum = Pose()
    sum.offset.x = shift(ofPiece: position)
    for slot in poserIndex.slots(ofPiece: position) {
      let index = poserIndex[slot]
      if skippingChanges, posers[index].bound.playsOnChange { continue }
      guard let unit = posers[index].bound.table.unit(ofPiece: position) else { continue }
      if let pose = pose(ofUnit: unit, by: index) { sum.add(pose) }
    }
    return sum
  }

  /// The pose of a shape that spans `pieces`. It follows units that hold them all, and fades in
  /// with the others. The animator that draws it, `owner`, does not move it, so that one animator
  /// can hide text behind a bar.
  func pose(ofShapeOver pieces: [Int], owner: BoundAnimator) -> Pose {
    var sum = Pose()
    for slot in poserIndex.slots(ofPiece: pieces[0]) {
      let index = poserIndex[slot]
      let bound = posers[index].bound
      guard bound !== owner, !bound.playsOnChange else { continue }
      let units = pieces.compactMap(bound.table.unit(ofPiece:))
      guard units.count == pieces.count else { continue }
      if units.allSatisfy({ $0 == units[0] }) {
        guard let pose = pose(ofUnit: units[0], by: index) else { continue }
        // Masks are cut to the letters and their plates, and would cut a shape that reaches beyond.
        let holdsShape = owner.drawsPlate && bound.masksPlates && pose.extras?.fillOpacity == 1
        let isShadedApart = bound.animator.shader != nil && !bound.table.isOneWhole
        if (!pose.isMasked && !isShadedApart) || holdsShape {
          sum.add(pose)
          continue
        }
      } else if owner.drawsPlate, bound.liftsPlates, areOnOneLine(pieces) {
        let leader = units.min { bound.table.units[$0].rank < bound.table.units[$1].rank }
        if let pose = pose(ofUnit: leader ?? units[0], by: index) { sum.add(pose) }
        continue
      }
      guard bound.kind == .entrance else { continue }
      sum.opacity *= units.map { bound.presence(of: bound.table.units[$0], at: time) }.max() ?? 1
    }
    return sum
  }

  private func areOnOneLine(_ pieces: [Int]) -> Bool {
    pieces.allSatisfy { subject.pieces[$0].line == subject.pieces[pieces[0]].line }
  }

  private func pose(ofUnit unit: Int, by index: Int) -> Pose? {
    if latest[index].unit != unit {
      let pose = posers[index].pose(of: posers[index].bound.table.units[unit])
      latest[index] = LatestPose(unit: unit, pose: pose)
    }
    return latest[index].pose
  }

  /// An animator that fades the whole has one unit, so its changed pose stays the latest.
  private func takeOutWholeOpacity() {
    for index in posers.indices where posers[index].bound.fadesWhole {
      // What is gone altogether keeps its opacity, which saves drawing it.
      guard let pose = pose(ofUnit: 0, by: index), pose.opacity > 0 else { continue }
      // Decorations do not follow a masked pose, and so must not take its opacity.
      if pose.isMasked, posers.contains(where: { $0.bound.animator.decoration != nil }) { continue }
      wholeOpacity *= pose.opacity
      latest[index].pose?.opacity = 1
    }
  }

  /// Lines grow from the point at which they are aligned.
  private func spreadLines() -> [Double] {
    var shifts = [Double](repeating: 0, count: subject.pieces.count)
    for line in subject.lines {
      var growth = 0.0
      var trackingBefore = 0.0
      for position in line.pieces {
        let extras = pose(ofPiece: position).extras
        let tracking = extras?.tracking ?? 0
        if position > line.pieces.lowerBound, takesTracking(before: position) {
          growth += (trackingBefore + tracking) / 2
        }
        shifts[position] = growth
        if let layout = subject.layout, let axes = extras?.axes {
          growth += VariedSlice(position, axes: axes, in: layout)?.growth ?? 0
        }
        trackingBefore = tracking
      }
      for position in line.pieces { shifts[position] -= growth * line.alignment }
    }
    return shifts
  }

  /// Joined letters get no tracking between them, and neither do pieces without a width.
  private func takesTracking(before position: Int) -> Bool {
    let left = subject.pieces[position - 1]
    let right = subject.pieces[position]
    let earlier = left.index < right.index ? left : right
    let areJoined = abs(left.index - right.index) == 1 && earlier.isJoinedToNext
    return !areJoined && left.width > 0 && right.width > 0
  }
}
