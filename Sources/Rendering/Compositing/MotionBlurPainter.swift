import Raster

/// Averages several moments of each frame, as a camera does while its shutter is open.
final class MotionBlurPainter: FramePainter {
  let bitmap: Bitmap
  private let scene: Scene
  private let compositor: Compositor
  /// Where `bitmap` holds an average, and so differs from the compositor's.
  private var smeared: Damage

  init(_ scene: Scene) {
    self.scene = scene
    compositor = Compositor(scene)
    bitmap = Bitmap(scene.canvas, format: .color)
    smeared = Damage(canvas: scene.canvas)
  }

  func paint(frame: Int) throws -> Damage {
    let lists = try scene.exposure(ofFrame: frame).map {
      try scene.record(at: $0, after: compositor.shown)
    }
    var damage = compositor.paint(lists[0], over: try scene.backdrop(forFrame: frame))
    damage.add(smeared)
    for band in damage.bands { bitmap.copy(band, from: compositor.bitmap) }

    smeared = Damage(canvas: scene.canvas)
    for (before, after) in zip(lists, lists.dropFirst()) {
      after.addDifference(from: before, to: &smeared)
    }
    let average = BitmapAverage(areas: smeared.bands)
    for list in lists where !smeared.isEmpty {
      _ = compositor.paint(list)
      average.add(compositor.bitmap)
    }
    average.write(to: bitmap)
    damage.add(smeared)
    return damage
  }
}
