import Raster

extension NodeTree {
  /// The most bytes that a painter holds while it paints a frame, without its caches.
  func paintingBytes(inFrame frame: Int) -> Int {
    let canvasBytes = canvas.byteCount(in: .color)
    // A fault in the frame is reported when it is painted.
    var samples: [Recording] = []
    for moment in exposure(ofFrame: frame) {
      if let sample = try? record(at: moment, after: samples.last) { samples.append(sample) }
    }
    let scratch = samples.map { $0.scratchBytes(canvasBytes: canvasBytes) }.max() ?? 0
    guard motionBlurSamples > 1 else { return canvasBytes + scratch }
    let smeared = MotionBlurPainter.difference(among: samples, on: canvas)
    return 2 * canvasBytes + BitmapAverage.byteCount(areas: smeared.bands) + scratch
  }
}

extension Recording {
  /// The groups that are kept, or the item that needs most if that is more.
  fileprivate func scratchBytes(canvasBytes: Int) -> Int {
    let groupBytes = lists.flatMap(\.groups).map { $0.bounds.byteCount(in: .color) }
    let kept = min(groupBytes.reduce(0, +), GroupCache.canvases * canvasBytes)
    return lists.map(\.scratchBytes).reduce(kept, max)
  }
}

extension DisplayList {
  /// Items are painted one after another, so this is what the largest needs.
  fileprivate var scratchBytes: Int { items.lazy.map(scratchBytes).max() ?? 0 }

  private func scratchBytes(of item: DisplayItem) -> Int {
    if let group = item.group {
      let bitmapBytes = group.bounds.byteCount(in: .color)
      let maskBytes = group.mask.map { bitmapBytes + $0.scratchBytes } ?? 0
      let unfilteredBytes = group.filter == nil ? 0 : group.content.bounds.byteCount(in: .color)
      return bitmapBytes + unfilteredBytes + max(group.content.scratchBytes, maskBytes)
    }
    let ink = item.ink
    let format: Bitmap.Format = marks[item.marks.lowerBound].hasColors ? .color : .coverage
    let inked = marks[item.marks].reduce(PixelRect.empty) { $0.union($1.bounds) }
    var bytes = inked.intersection(item.bounds.expanded(by: ink.reach)).byteCount(in: format)
    let sigma = (ink.blur * ink.blur + ink.softness * ink.softness).squareRoot()
    if sigma > 0 { bytes += Blur(sigma: sigma).byteCount(for: item.bounds, format: format) }
    if ink.frost > 0 {
      bytes += 3 * item.bounds.expanded(by: Blur.reach(sigma: ink.frost)).byteCount(in: .color)
    }
    if ink.knockout != nil { bytes += item.bounds.byteCount(in: .coverage) }
    return bytes
  }
}
