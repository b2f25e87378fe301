import Document
import Raster
import Rendering

/// All the animators at work on one subject. It draws a frame of text or of a figure alike.
final class Choreography: Sendable {
  /// A rectangle that no ink leaves at any time, if one is known. It is generous.
  let envelope: Rect?
  private let subject: PieceTable
  /// Finer units first, so that a letter turns about its own anchor before its line does.
  private let animators: [BoundAnimator]
  private let plates: PlateTable
  /// Nil unless an animator has a shader or particles.
  private let nursery: ParticleNursery?
  /// How far ink gets from the origin of its piece.
  private let reach: Double

  init(_ effects: [ScheduledEffect], on subject: PieceTable, seed: UInt64) {
    let all = effects.flatMap { BoundAnimator.all(of: $0, on: subject, seed: seed) }
    self.subject = subject
    animators = Animator.Unit.allCases.flatMap { unit in all.filter { $0.animator.unit == unit } }
    plates = PlateTable(all, on: subject)
    nursery = all.contains(where: \.hasShaders) ? ParticleNursery() : nil

    // Copies are posed last.
    let moving = animators.filter { $0.animator.copies == nil }
    let copying = animators.filter { $0.animator.copies != nil }
    func reachInMotion(from atRest: Double) -> Double {
      (moving + copying).reduce(atRest) { inner, animator in animator.reach(beyond: inner) }
    }
    reach = reachInMotion(from: subject.inkReach + subject.dressingReach)

    // Bounds are rounded outwards to whole pixels.
    let margin = reachInMotion(from: subject.dressingReach) + 2
    let isKnown = margin.isFinite && all.allSatisfy { $0.animator.decoration == nil }
    envelope = isKnown ? subject.ink.insetBy(dx: -margin, dy: -margin) : nil
  }

  /// Whether the subject has another shape than its layout's for good, as under a static slant.
  var reshapes: Bool {
    animators.contains { bound in
      let animator = bound.animator
      return bound.kind == .static && animator.copies == nil && animator.decoration == nil
        && (animator.tearsJoins || animator.animates(.wipe))
    }
  }

  func isAlike(at first: Double, and second: Double) -> Bool {
    animators.allSatisfy { $0.isAlike(at: first, and: second) }
  }

  func draw(with painter: some PiecePainter, changes: TextChanges, in context: GraphicsContext) {
    let active = animators.filter { !$0.isIdle(at: context.time) }
    let posers = active.map {
      Poser($0, on: subject, plates: plates, changes: changes, recorder: context.recorder)
    }
    let moving = posers.filter { $0.bound.animator.copies == nil }
    let poses = PosedPieces(subject, posers: moving, time: context.time)
    let frame = FrameDrawing(
      painter: painter, poses: poses, changes: changes, context: context,
      visible: subject.drawnPieces(in: context.visibleArea(reach: reach)))

    context.drawAsOne(opacity: poses.wholeOpacity) {
      guard let nursery else { return frame.drawAll(posers) }
      frame.drawAll(
        posers, through: UnitShading(painter: painter, nursery: nursery))
    }
    for poser in posers where frame.comesLast(poser) {
      frame.drawDecoration(of: poser)
    }
  }
}
