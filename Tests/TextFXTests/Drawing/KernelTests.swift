import CKernels
import Glibc
import Motion
import Raster
import Testing

/// Each fast kernel against its formula, at lengths that reach both the vector loop and its tail.
@Suite struct KernelTests {
  func randomPixels(_ count: Int, seed: UInt64, opaque: Bool = false) -> [UInt8] {
    var random = SeededGenerator(seed: seed, frame: 0)
    return (0..<count).flatMap { _ in
      let alpha = opaque ? 255 : UInt8.random(in: 0...255, using: &random)
      return (0..<3).map { _ in UInt8.random(in: 0...alpha, using: &random) } + [alpha]
    }
  }

  @Test(arguments: [1, 3, 4, 7, 8, 9, 16, 67]) func blendingIsSourceOver(count: Int) {
    let (below, source) = (randomPixels(count, seed: 1), randomPixels(count, seed: 2))
    let coverage = Array(randomPixels(count, seed: 3).prefix(count))
    var (byPixels, byColor) = (below, below)
    tfx_blend_pixels(&byPixels, source, coverage, count)
    tfx_blend_color(
      &byColor, 0, coverage, 0, count, 1, source.withUnsafeBytes { $0.load(as: UInt32.self) })
    func over(_ index: Int, ink: Int) -> UInt8 {
      func scaled(_ byte: UInt8) -> Double {
        (Double(byte) * Double(coverage[index / 4]) / 255).rounded()
      }
      return UInt8(
        scaled(source[ink])
          + (Double(below[index]) * (255 - scaled(source[ink | 3])) / 255).rounded())
    }
    #expect(byPixels == below.indices.map { over($0, ink: $0) })
    #expect(byColor == below.indices.map { over($0, ink: $0 % 4) })
  }

  @Test(arguments: [1, 7, 67]) func packingKeepsEveryChannel(count: Int) {
    let pixels = randomPixels(count, seed: 4)
    var (rgb, straight) = ([UInt8](repeating: 0, count: count * 3), pixels)
    tfx_drop_alpha(&rgb, pixels, count)
    tfx_unpremultiply(&straight, pixels, count)
    #expect(rgb == pixels.indices.filter { $0 % 4 != 3 }.map { pixels[$0] })
    for index in pixels.indices where index % 4 != 3 && pixels[index | 3] > 0 {
      expect(
        Double(straight[index]), near: Double(pixels[index]) * 255 / Double(pixels[index | 3]),
        within: 0.501)
    }
  }

  @Test(arguments: [2, 70]) func yuvIsBT709(count: Int) {
    let bytes = randomPixels(count * 2, seed: 5, opaque: true)
    let words = bytes.withUnsafeBytes { Array($0.bindMemory(to: UInt32.self)) }
    var planes = [[UInt8]](repeating: [UInt8](repeating: 0, count: count), count: 4)
    var (upper, lower, blue, red) = (planes[0], planes[1], planes[2], planes[3])
    tfx_to_yuv420(words, Array(words[count...]), count, &upper, &lower, &blue, &red)
    planes = [upper + lower]
    func rgb(_ index: Int) -> SIMD3<Double> {
      SIMD3(bytes[index * 4..<index * 4 + 3].map { Double($0) / 255 })
    }
    func luma(_ color: SIMD3<Double>) -> Double { (color * SIMD3(0.2126, 0.7152, 0.0722)).sum() }
    for index in 0..<count * 2 {
      expect(Double(planes[0][index]), near: 16 + 219 * luma(rgb(index)), within: 0.51)
    }
    for index in 0..<count / 2 {
      let mean =
        [0, 1, count, count + 1].reduce(SIMD3<Double>.zero) { $0 + rgb(2 * index + $1) } / 4
      expect(Double(blue[index]), near: 128 + 224 * (mean.z - luma(mean)) / 1.8556, within: 0.51)
      expect(Double(red[index]), near: 128 + 224 * (mean.x - luma(mean)) / 1.5748, within: 0.51)
    }
  }

