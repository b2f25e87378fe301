import Raster

/// How much there is of each colour in some frames.
struct Histogram {
  /// Of a larger area, only some rows are read.
  private static let pixelsToRead = 60_000

  /// By the upper seven bits of each channel: the sum of the colours, and in the last lane their
  /// number.
  private var bins: [UInt32: SIMD4<Double>] = [:]

  mutating func add(_ damage: Damage, of bitmap: Bitmap) {
    let area = damage.bands.reduce(0) { sum, band in sum + band.width * band.height }
    let rowStep = min(1 + area / Self.pixelsToRead, Damage.bandHeight)
    for band in damage.bands {
      for y in stride(from: band.minY, to: band.maxY, by: rowStep) {
        let row = bitmap.pixels(x: band.minX, y: y)
        // A run of equal pixels is added at once.
        var runStart = 0
        for x in 1...band.width where x == band.width || row[x] != row[runStart] {
          add(row[runStart], count: (x - runStart) * rowStep)
          runStart = x
        }
      }
    }
  }

  private mutating func add(_ pixel: UInt32, count: Int) {
    guard Palette.shows(pixel) else { return }
    let color = Palette.straight(pixel)
    let red = UInt32(color.x) >> 1
    let green = UInt32(color.y) >> 1
    let blue = UInt32(color.z) >> 1
    let sample = SIMD4(Double(color.x), Double(color.y), Double(color.z), 1)
    bins[red | green << 8 | blue << 16, default: .zero] += sample * Double(count)
  }

  /// Puts the colours in a box, and splits the box with the most error again and again. A box
  /// stays whole if no channel's standard deviation is above `smallestSpread`.
  func representativeColors(atMost limit: Int, smallestSpread: Float) -> [Palette.RGB] {
    guard !bins.isEmpty else { return [] }
    var boxes = [ColorBox(weightedColors, smallestSpread: smallestSpread)]
    while boxes.count < limit {
      let worst = boxes.indices.max { boxes[$0].error < boxes[$1].error }
      guard let worst, boxes[worst].error > 0 else { break }
      let halves = boxes.remove(at: worst).halves()
      boxes += halves
    }
    return boxes.map(\.roundedMean)
  }

  private var weightedColors: [WeightedColor] {
    let sums = bins.sorted { $0.key < $1.key }.map(\.value)
    return sums.map { sum in
      let count = sum.w
      let mean = SIMD4(sum.x, sum.y, sum.z, 0) / count
      // By the root, so that a large background does not take all colours from small text.
      return WeightedColor(color: Palette.RGB(mean), weight: Float(count.squareRoot()))
    }
  }
}

/// The mean of a bin, and how much it counts.
private struct WeightedColor {
  let color: Palette.RGB
  let weight: Float
}

/// Colours that one entry of the palette stands for.
private struct ColorBox {
  private let members: [WeightedColor]
  private let smallestSpread: Float
  private let mean: Palette.RGB
  private let variance: Palette.RGB
  /// What is lost by showing all members as their mean, or 0 if that is too little to mend.
  let error: Float

  init(_ members: [WeightedColor], smallestSpread: Float) {
    self.members = members
    self.smallestSpread = smallestSpread

    var weight: Float = 0
    var sum = Palette.RGB.zero
    for member in members {
      weight += member.weight
      sum += member.color * member.weight
    }
    mean = sum / weight

    var sumOfSquares = Palette.RGB.zero
    for member in members {
      let deviation = member.color - mean
      sumOfSquares += deviation * deviation * member.weight
    }
    variance = sumOfSquares / weight

    let isSpread = variance.max() > smallestSpread * smallestSpread
    error = isSpread ? variance.sum() * weight : 0
  }

  var roundedMean: Palette.RGB {
    let rounded = mean.rounded(.toNearestOrEven)
    return rounded.clamped(lowerBound: .zero, upperBound: Palette.RGB(repeating: 255))
  }

  /// Splits the box at the mean of its widest channel.
  func halves() -> [ColorBox] {
    let channel = (0..<3).max { variance[$0] < variance[$1] } ?? 0
    let low = members.filter { $0.color[channel] <= mean[channel] }
    let high = members.filter { $0.color[channel] > mean[channel] }
    return [low, high].map { ColorBox($0, smallestSpread: smallestSpread) }
  }
}
