import Raster

/// Keeps one bitmap up to date with a scene, and repaints only what differs from the frame before.
final class Compositor: FramePainter {
  let bitmap: Bitmap
  private let scene: Scene
  private let stamps = StampMaker()
  private var shown: DisplayList?
  private var background: Background

  init(_ scene: Scene) {
    (self.scene, background) = (scene, scene.background)
    bitmap = Bitmap(scene.canvas, format: .color)
  }

  func paint(frame: Int) throws -> Damage {
    paint(try scene.record(at: scene.moment(ofFrame: frame)), over: try scene.backdrop(forFrame: frame))
  }

  func paint(_ list: DisplayList, over newBackground: Background? = nil) -> Damage {
    background = newBackground ?? background
    var damage = Damage(canvas: scene.canvas, isWhole: shown == nil || newBackground != nil)
    if let shown { list.addDifference(from: shown, to: &damage) }
    shown = list
    let bands = damage.bands
    for band in bands where !band.isEmpty { background.paint(band, into: bitmap) }
    for item in list.items {
      let touched = damage.bandIndices(touching: item.bounds)
      guard touched.contains(where: { !bands[$0].intersection(item.bounds).isEmpty }) else { continue }
      let (stamp, opacity) = stamps.stamp(for: item, marks: list.marks)
      for index in touched {
        bitmap.draw(stamp, shader: item.ink.shader, opacity: opacity, within: bands[index].intersection(item.bounds))
      }
    }
    return damage
  }
}
