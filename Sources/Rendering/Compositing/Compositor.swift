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
    paint(try scene.record(at: scene.moment(ofFrame: frame), after: shown), over: try scene.backdrop(forFrame: frame))
  }

  func paint(_ recording: Recording, over newBackground: Background? = nil) -> Damage {
    background = newBackground ?? background
    var damage = Damage(canvas: scene.canvas, isWhole: shown == nil || newBackground != nil)
    if let shown { recording.addDifference(from: shown, to: &damage) }
    shown = recording
    for band in damage.bands where !band.isEmpty { background.paint(band, into: bitmap) }
    for list in recording.lists where damage.touches(list.bounds) { paint(list, within: damage) }
    return damage
  }

  private func paint(_ list: DisplayList, within damage: Damage) {
    for item in list.items where damage.touches(item.bounds) {
      let (stamp, opacity) = stamps.stamp(for: item, marks: list.marks)
      // An item that lies wholly in the damage is drawn in one go.
      if damage.covers(item.bounds) {
        bitmap.draw(stamp, shader: item.ink.shader, opacity: opacity, within: item.bounds)
        continue
      }
      for index in damage.bandIndices(touching: item.bounds) {
        bitmap.draw(
          stamp, shader: item.ink.shader, opacity: opacity, within: damage.bands[index].intersection(item.bounds))
      }
    }
  }
}
