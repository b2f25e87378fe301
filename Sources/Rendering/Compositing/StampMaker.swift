import Raster
import Support

/// Turns display items into the bitmaps that are painted. Results never depend on what is damaged or cached.
final class StampMaker {
  /// A mark with more pixels is rasterized only where it is needed, and is not shared between places.
  private static let largestSharedMark = 1 << 20

  private let rasterizer = Rasterizer()
  // Joined coverage changes with nearly every frame; in a cache of its own it does not push the glyphs out.
  private var markCache = BitmapCache(bytes: 16 << 20)
  private var itemCache = BitmapCache(bytes: 8 << 20)

  /// The item's bitmap, and the opacity that is still to be applied to it.
  func stamp(for item: DisplayItem, marks: [Mark]) -> (stamp: Stamp, opacity: Double) {
    if item.marks.count == 1, item.ink.isDirect, let stamp = shared(marks[item.marks.lowerBound]) {
      return (stamp, item.ink.opacity)
    }
    let bitmap = itemCache.bitmap(for: item.coverageKey) { join(marks[item.marks], item: item) }
    return (Stamp(bitmap), item.ink.knockout == nil ? item.ink.opacity : 1)
  }

  private func shared(_ mark: Mark) -> Stamp? {
    if case .picture(let picture, let rect) = mark.artwork.content, mark.hasColors {
      // A picture that lies pixel on pixel needs no resampling.
      let (placed, own) = (mark.transform.bounds(of: rect), picture.bitmap.bounds.rect)
      let corner = Point(x: placed.minX.rounded(), y: placed.minY.rounded())
      let misses = [
        placed.minX - corner.x, placed.minY - corner.y, placed.width - own.width,
        placed.height - own.height,
        mark.transform.b, mark.transform.c,
      ]
      if mark.transform.a > 0, mark.transform.d > 0, misses.allSatisfy({ abs($0) < 1e-6 }) {
        return Stamp(picture.bitmap, x: mark.x + Int(corner.x), y: mark.y + Int(corner.y))
      }
    }
    let extent = mark.extent
    guard extent.width < 1 << 14, extent.height < 1 << 14,
      extent.width * extent.height <= Self.largestSharedMark
    else {
      return nil
    }
    return Stamp(
      markCache.bitmap(for: mark.key) { rasterize(mark, in: extent) }, x: mark.x, y: mark.y)
  }

  private func join(_ marks: ArraySlice<Mark>, item: DisplayItem) -> Bitmap {
    let ink = item.ink
    let coverage = filter(
      sum(marks, in: item.bounds.expanded(by: ink.reach), lettersOnly: false), item: item)
    if let innerOpacity = ink.knockout {
      let letters = filter(
        sum(marks, in: item.bounds.expanded(by: ink.reach), lettersOnly: true), item: item)
      coverage.knockOut(letters, opacity: ink.opacity, innerOpacity: innerOpacity)
    }
    return coverage
  }

  /// With `lettersOnly`, dilated marks are only filled.
  private func sum(_ marks: ArraySlice<Mark>, in window: PixelRect, lettersOnly: Bool) -> Bitmap {
    let area = marks.reduce(PixelRect.empty) { $0.union($1.bounds) }.intersection(window)
    let total = Bitmap(area, format: marks.first?.hasColors == true ? .color : .coverage)
    for mark in marks {
      let place = Transform.translation(x: Double(mark.x), y: Double(mark.y)) * mark.transform
      guard let mark = lettersOnly ? Mark(mark.artwork, pen: .fill, transform: place) : mark else {
        continue
      }
      let needed = mark.extent.intersection(area.offsetBy(dx: -mark.x, dy: -mark.y))
      total.add(shared(mark) ?? Stamp(rasterize(mark, in: needed), x: mark.x, y: mark.y))
    }
    return total
  }

  private func filter(_ source: Bitmap, item: DisplayItem) -> Bitmap {
    let ink = item.ink
    if ink.clips.isEmpty {
      let sigma = (ink.blur * ink.blur + ink.softness * ink.softness).squareRoot()
      return sigma > 0 ? Blur(sigma: sigma).apply(to: source, area: item.bounds) : source
    }
    let unsoftened = item.bounds.expanded(by: Blur.reach(sigma: ink.softness))
    let clipped = ink.blur > 0 ? Blur(sigma: ink.blur).apply(to: source, area: unsoftened) : source
    for clip in ink.clips { clipped.multiply(by: coverage(of: clip, in: clipped.bounds)) }
    return ink.softness > 0
      ? Blur(sigma: ink.softness).apply(to: clipped, area: item.bounds) : clipped
  }

  private func coverage(of clip: Clip, in area: PixelRect) -> Bitmap {
    if let shape = clip.shape {
      return draw(shape, pen: .fill, transform: clip.transform, in: area)
    }
    return clip.transform.inverse.map { .ramp(area, fromCanvas: $0) }
      ?? Bitmap(area, format: .coverage)
  }

  private func rasterize(_ mark: Mark, in area: PixelRect) -> Bitmap {
    draw(mark.artwork, pen: mark.pen, transform: mark.transform, in: area)
  }

  private func draw(_ artwork: Artwork, pen: Pen, transform: Transform, in area: PixelRect)
    -> Bitmap
  {
    guard case .outline(let outline) = artwork.content else {
      guard case .colors(let foreground) = pen else {
        return paint(artwork, .max, transform, in: area).silhouette()
      }
      return paint(artwork, foreground, transform, in: area)
    }
    let (path, coverage) = (outline.applying(transform), Bitmap(area, format: .coverage))
    switch pen {
    case .fill, .colors: rasterizer.fill(path, into: coverage)
    case .line(let radius, let fraction):
      rasterizer.stroke(path, radius: radius, fraction: fraction, into: coverage)
    case .dilated(let radius):
      rasterizer.fill(path, into: coverage)
      rasterizer.stroke(path, radius: radius, into: coverage)
    }
    return coverage
  }

  private func paint(
    _ artwork: Artwork, _ foreground: UInt32, _ transform: Transform, in area: PixelRect
  ) -> Bitmap {
    let result = Bitmap(area, format: .color)
    switch artwork.content {
    case .outline: break
    case .picture(let picture, let rect): picture.draw(in: rect, transform: transform, into: result)
    case .layers(let layers):
      for layer in layers {
        let coverage = Bitmap(area, format: .coverage)
        rasterizer.fill(layer.path.applying(transform), into: coverage)
        result.draw(
          Stamp(coverage), shader: .solid(layer.color?.pixel ?? foreground), opacity: 1,
          within: area)
      }
    }
    return result
  }
}
