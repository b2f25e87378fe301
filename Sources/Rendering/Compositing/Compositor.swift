import Raster

/// Keeps one bitmap up to date with a scene, and repaints only what differs from the frame before.
final class Compositor: FramePainter {
  let bitmap: Bitmap
  private let scene: Scene
  private let stamps = StampMaker()
  private(set) var shown: Recording?
  private var background: Background

  init(_ scene: Scene) {
    (self.scene, background) = (scene, scene.background)
    bitmap = Bitmap(scene.canvas, format: .color)
  }

  func paint(frame: Int) throws -> Damage {
    paint(
      try scene.record(at: scene.moment(ofFrame: frame), after: shown),
      over: try scene.backdrop(forFrame: frame))
  }

  func paint(_ recording: Recording, over newBackground: Background? = nil) -> Damage {
    background = newBackground ?? background
    var damage = Damage(canvas: scene.canvas, isWhole: shown == nil || newBackground != nil)
    if let shown { recording.addDifference(from: shown, to: &damage) }
    shown = recording
    var isCleared = damage.bands.map(\.isEmpty)
    // A band is cleared only just before it is drawn on, so that it is still in the processor's cache.
    func clear(_ bands: Range<Int>) {
      for index in bands where !isCleared[index] {
        background.paint(damage.bands[index], into: bitmap)
        isCleared[index] = true
      }
    }
    for list in recording.lists where damage.touches(list.bounds) {
      for index in list.items.indices where damage.touches(list.items[index].bounds) {
        clear(damage.bandIndices(touching: list.items[index].bounds))
        paint(list.items[index], marks: list.marks, within: damage)
      }
    }
    clear(damage.bands.indices)
    return damage
  }

  private func paint(_ item: DisplayItem, marks: [Mark], within damage: Damage) {
    let (stamp, opacity) = stamps.stamp(for: item, marks: marks)
    // An item that lies wholly in the damage is drawn in one go.
    if damage.covers(item.bounds) {
      return bitmap.draw(stamp, shader: item.ink.shader, opacity: opacity, within: item.bounds)
    }
    for index in damage.bandIndices(touching: item.bounds) {
      bitmap.draw(
        stamp, shader: item.ink.shader, opacity: opacity,
        within: damage.bands[index].intersection(item.bounds))
    }
  }
}
