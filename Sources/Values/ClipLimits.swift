import Motion
import Raster
import Support

/// The limits of a clip's size, rate and length.
extension Limits {
  package static func check(canvas: PixelRect) throws {
    let fact = "the canvas is \(canvas.width)x\(canvas.height)"
    guard !canvas.isEmpty else { throw Problem(fact, fix: "Use a width and a height above 0.") }
    guard max(canvas.width, canvas.height) <= canvasSide else {
      throw exceeded(fact, limit: "\(canvasSide.grouped) px a side")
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

  package static func check(blurRadius radius: Double) throws {
    guard radius <= blur else {
      throw exceeded("the radius is \(radius.text()) px", limit: "1,000 px")
    }
  }

  package static func check(frameRate rate: Fraction, written: String) throws {
    guard rate.value >= 0.01, rate.denominator <= 1_000_000 else { throw notAFrameRate(written) }
    guard rate <= Fraction(frameRate) else {
      throw exceeded("the frame rate is \(rate.value.text())", limit: "\(frameRate)")
    }
  }

  static func notAFrameRate(_ text: String) -> Problem {
    .wrong(text, is: "a frame rate", fix: "Write one from 0.01, such as 30, 29.97 or 30000/1001.")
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
      let excess = exceeded("the clip has \(count.grouped) frames", limit: frames.grouped)
      throw Problem(excess.cause, remedy: .useFewerFrames)
    }
    return count
  }
}
