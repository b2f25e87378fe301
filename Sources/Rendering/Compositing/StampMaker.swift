import Raster

/// Turns an item's marks into the bitmap that is painted. Results never depend on what is damaged
/// or cached.
final class StampMaker {

  private static let sharedSideLimit = 1 << 14
  private static let itemBytes = 8 << 20

  /// A larger mark is rasterized only where it is needed, and is not shared between positions.
  private let largestSharedArea: Int
  private let rasterizer = Rasterizer()
  private var markCache: BitmapCache
  /// Joined coverage changes with nearly every frame. In a cache of its own it does not push the
  /// glyphs out.
  private var itemCache = BitmapCache(bytes: itemBytes)

  /// `isForPatches` says that only small parts of small frames are painted.
  init(isForPatches: Bool) {
    markCache = BitmapCache(bytes: isForPatches ? 4 << 20 : 16 << 20)
    largestSharedArea = isForPatches ? 1 << 12 : 1 << 20
  }

  func forgetItems() { itemCache = BitmapCache(bytes: Self.itemBytes) }

  /// `marks` are those of the item's list.
  func stamp(for item: DisplayItem, marks: [Mark]) -> Stamp {
    if item.marks.count == 1, item.ink.isDirect {
      let index = item.marks.lowerBound
      // Most glyphs end here, without the cost of copying their mark.
      if let bitmap = markCache.recentBitmap(for: marks[index].key) {
        return Stamp(bitmap, x: marks[index].x, y: marks[index].y)
      }
      if let stamp = sharedStamp(of: marks[index]) { return stamp }
    }
    let bitmap = itemCache.bitmap(for: item.bitmapKey) { join(marks[item.marks], of: item) }
    return Stamp(bitmap)
  }

  /// A bitmap that serves the mark at any whole-pixel position. Nil if it would be too large.
  private func sharedStamp(of mark: Mark) -> Stamp? {
    if let stamp = alignedPicture(of: mark) { return stamp }
    guard isShared(mark) else { return nil }
    let bitmap = markCache.bitmap(for: mark.key) { rasterize(mark, in: mark.extent) }
    return Stamp(bitmap, x: mark.x, y: mark.y)
  }

  private func isShared(_ mark: Mark) -> Bool {
    let extent = mark.extent
    return extent.width < Self.sharedSideLimit && extent.height < Self.sharedSideLimit
      && extent.width * extent.height <= largestSharedArea
  }

  /// A picture that lies pixel on pixel needs no resampling.
  private func alignedPicture(of mark: Mark) -> Stamp? {
    guard case .picture(let picture, let rect) = mark.artwork.content, mark.hasColors else {
      return nil
    }
    let target = mark.transform.bounds(of: rect)
    let own = picture.bitmap.bounds.rect
    let corner = Point(x: target.minX.rounded(), y: target.minY.rounded())
    let misses = [
      target.minX - corner.x, target.minY - corner.y,
      target.width - own.width, target.height - own.height,
      mark.transform.b, mark.transform.c,
    ]
    let isMirrored = mark.transform.a <= 0 || mark.transform.d <= 0
    guard !isMirrored, misses.allSatisfy({ abs($0) < 1e-6 }) else { return nil }
    return Stamp(picture.bitmap, x: mark.x + Int(corner.x), y: mark.y + Int(corner.y))
  }

  private func join(_ marks: ArraySlice<Mark>, of item: DisplayItem) -> Bitmap {
    let window = item.bounds.expanded(by: item.ink.reach)
    let coverage = filter(sum(marks, in: window, lettersOnly: false), for: item)
    if let letterOpacity = item.ink.knockout {
      let letters = filter(sum(marks, in: window, lettersOnly: true), for: item)
      coverage.knockOut(letters, opacity: item.ink.opacity, innerOpacity: letterOpacity)
    }
    return coverage
  }

  /// With `lettersOnly`, the marks are filled, whatever their pens.
  private func sum(_ marks: ArraySlice<Mark>, in window: PixelRect, lettersOnly: Bool) -> Bitmap {
    let area = marks.reduce(PixelRect.empty) { $0.union($1.bounds) }.intersection(window)
    if let only = marks.first, marks.count == 1, !lettersOnly, !isShared(only),
      alignedPicture(of: only) == nil
    {
      return partialStamp(of: only, in: area).takingBitmap()
    }
    let total = Bitmap(area, format: marks.first?.hasColors == true ? .color : .coverage)
    for original in marks {
      let wanted = lettersOnly ? original.redrawn(as: original.artwork) : original
      guard let mark = wanted else { continue }
      total.add(sharedStamp(of: mark) ?? partialStamp(of: mark, in: area))
    }
    return total
  }

