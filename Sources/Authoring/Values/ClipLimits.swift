import Motion
import Raster
import Support

extension Limits {
  package static func check(canvas: PixelRect) throws {
    guard max(canvas.width, canvas.height) <= canvasSide else {
      throw exceeded(
        "the canvas is \(canvas.width)x\(canvas.height)", limit: "\(canvasSide.grouped) px a side")
    }
  }

  package static func check(fontSize size: Double) throws {
    guard size >= 1 else {
      throw Problem("the font size is \(size.text()) px", fix: "Use at least 1 px.")
    }
    guard size <= fontSize else {
      throw exceeded("the font size is \(size.text()) px", limit: "4,096 px")
    }
  }

  /// The number of frames in a clip, if it is within the limits.
  package static func frameCount(duration: Fraction, rate: Fraction) throws -> Int {
    let count = duration.roundedProduct(with: rate)
    guard count >= 1 else {
      throw Problem(
        "\(duration.value.text()) s is less than one frame",
        fix: "Use at least \((1 / rate.value).text()) s.")
    }
    guard count <= frames else {
      throw exceeded(
        "the clip has \(count.grouped) frames", limit: frames.grouped,
        fix: "Make it shorter, or lower --fps.")
    }
    return count
  }
}
