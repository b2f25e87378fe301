import Foundation
import Raster
import Rendering

/// A change of colours. Each letter names a new channel, and its number what is added to that:
/// 1 to 4 weigh the old red, green, blue and alpha, and 5 is a constant.
public struct ColorMatrix: Hashable, Sendable {
  /// What the new red takes from red.
  public var r1: Float = 1
  /// What the new red takes from green.
  public var r2: Float = 0
  /// What the new red takes from blue.
  public var r3: Float = 0
  /// What the new red takes from alpha.
  public var r4: Float = 0
  /// What is added to red.
  public var r5: Float = 0
  /// What the new green takes from red.
  public var g1: Float = 0
  /// What the new green takes from green.
  public var g2: Float = 1
  /// What the new green takes from blue.
  public var g3: Float = 0
  /// What the new green takes from alpha.
  public var g4: Float = 0
  /// What is added to green.
  public var g5: Float = 0
  /// What the new blue takes from red.
  public var b1: Float = 0
  /// What the new blue takes from green.
  public var b2: Float = 0
  /// What the new blue takes from blue.
  public var b3: Float = 1
  /// What the new blue takes from alpha.
  public var b4: Float = 0
  /// What is added to blue.
  public var b5: Float = 0
  /// What the new alpha takes from red.
  public var a1: Float = 0
  /// What the new alpha takes from green.
  public var a2: Float = 0
  /// What the new alpha takes from blue.
  public var a3: Float = 0
  /// What the new alpha takes from alpha.
  public var a4: Float = 1
  /// What is added to alpha.
  public var a5: Float = 0

  /// The matrix that changes nothing.
  public init() {}
}

extension Recoloring {
  /// The luminance of red, green and blue, as the W3C's Filter Effects round it.
  fileprivate static let luminance = SIMD4(0.213, 0.715, 0.072, 0)

  convenience init(scaling factors: SIMD4<Double>, adding offset: Double = 0) {
    let rows = factors.indices.map { channel in
      var row = SIMD4<Double>.zero
      row[channel] = factors[channel]
      return row
    }
    self.init(rows: rows, offsets: SIMD4(offset, offset, offset, 0))
  }

  /// Keeps the luminance, and has the colourful rest of each channel scaled and turned.
  fileprivate convenience init(chromaKept kept: Double, turned: Double = 0) {
    // The part of `feColorMatrix`'s hueRotate that goes with the sine.
    let turning = [
      SIMD4(-0.213, -0.715, 0.928, 0), SIMD4(0.143, 0.140, -0.283, 0),
      SIMD4(-0.787, 0.715, 0.072, 0),
    ]
    let rows = turning.indices.map { channel in
      var row = Self.luminance * (1 - kept) + turning[channel] * turned
      row[channel] += kept
      return row
    }
    self.init(rows: rows + [SIMD4(0, 0, 0, 1)], offsets: .zero)
  }
}

extension GraphicsContext.Filter {
  /// Turns every hue by `angle`.
  public static func hueRotation(_ angle: Angle) -> Self {
    recoloring(Recoloring(chromaKept: cos(angle.radians), turned: sin(angle.radians)))
  }

  /// Multiplies the saturation: 0 gives grey.
  public static func saturation(_ amount: Double) -> Self {
    recoloring(Recoloring(chromaKept: amount))
  }

  /// Takes the colour out: all of it at 1.
  public static func grayscale(_ amount: Double) -> Self { saturation(1 - amount) }

  /// Adds `amount` to red, green and blue.
  public static func brightness(_ amount: Double) -> Self {
    recoloring(Recoloring(scaling: .one, adding: amount))
  }

  /// Multiplies each channel's distance from middle grey.
  public static func contrast(_ amount: Double) -> Self {
    recoloring(Recoloring(scaling: SIMD4(amount, amount, amount, 1), adding: (1 - amount) / 2))
  }

  /// Turns colours into their opposites: wholly at 1.
  public static func colorInvert(_ amount: Double = 1) -> Self { contrast(1 - 2 * amount) }

  /// Multiplies each channel by that of `color`.
  public static func colorMultiply(_ color: Color) -> Self {
    recoloring(Recoloring(scaling: SIMD4(color.red, color.green, color.blue, color.alpha)))
  }

  /// Any linear change of colours.
  public static func colorMatrix(_ matrix: ColorMatrix) -> Self {
    let rows = [
      SIMD4(matrix.r1, matrix.r2, matrix.r3, matrix.r4),
      SIMD4(matrix.g1, matrix.g2, matrix.g3, matrix.g4),
      SIMD4(matrix.b1, matrix.b2, matrix.b3, matrix.b4),
      SIMD4(matrix.a1, matrix.a2, matrix.a3, matrix.a4),
    ]
    let offsets = SIMD4(matrix.r5, matrix.g5, matrix.b5, matrix.a5)
    return recoloring(
      Recoloring(rows: rows.map { SIMD4<Double>($0) }, offsets: SIMD4<Double>(offsets)))
  }
}

extension GraphicsContext.Filter {
  /// Paints in `color` where the drawing's opacity lies from `min` to `max`, and clears the rest. Over
  /// a blur, shapes that come near each other flow together.
  public static func alphaThreshold(min: Double, max: Double = 1, color: Color = .black) -> Self {
    let low = min.isNaN ? 0 : min
    return shader(.threshold(low...(max >= low ? max : low), color: color))
  }
}
