import Raster
import Rendering
import Support

/// The points that a subject's particles start from, which are found once for each unit.
final class ParticleNursery: Sendable {
  /// One unit of one animator.
  private struct Key: Hashable {
    let animator: ObjectIdentifier
    let unit: Int
  }

  private let homes = Memo<Key, ParticleHomes?>()

  func homes(of unit: MovingUnit, for bound: BoundAnimator, make: () -> ParticleHomes?)
    -> ParticleHomes?
  {
    homes.value(for: Key(animator: ObjectIdentifier(bound), unit: unit.pieces[0]), make: make)
  }
}

/// Draws what animators' shaders and particles make of their units.
struct UnitShading<Painter: PiecePainter> {
  /// A unit is painted with about so many pixels, to find its ink.
  private static var inkPixels: Double { 300_000 }

  let painter: Painter
  let nursery: ParticleNursery

  /// Has `draw` draw the pieces, and puts those of each unit through the shaders of `posers`.
  func draw(
    _ pieces: [Int], through posers: ArraySlice<Poser>, in context: GraphicsContext,
    with draw: ([Int], GraphicsContext) -> Void
  ) {
    guard var poser = posers.last else { return draw(pieces, context) }
    let table = poser.bound.table
    for run in pieces.chunked(by: { table.unit(ofPiece: $0) == table.unit(ofPiece: $1) }) {
      func drawRun(in context: GraphicsContext) {
        self.draw(run, through: posers.dropLast(), in: context, with: draw)
      }
      guard let unit = table.unit(ofPiece: run[0]).map({ table.units[$0] }),
        let shader = poser.bound.animator.shader, let setting = poser.shaderSetting(for: unit)
      else {
        drawRun(in: context)
        continue
      }
      context.draw(through: shader, over: box(of: unit, in: context), in: setting, drawRun)
    }
  }

  func drawParticles(of poser: Poser, following poses: PosedPieces, in context: GraphicsContext) {
    guard let particles = poser.bound.animator.particles else { return }
    var poser = poser
    let bound = poser.bound
    let allWidths = bound.table.units.reduce(0) { $0 + $1.bounds.width }
    for unit in bound.table.units {
      guard let setting = poser.shaderSetting(for: unit) else { continue }
      // What plays once has particles only while it does.
      let progress = poser.evaluator.playhead.progress
      if [.entrance, .emphasis].contains(bound.kind), progress <= 0 || progress >= 1 { continue }
      let box = box(of: unit, in: context)
      let homes = nursery.homes(of: unit, for: bound) {
        let count = Double(particles.count) * unit.bounds.width / max(allWidths, 1e-6)
        return findHomes(Int(count.rounded()), on: unit, in: box, by: bound, in: context)
      }
      guard let homes else { continue }
      var posed = context
      poses.pose(ofShapeOver: unit.pieces, owner: bound).apply(to: &posed)
      posed.draw(
        particles: particles.shader, shaped: particles.shape, from: homes, over: box, in: setting)
    }
  }

  /// On the unit as it is when its effect leaves it at rest.
  private func findHomes(
    _ count: Int, on unit: MovingUnit, in box: Rect, by bound: BoundAnimator,
    in context: GraphicsContext
  ) -> ParticleHomes? {
    let schedule = bound.schedule
    let isEntering = bound.kind == .entrance && !schedule.isExit
    let time = schedule.start + (isEntering ? schedule.length : 0)
    let scale = min((Self.inkPixels / max(box.width * box.height, 1)).squareRoot(), 2)
    let flat = context.flattened(near: box, scale: scale, at: time) { drawAtRest(unit, in: $0) }
    return flat.map { flat in
      let rect = flat.rect.offsetBy(dx: -box.minX, dy: -box.minY)
      return ParticleHomes(count: count, on: flat.picture, in: rect, seed: context.recorder.seed)
    }
  }

  /// Bent letters lie elsewhere than in their layout.
  private func box(of unit: MovingUnit, in context: GraphicsContext) -> Rect {
    guard context.isBent else { return unit.extent }
    return context.flattened(near: unit.extent, at: 0) { drawAtRest(unit, in: $0) }?.rect
      ?? unit.extent
  }

  private func drawAtRest(_ unit: MovingUnit, in context: GraphicsContext) {
    for piece in unit.pieces {
      var own = context
      painter.draw(piece, pose: Pose(), as: .original, in: &own)
    }
  }
}