  /// A blurred rectangle is the product of two differences of error functions.
  @Test(arguments: [1.0, 2.5, 3.9, 4.0, 7.3, 16, 40]) func blurIsGaussian(sigma: Double) {
    let square = Bitmap(PixelRect(minX: -13, minY: 5, maxX: 48, maxY: 36), format: .coverage)
    square.bytes.update(repeating: 255, count: square.byteCount)
    let blurred = Blur(sigma: sigma).apply(
      to: square, area: square.bounds.expanded(by: Blur.reach(sigma: sigma)))
    func profile(_ at: Int, _ low: Double, _ high: Double) -> Double {
      (erf((Double(at) + 0.5 - low) / sigma / 2.0.squareRoot())
        - erf((Double(at) + 0.5 - high) / sigma / 2.0.squareRoot())) / 2
    }
    var worst = 0.0
    for y in blurred.bounds.rows {
      for x in blurred.bounds.minX..<blurred.bounds.maxX {
        worst = max(
          worst,
          abs(
            Double(blurred.address(x: x, y: y).pointee) - 255 * profile(x, -13, 48)
              * profile(y, 5, 36)))
      }
    }
    #expect(worst < 5, "of 255")
  }

  @Test(arguments: [1, 15, 67]) func filteringMatchesPlainLoops(count: Int) {
    let (left, right) = (randomPixels(count, seed: 6), randomPixels(count, seed: 7))
    var (difference, sum) = (left, left)
    tfx_subtract(&difference, left, right, left.count)
    tfx_add_saturating(&sum, right, left.count)
    #expect(
      difference == zip(left, right).map(&-)
        && sum == zip(left, right).map { UInt8(clamping: Int($0) + Int($1)) })

    let (values, weights): ([Float], [Float]) = (
      left.map(Float.init) + [0, 0, 0, 0], [0.25, 0.5, 0.125]
    )
    var smoothed = [Float](repeating: 0, count: left.count)
    tfx_convolve(&smoothed, values, left.count, 2, weights, 3)
    #expect(
      smoothed
        == left.indices.map { at in (0..<3).reduce(0) { $0 + values[at + 2 * $1] * weights[$1] } })
  }

  @Test(arguments: [2, 70]) func yuvWithAlphaHasTheStraightColour(count: Int) {
    let bytes = randomPixels(count * 2, seed: 8)
    let words = bytes.withUnsafeBytes { Array($0.bindMemory(to: UInt32.self)) }
    let plane = [UInt8](repeating: 0, count: count * 2)
    var (luma, alpha, blue, red) = (plane, plane, plane, plane)
    tfx_to_yuva420(words, Array(words[count...]), count, &luma, &alpha, count, &blue, &red)
    func channels(_ index: Int) -> SIMD4<Double> {
      SIMD4(bytes[index * 4..<index * 4 + 4].map(Double.init))
    }
    func brightness(_ pixel: SIMD4<Double>) -> Double {
      (pixel * SIMD4(0.2126, 0.7152, 0.0722, 0)).sum() / pixel.w
    }
    #expect(alpha == words.map { UInt8($0 >> 24) })
    for index in 0..<count * 2 where alpha[index] > 0 {
      expect(Double(luma[index]), near: 16 + 219 * brightness(channels(index)), within: 1)
    }
    for index in 0..<count / 2 {
      let sum = [0, 1, count, count + 1].reduce(SIMD4<Double>.zero) {
        $0 + channels(2 * index + $1)
      }
      expect(
        Double(blue[index]), near: 128 + 224 * (sum.z / sum.w - brightness(sum)) / 1.8556, within: 1
      )
      expect(
        Double(red[index]), near: 128 + 224 * (sum.x / sum.w - brightness(sum)) / 1.5748, within: 1)
    }
  }
}
