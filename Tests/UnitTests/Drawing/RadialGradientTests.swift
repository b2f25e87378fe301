import Raster
import Testing

@testable import TestSupport

/// The radii are worked out from "Radial Gradients" in CSS Images 3, for a box of 200 x 100.
@Suite struct RadialGradientTests {
  typealias Size = Gradient.Radial.Size

  /// A size, and the radii that it should have.
  struct Shape {
    let size: Size
    var isCircle = false
    let radii: SIMD2<Double>

    static func circle(_ size: Size, _ radius: Double) -> Shape {
      Shape(size: size, isCircle: true, radii: SIMD2(repeating: radius))
    }

    static func ellipse(_ size: Size, _ x: Double, _ y: Double) -> Shape {
      Shape(size: size, radii: SIMD2(x, y))
    }
  }

  static let box = PixelRect(minX: 10, minY: 20, maxX: 210, maxY: 120)
  static let root2 = 2.0.squareRoot()

  /// The sides are 40 and 160 away across, and 30 and 70 down.
  @Test(arguments: [
    Shape.circle(.closestSide, 30),
    .circle(.farthestSide, 160),
    .circle(.closestCorner, 50),
    .circle(.farthestCorner, 30500.0.squareRoot()),
    .circle(.radii(x: .init(pixels: 45), y: .init(pixels: 45)), 45),
    .ellipse(.closestSide, 40, 30),
    .ellipse(.farthestSide, 160, 70),
    .ellipse(.closestCorner, 40 * root2, 30 * root2),
    .ellipse(.farthestCorner, 160 * root2, 70 * root2),
    .ellipse(.radii(x: .init(fraction: 0.25), y: .init(fraction: 0.5, pixels: 10)), 50, 60),
  ])
  func aCentreInsideTheBox(shape: Shape) {
    var radial = radial(shape)
    radial.x = .init(fraction: 0.2)
    radial.y = .init(fraction: 1, pixels: -70)
    #expect(largestError(of: radial, center: SIMD2(40, 30), radii: shape.radii) <= 1)
  }

  /// The sides are 30 and 230 away across, and 40 and 140 down.
  @Test(arguments: [
    Shape.circle(.closestSide, 30),
    .circle(.farthestSide, 230),
    .circle(.closestCorner, 50),
    .circle(.farthestCorner, 72500.0.squareRoot()),
    .ellipse(.closestSide, 30, 40),
    .ellipse(.farthestSide, 230, 140),
    .ellipse(.closestCorner, 30 * root2, 40 * root2),
    .ellipse(.farthestCorner, 230 * root2, 140 * root2),
  ])
  func aCentreOutsideTheBox(shape: Shape) {
    var radial = radial(shape)
    radial.x = .init(pixels: -30)
    radial.y = .init(fraction: 1.4)
    #expect(largestError(of: radial, center: SIMD2(-30, 140), radii: shape.radii) <= 1)
  }

  @Test func theDefaultIsAnEllipseFromTheMiddleThroughTheCorners() {
    let middle = SIMD2(100.0, 50)
    #expect(largestError(of: Gradient.Radial(), center: middle, radii: middle * Self.root2) <= 1)
  }

  /// The centre lies on the left side.
  @Test(arguments: [
    Shape.circle(.closestSide, 0),
    .circle(.radii(x: .init(), y: .init()), 0),
    .ellipse(.closestSide, 0, 50),
    .ellipse(.closestCorner, 0, 50 * root2),
    .ellipse(.radii(x: .init(pixels: 80), y: .init()), 80, 0),
  ])
  func aZeroRadiusLeavesTheLastColour(shape: Shape) {
    var radial = radial(shape)
    radial.x = .init()
    #expect(largestError(of: radial, center: SIMD2(0, 50), radii: shape.radii) == 0)
  }

  private func radial(_ shape: Shape) -> Gradient.Radial {
    var radial = Gradient.Radial()
    radial.size = shape.size
    radial.isCircle = shape.isCircle
    return radial
  }

  /// In levels of 255, of which dithering may take one. White is at 200%, so that what lies past
  /// the shape is measured too.
  private func largestError(
    of radial: Gradient.Radial, center: SIMD2<Double>, radii: SIMD2<Double>
  ) -> Double {
    let box = Self.box
    let gradient = Gradient(.radial(radial), stops: [.init(.black, at: 0), .init(.white, at: 2)])
    let bitmap = Bitmap(box, format: .color)
    bitmap.fill(box, with: Paint.gradient(gradient).brush(over: box.rect, transform: .identity))

    var largest = 0.0
    for y in stride(from: 0, to: box.height, by: 3) {
      for x in stride(from: 0, to: box.width, by: 3) {
        let offset = (SIMD2(Double(x), Double(y)) + 0.5 - center) / radii
        let position = (offset * offset).sum().squareRoot()
        let expected = 255 * min(position / 2, 1)
        let red = Double(bitmap.address(x: box.minX + x, y: box.minY + y).pointee)
        largest = max(largest, abs(red - expected))
      }
    }
    return largest
  }
}
