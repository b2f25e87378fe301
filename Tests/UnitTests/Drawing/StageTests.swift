import CKernels
import Glibc
import Motion
import Support
import Testing

@testable import Raster
@testable import TestSupport

/// What the stages compute, against plain formulas in doubles, on areas of several runs.
@Suite struct StageTests {
  static let area = PixelRect(minX: -7, minY: 3, maxX: 290, maxY: 42)
  static let maps: [Transform] = [
    .translation(x: 40, y: -9) * .rotation(.degrees(10)) * .scale(x: 3.1, y: 1.3),
    .translation(x: 140, y: -20) * .rotation(.degrees(100)),
    .translation(x: 99, y: 2) * .rotation(.degrees(-7)) * .scale(x: 0.6, y: 0.6),
    .translation(x: 200, y: 0) * .scale(x: -1.4, y: 0.9),
    .translation(x: 20, y: 4) * .flip(aboutY: .degrees(30), distance: 300) * .scale(x: 2, y: 1),
  ]

  func worstError(of bitmap: Bitmap, from exact: (Point) -> SIMD4<Double>) -> Double {
    var worst = 0.0
    for y in bitmap.bounds.rows {
      for x in bitmap.bounds.columns {
        let wanted = exact(Point(centerOfPixelX: x, y: y))
        for channel in 0..<bitmap.format.rawValue {
          worst = max(worst, abs(Double(bitmap.address(x: x, y: y)[channel]) - wanted[channel]))
        }
      }
    }
    return worst
  }

  func gradient(isRadial: Bool) -> Gradient {
    let stops = [
      Gradient.Stop(Color(red: 1, green: 0.2, blue: 0), at: 4),
      Gradient.Stop(Color(red: 0, green: 0.5, blue: 1, opacity: 0.3), at: 20.03),
      Gradient.Stop(.white, at: 20.03),
      Gradient.Stop(.clear, at: 31),
      Gradient.Stop(.black, at: 70),
    ]
    return Gradient(isRadial ? .radial(Gradient.Radial()) : .linear(.degrees(90)), stops: stops)
  }

  @Test(arguments: maps, [false, true])
  func aGradientIsItsStopsMixed(toCanvas: Transform, isRadial: Bool) throws {
    let gradient = gradient(isRadial: isRadial)
    let fromCanvas = try #require(toCanvas.inverse)
    let bitmap = Bitmap(Self.area, format: .color)
    bitmap.fill(Self.area, with: .gradient(GradientBrush(gradient, fromCanvas: fromCanvas)))

    let worst = worstError(of: bitmap) { center in
      let point = fromCanvas.apply(to: center)
      let position = (isRadial ? point.distance(to: .zero) : point.x).clamped(to: 4...69.99999)
      let next = gradient.stops.firstIndex { $0.position > position } ?? 0
      let low = gradient.stops[next - 1]
      let high = gradient.stops[next]
      let share = (position - low.position) / (high.position - low.position)
      return 255 * (low.color.premultiplied * (1 - share) + high.color.premultiplied * share)
    }
    // The thresholds lie from an eighth to seven eighths.
    #expect(worst < 7.0 / 8 + 0.01)
  }

  @Test(arguments: maps) func aPixelDoesNotDependOnWhereItsRunStarts(map: Transform) throws {
    let fromCanvas = try #require(map.inverse)
    let brush = Brush.gradient(GradientBrush(gradient(isRadial: true), fromCanvas: fromCanvas))
    let warp = try #require(Warp(noise(), by: map))
    let part = PixelRect(minX: 100, minY: 8, maxX: 171, maxY: 41)
    for paint in [
      { (one: Bitmap) in one.fill(one.bounds, with: brush) }, { warp.draw(bleed: 0, into: $0) },
    ] {
      let whole = Bitmap(Self.area, format: .color)
      let alone = Bitmap(part, format: .color)
      let cut = Bitmap(part, format: .color)
      paint(whole)
      paint(alone)
      cut.copy(part, from: whole)
      #expect(memcmp(alone.bytes, cut.bytes, cut.byteCount) == 0)
    }
  }

  func noise() -> Bitmap {
    let bitmap = Bitmap(PixelRect(maxX: 70, maxY: 45), format: .color)
    bitmap.bytes.update(from: randomPixels(70 * 45, seed: 5), count: bitmap.byteCount)
    return bitmap
  }

