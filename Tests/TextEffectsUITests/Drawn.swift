import Testing
import TextEffectsUI

/// A renderer that draws with a closure.
struct Sketch: TextRenderer {
  let body: @Sendable (Text.Layout, inout GraphicsContext) -> Void

  func draw(layout: Text.Layout, in context: inout GraphicsContext) { body(layout, &context) }
}

/// A small clear clip.
func clip(_ text: Text = Text("H")) -> Clip {
  var clip = Clip(text.font("Inter"), width: 200, height: 100, duration: 1)
  clip.background = .clear
  clip.framesPerSecond = 4
  clip.fontSize = 40
  return clip
}

/// The pixels of one frame.
struct Drawn {
  let bytes: [UInt8]
  let width: Int

  init(_ clip: Clip, frame: Int = 0) throws {
    let frames = try clip.frames()
    bytes = try frames.pixels(ofFrame: frame)
    width = frames.width
  }

  /// What `body` draws, with the origin at the top left of the canvas.
  init(over background: Color = .clear, _ body: @escaping @Sendable (inout GraphicsContext) -> Void)
    throws
  {
    var canvas = clip()
    canvas.background = background
    try self.init(
      canvas.textRenderer(
        Sketch { _, context in
          let corner = context.clipBoundingRect.origin
          context.translateBy(x: corner.x, y: corner.y)
          body(&context)
        }))
  }

  func pixel(_ x: Int, _ y: Int) -> [Double] {
    bytes[(4 * (y * width + x))...].prefix(4).map { Double($0) }
  }

  private var alphas: [Double] {
    stride(from: 3, to: bytes.count, by: 4).map { Double(bytes[$0]) / 255 }
  }

  /// In pixels.
  var area: Double { alphas.reduce(0, +) }

  /// The centre of the ink.
  var center: CGPoint {
    var sum = SIMD2<Double>.zero
    for (index, alpha) in alphas.enumerated() {
      sum += SIMD2(Double(index % width) + 0.5, Double(index / width) + 0.5) * alpha
    }
    return CGPoint(x: sum.x / area, y: sum.y / area)
  }

  /// Of the most opaque pixel.
  var strongest: [Double] {
    let index = alphas.enumerated().max { $0.element < $1.element }?.offset ?? 0
    return pixel(index % width, index / width)
  }
}

func expect(
  _ values: [Double], near wanted: [Double], within tolerance: Double,
  sourceLocation: SourceLocation = #_sourceLocation
) {
  let isNear = zip(values, wanted).allSatisfy { abs($0 - $1) <= tolerance }
  #expect(
    isNear && values.count == wanted.count, "\(values) is not \(wanted)",
    sourceLocation: sourceLocation)
}