  private func partialStamp(of mark: Mark, in area: PixelRect) -> Stamp {
    let needed = mark.extent.intersection(area.offsetBy(dx: -mark.x, dy: -mark.y))
    return Stamp(rasterize(mark, in: needed), x: mark.x, y: mark.y)
  }

  /// Blurs, clips and softens. It may change `source`.
  private func filter(_ source: Bitmap, for item: DisplayItem) -> Bitmap {
    let softened = soften(source, for: item)
    for clip in item.ink.clips where clip.role == .frame {
      softened.multiply(by: coverage(of: clip, in: softened.bounds))
    }
    return softened
  }

  /// All of `filter` that comes before the frames.
  private func soften(_ source: Bitmap, for item: DisplayItem) -> Bitmap {
    let ink = item.ink
    let clips = ink.clips.filter { $0.role != .frame }
    if clips.isEmpty { return blur(source, sigma: ink.totalBlur, in: item.bounds) }
    let unsoftenedArea = item.bounds.expanded(by: Blur.reach(sigma: ink.softness))
    let clipped = blur(source, sigma: ink.blur, in: unsoftenedArea)
    for clip in clips { clipped.multiply(by: coverage(of: clip, in: clipped.bounds)) }
    return blur(clipped, sigma: ink.softness, in: item.bounds)
  }

  private func blur(_ source: Bitmap, sigma: Double, in area: PixelRect) -> Bitmap {
    sigma > 0 ? Blur(sigma: sigma).apply(to: source, area: area) : source
  }

  private func coverage(of clip: ClipRegion, in area: PixelRect) -> Bitmap {
    if let shape = clip.shape {
      let inside = rasterizer.bitmap(of: shape, pen: .fill, transform: clip.transform, in: area)
      if clip.role == .hole { inside.invert() }
      return inside
    }
    guard let fromCanvas = clip.transform.inverse else { return Bitmap(area, format: .coverage) }
    return .ramp(area, fromCanvas: fromCanvas)
  }

  private func rasterize(_ mark: Mark, in area: PixelRect) -> Bitmap {
    rasterizer.bitmap(of: mark.artwork, pen: mark.pen, transform: mark.transform, in: area)
  }
}

extension Rasterizer {
  /// Coverage, or colour if the pen asks for the artwork's own colours and it has some.
  fileprivate func bitmap(of artwork: Artwork, pen: Pen, transform: Transform, in area: PixelRect)
    -> Bitmap
  {
    if case .outline(let outline) = artwork.content {
      return coverage(of: outline.applying(transform), pen: pen, in: area)
    }
    if case .colors(let foreground) = pen {
      return colors(of: artwork, foreground: foreground, transform: transform, in: area)
    }
    return colors(of: artwork, foreground: .max, transform: transform, in: area).silhouette()
  }

  private func coverage(of path: Path, pen: Pen, in area: PixelRect) -> Bitmap {
    let result = Bitmap(area, format: .coverage)
    switch pen {
    case .fill, .colors:
      fill(path, into: result)
    case .line(let radius, let fraction):
      stroke(path, radius: radius, fraction: fraction, into: result)
    case .dilated(let radius):
      fill(path, into: result)
      stroke(path, radius: radius, into: result)
    }
    return result
  }

  private func colors(
    of artwork: Artwork, foreground: UInt32, transform: Transform, in area: PixelRect
  ) -> Bitmap {
    let result = Bitmap(area, format: .color)
    switch artwork.content {
    case .outline:
      break
    case .picture(let picture, let rect):
      picture.draw(in: rect, transform: transform, into: result)
    case .zoomed(let picture):
      picture.draw(transform: transform, with: self, into: result)
    case .particles(let field):
      field.draw(transform: transform, into: result)
    case .colored(let drawing):
      drawing.paint(
        transform: transform, foreground: Color(pixel: foreground), with: self, over: result)
    }
    return result
  }
}
