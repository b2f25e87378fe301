import Platform
import Raster
import Support

/// Up to 255 colours for a clip. The last index is clear.
struct Palette: Sendable {
  typealias RGB = SIMD4<Float>

  static let clearIndex: UInt8 = 255

  let colors: [RGB]
  /// A colour whose squared distance from the palette is greater is dithered.
  let ditherThreshold: Float

  /// Looks at frames from all through the clip. The exact colours are kept even if they alone fill the `limit`.
  init(for job: OutputJob) throws {
    let quality = job.settings.quality
    let limit = job.output.reduction.level
    var histogram = Histogram()
    let painter = job.source.makePainter()
    for frame in job.frames.sampled(13) {
      try Interruption.check()
      histogram.add(try painter.paint(frame: frame), of: painter.bitmap)
    }
    let exact = job.source.keyColors.filter { $0.alpha >= 0.5 }.map { Self.straight($0.pixel) }
      .uniqued().prefix(64)
    // Edges need few shades, and fewer shades compress better. Smooth areas need all that there is room for.
    let spread: Float =
      job.source.hasSmoothAreas || quality == .high ? 0.5 : quality == .standard ? 2 : 6
    let found = Self.cut(
      histogram.entries, into: max((limit ?? 255) - exact.count, 2), smallestSpread: spread)
    colors = (exact + found).uniqued() + (exact.isEmpty && found.isEmpty ? [.zero] : [])
    // Dithered edges cost many bytes, which a budget cannot spare.
    ditherThreshold =
      quality == .draft || (limit != nil && !job.source.hasSmoothAreas)
      ? .infinity : job.source.hasSmoothAreas ? 2 : 108
  }

  /// The colour of a premultiplied pixel that is not clear.
  static func straight(_ pixel: UInt32) -> RGB {
    let color = RGB(Float(pixel & 255), Float(pixel >> 8 & 255), Float(pixel >> 16 & 255), 0)
    return pixel >> 24 == 255
      ? color : (color * (255 / Float(pixel >> 24))).rounded(.toNearestOrEven)
  }

  func nearest(to color: RGB, except excluded: Int = -1) -> (index: Int, squaredDistance: Float) {
    var best = (index: 0, squaredDistance: Float.infinity)
    for index in colors.indices where index != excluded {
      let difference = colors[index] - color
      let distance = (difference * difference).sum()
      if distance < best.squaredDistance { best = (index, distance) }
    }
    return best
  }

  /// Splits the box with the most error at the mean of its widest channel, again and again.
  private static func cut(_ entries: [Histogram.Entry], into limit: Int, smallestSpread: Float)
    -> [RGB]
  {
    struct Box {
      let entries: [Histogram.Entry]
      let mean: RGB
      let variance: RGB
      let error: Float

      init(_ entries: [Histogram.Entry], smallestSpread: Float) {
        let weight = entries.reduce(0) { $0 + $1.weight }
        let mean = entries.reduce(RGB.zero) { $0 + $1.color * $1.weight } / weight
        variance =
          entries.reduce(RGB.zero) { $0 + ($1.color - mean) * ($1.color - mean) * $1.weight }
          / weight
        (self.entries, self.mean) = (entries, mean)
        error = variance.max() > smallestSpread * smallestSpread ? variance.sum() * weight : 0
      }
    }
    var boxes = entries.isEmpty ? [] : [Box(entries, smallestSpread: smallestSpread)]
    while boxes.count < limit,
      let worst = boxes.indices.max(by: { boxes[$0].error < boxes[$1].error }),
      boxes[worst].error > 0
    {
      let box = boxes.remove(at: worst)
      let channel = (0..<3).max { box.variance[$0] < box.variance[$1] } ?? 0
      for isLow in [true, false] {
        boxes.append(
          Box(
            box.entries.filter { ($0.color[channel] <= box.mean[channel]) == isLow },
            smallestSpread: smallestSpread))
      }
    }
    return boxes.map {
      $0.mean.rounded(.toNearestOrEven).clamped(lowerBound: .zero, upperBound: RGB(repeating: 255))
    }
  }
}

private struct Histogram {
  struct Entry {
    let color: Palette.RGB
    let weight: Float
  }

  /// By the upper seven bits of each channel: the sum of the colours, and in the last lane their number.
  private var bins: [UInt32: SIMD4<Double>] = [:]

  mutating func add(_ damage: Damage, of bitmap: Bitmap) {
    let area = damage.bands.reduce(0) { $0 + $1.width * $1.height }
    let step = min(1 + area / 60_000, Damage.bandHeight)
    for band in damage.bands {
      for y in stride(from: band.minY, to: band.maxY, by: step) {
        let row = bitmap.pixels(x: band.minX, y: y)
        var start = 0
        for x in 1...band.width where x == band.width || row[x] != row[start] {
          add(row[start], count: (x - start) * step)
          start = x
        }
      }
    }
  }

  private mutating func add(_ pixel: UInt32, count: Int) {
    guard pixel >> 24 >= 128 else { return }
    let color = Palette.straight(pixel)
    let key = UInt32(color.x) >> 1 | (UInt32(color.y) >> 1) << 8 | (UInt32(color.z) >> 1) << 16
    bins[key, default: .zero] +=
      SIMD4(Double(color.x), Double(color.y), Double(color.z), 1) * Double(count)
  }

  /// Weighted by the root of the count, so that a large background does not take all colours from small text.
  var entries: [Entry] {
    bins.sorted { $0.key < $1.key }.map { _, sum in
      Entry(
        color: Palette.RGB(SIMD4(sum.x, sum.y, sum.z, 0) / sum.w), weight: Float(sum.w.squareRoot())
      )
    }
  }
}
