import Effects
import Raster
import Rendering

/// How far a text's plates and strokes reach beyond its lines, on each side.
struct Outset: Sendable {
  private var across: [Length] = []
  private var down: [Length] = []

  init() {}

  init(decorations: [ScheduledEffect], looks: [Look]) {
    let plates = decorations.flatMap(\.effect.animators).compactMap(\.decoration)
    let strokes = looks.map(\.stroke).filter { $0 != .zero }
    across = Array(Set(plates.compactMap(\.paddingX?.length) + strokes))
    down = Array(Set(plates.compactMap(\.paddingY?.length) + strokes))
  }

  func resolved(em: Double) -> Point {
    Point(
      x: across.reduce(0) { max($0, $1.resolved(em: em)) },
      y: down.reduce(0) { max($0, $1.resolved(em: em)) })
  }
}