  func catmullRom(_ distance: Double) -> Double {
    let x = abs(distance)
    if x >= 2 { return 0 }
    return x < 1 ? 1.5 * pow(x, 3) - 2.5 * x * x + 1 : -0.5 * pow(x, 3) + 2.5 * x * x - 4 * x + 2
  }

  @Test(arguments: maps) func aWarpedPictureIsItsCubicFilter(toCanvas: Transform) throws {
    let source = noise()
    let toSource = try #require(toCanvas.inverse)
    let bitmap = Bitmap(Self.area, format: .color)
    try #require(Warp(source, by: toCanvas)).draw(bleed: 0, into: bitmap)

    let spread = (1 / toCanvas.meanScale).clamped(to: 1...2)
    let worst = worstError(of: bitmap) { center in
      let point = toSource.apply(to: center)
      let across = min(point.x, 70 - point.x) * hypot(toCanvas.a, toCanvas.b) + 0.5
      let down = min(point.y, 45 - point.y) * hypot(toCanvas.c, toCanvas.d) + 0.5
      guard across > 0, down > 0 else { return .zero }
      let x = (point.x - 0.5).clamped(to: 0...69)
      let y = (point.y - 0.5).clamped(to: 0...44)
      var sum = SIMD4<Double>.zero
      var total = 0.0
      for row in Int(y) - 3...Int(y) + 4 {
        for column in Int(x) - 3...Int(x) + 4 {
          let weight =
            catmullRom((Double(column) - x) / spread) * catmullRom((Double(row) - y) / spread)
          let pixel = source.pixels(x: min(max(column, 0), 69), y: min(max(row, 0), 44)).pointee
          sum += SIMD4<Double>(unpackPixel(pixel)) * weight
          total += weight
        }
      }
      let alpha = (sum.w / total).clamped(to: 0...255)
      let held = (sum / total).clamped(lowerBound: .zero, upperBound: SIMD4(repeating: alpha))
      return held * min(across, 1) * min(down, 1)
    }
    // Noise rises by up to 380 levels in a pixel, and a point moves by up to 1/256 of one each way.
    #expect(worst < 3.5)
  }

  @Test(arguments: maps) func aSoftEdgeIsASmoothstep(toCanvas: Transform) throws {
    let fromCanvas = try #require((toCanvas * .scale(x: 30, y: 1)).inverse)
    let worst = worstError(of: .ramp(Self.area, fromCanvas: fromCanvas)) { center in
      let share = fromCanvas.apply(to: center).x.clamped(to: 0...1)
      return SIMD4(repeating: 255 * share * share * (3 - 2 * share))
    }
    #expect(worst < 0.51)
  }

  @Test(arguments: [1, 7, 8, 9, 67]) func weightingIsARoundedProduct(count: Int) {
    let source = randomPixels(count, seed: 1)
    let below = randomPixels(count, seed: 2)
    let coverage = Array(randomPixels(count, seed: 3).prefix(count))
    func product(_ value: UInt8, _ factor: UInt8) -> Int { (Int(value) * Int(factor) + 127) / 255 }

    var scaled = source
    var added = below
    var premultiplied = source
    tfx_scale_pixels(&scaled, coverage, count)
    tfx_add_pixels(&added, source, coverage, count)
    tfx_premultiply(&premultiplied, count)
    for index in source.indices {
      let weighted = product(source[index], coverage[index / 4])
      #expect(Int(scaled[index]) == weighted)
      #expect(Int(added[index]) == min(Int(below[index]) + weighted, 255))
      let factor = index % 4 == 3 ? 255 : source[index | 3]
      #expect(Int(premultiplied[index]) == product(source[index], factor))
    }
  }

  @Test func aBlurHasNoSeamsBetweenItsTiles() {
    let source = Bitmap(PixelRect(maxX: 420, maxY: 12), format: .color)
    source.bytes.update(from: randomPixels(420 * 12, seed: 4), count: source.byteCount)
    let part = PixelRect(minX: 150, minY: 0, maxX: 400, maxY: 12)
    for sigma in [1.5, 5] {
      let cut = Bitmap(part, format: .color)
      cut.copy(part, from: Blur(sigma: sigma).apply(to: source, area: source.bounds))
      let alone = Blur(sigma: sigma).apply(to: source, area: part)
      #expect(memcmp(alone.bytes, cut.bytes, cut.byteCount) == 0)
    }
  }
}
