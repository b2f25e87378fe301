import Testing
import TextEffectsUI

/// Shapes, strokes, filters, layers and blends. Colours are from the W3C's formulas.
@Suite struct DrawingTests {
  static let box = CGRect(x: 20, y: 20, width: 80, height: 40)
  static let orange = Color(red: 1, green: 0.4, blue: 0.2)

  func area(of shape: some Shape) throws -> Double {
    try Drawn { $0.fill(shape.path(in: Self.box), with: .color(.red)) }.area
  }

  @Test func shapesHaveTheirAreas() throws {
    let areas = try [
      area(of: Rectangle()), area(of: RoundedRectangle(cornerRadius: 10)), area(of: Capsule()),
      area(of: Circle()), area(of: Ellipse()),
    ]
    let quarterTurn = Double.pi * 400
    expect(
      areas,
      near: [3200, 3200 - (4 - .pi) * 100, 1600 + quarterTurn, quarterTurn, 2 * quarterTurn],
      within: 12)
  }

  @Test func aThresholdOverABlurLeavesAHardDisc() throws {
    let drawn = try Drawn { context in
      context.addFilter(.alphaThreshold(min: 0.5, color: .red))
      context.addFilter(.blur(radius: 5))
      context.drawLayer { layer in
        let disc = Circle().path(in: CGRect(x: 20, y: 20, width: 60, height: 60))
        layer.fill(disc, with: .color(.blue))
      }
    }
    // A Gaussian moves the half level of a circle inwards by σ²/2r.
    expect([drawn.area], near: [.pi * pow(30 - 25.0 / 60, 2)], within: 15)
  }

  @Test func aConicGradientStartsOnTheRight() throws {
    let quarter = Gradient(stops: [
      .init(color: .red, location: 0.25), .init(color: .clear, location: 0.25),
    ])
    let drawn = try Drawn {
      $0.fill(Path(Self.box), with: .conicGradient(quarter, center: CGPoint(x: 30, y: 30)))
    }
    expect([drawn.area], near: [70 * 30], within: 5)
  }

  @Test func strokesHaveTheirCapsJoinsAndDashes() throws {
    func area(_ path: Path, _ style: StrokeStyle) throws -> Double {
      try Drawn { $0.stroke(path, with: .foreground, style: style) }.area
    }
    let line = Path { $0.addLines([CGPoint(x: 20, y: 50), CGPoint(x: 120, y: 50)]) }
    let frame = Path(Self.box)
    let ring = Path {
      $0.addArc(
        center: CGPoint(x: 50, y: 50), radius: 30, startAngle: .zero, endAngle: .degrees(90),
        clockwise: true)
    }
    let areas = try [
      area(line, StrokeStyle(lineWidth: 10)),
      area(line, StrokeStyle(lineWidth: 10, lineCap: .square)),
      area(line, StrokeStyle(lineWidth: 10, lineCap: .round)),
      area(line, StrokeStyle(lineWidth: 10, dash: [15, 25], dashPhase: 5)),
      area(line.trimmedPath(from: 0.2, to: 0.5), StrokeStyle(lineWidth: 10)),
      area(frame, StrokeStyle(lineWidth: 10)),
      area(frame, StrokeStyle(lineWidth: 10, lineJoin: .bevel)),
      area(frame, StrokeStyle(lineWidth: 10, lineJoin: .round)),
      area(ring, StrokeStyle(lineWidth: 4)),
    ]
    let disc = Double.pi * 25
    expect(
      areas, near: [1000, 1100, 1000 + disc, 400, 300, 2400, 2350, 2300 + disc, 180 * .pi],
      within: 5)
  }

  func filtered(_ filters: GraphicsContext.Filter...) throws -> [Double] {
    try Drawn { context in
      for filter in filters { context.addFilter(filter) }
      context.fill(Path(Self.box), with: .color(Self.orange))
    }.pixel(50, 40)
  }

  @Test func filtersChangeColours() throws {
    let gray = 255 * (0.213 + 0.715 * 0.4 + 0.072 * 0.2)
    expect(try filtered(.saturation(0)), near: [gray, gray, gray, 255], within: 1)
    // Half a turn mirrors each channel in the luminance.
    expect(
      try filtered(.hueRotation(.degrees(180))),
      near: [2 * gray - 255, 2 * gray - 102, 2 * gray - 51, 255], within: 1)
    expect(try filtered(.brightness(-0.2)), near: [204, 51, 0, 255], within: 1)
    expect(try filtered(.colorInvert()), near: [0, 153, 204, 255], within: 1)
    // The filter that is added last works first.
    expect(
      try filtered(.brightness(0.2), .colorMultiply(Color(white: 0.5))),
      near: [178.5, 102, 76.5, 255], within: 1)
  }

  @Test func filtersReachLettersAndEmoji() throws {
    let darken = Sketch { layout, context in
      context.addFilter(.colorMultiply(Color(red: 1, green: 0, blue: 0)))
      context.draw(layout[0])
    }
    #expect(try Drawn(clip().textRenderer(darken)).strongest == [255, 0, 0, 255])
    let emoji = try Drawn(clip(Text("😀")).textRenderer(darken)).strongest
    #expect(emoji[0] > 100 && emoji[1] == 0 && emoji[2] == 0)
  }

  @Test func aLayerFadesAsOne() throws {
    let drawn = try Drawn { context in
      context.opacity = 0.5
      context.drawLayer { layer in
        layer.fill(Path(Self.box), with: .color(.black))
        layer.fill(Path(Self.box.offsetBy(dx: 20, dy: 0)), with: .color(.white))
      }
    }
    expect(drawn.pixel(50, 40), near: [255, 255, 255, 127.5], within: 1)
  }

  @Test func layersClip() throws {
    func area(_ options: GraphicsContext.ClipOptions, byLayer: Bool) throws -> Double {
      try Drawn { context in
        let window = Path(CGRect(x: 0, y: 0, width: 40, height: 100))
        if byLayer {
          context.clipToLayer(options: options) { $0.fill(window, with: .color(.black)) }
        } else {
          context.clip(to: window, options: options)
        }
        context.fill(Path(Self.box), with: .color(.white))
      }.area
    }
    for byLayer in [true, false] {
      expect(
        try [area([], byLayer: byLayer), area(.inverse, byLayer: byLayer)], near: [800, 2400],
        within: 1)
    }
  }

  func blended(_ mode: GraphicsContext.BlendMode, over background: Color = .clear) throws -> Drawn {
    try Drawn(over: background) { context in
      context.fill(Path(Self.box), with: .color(Color(white: 0.4)))
      context.blendMode = mode
      context.fill(Path(Self.box.offsetBy(dx: 60, dy: 0)), with: .color(Self.orange))
    }
  }

  @Test func blendModesFollowTheStandard() throws {
    let luminosity = 0.3 + 0.59 * 0.4 + 0.11 * 0.2
    let wanted: [GraphicsContext.BlendMode: [Double]] = [
      .multiply: [0.4, 0.16, 0.08], .exclusion: [0.6, 0.48, 0.44], .hardLight: [1, 0.32, 0.16],
      .colorDodge: [1, 2.0 / 3, 0.5], .colorBurn: [0.4, 0, 0], .plusDarker: [0.4, 0, 0],
      .softLight: [sqrt(0.4), 0.352, 0.256],
      .luminosity: [luminosity, luminosity, luminosity],
      .color: [1.4 - luminosity, 0.8 - luminosity, 0.6 - luminosity], .hue: [0.4, 0.4, 0.4],
      .destinationOver: [0.4, 0.4, 0.4], .sourceAtop: [1, 0.4, 0.2],
    ]
    for (mode, color) in wanted {
      expect(try blended(mode).pixel(90, 40), near: color.map { $0 * 255 } + [255], within: 1.5)
    }
    let areas = try [.sourceAtop, .destinationOut, .xor, .destinationOver].map {
      try blended($0).area
    }
    expect(areas, near: [3200, 2400, 4800, 5600], within: 1)
  }

  @Test func erasingSparesTheBackground() throws {
    #expect(
      try blended(.destinationOut, over: Color(hex: 0x0000FF)).pixel(90, 40) == [0, 0, 255, 255])
  }

  @Test func aVectorFormatRefusesWhatItLacks() {
    let erasing = Sketch { layout, context in
      context.blendMode = .destinationOut
      context.draw(layout[0])
    }
    let path = NSTemporaryDirectory() + "/\(UUID()).svg"
    let error = #expect(throws: (any Error).self) {
      try clip().textRenderer(erasing).write(to: path)
    }
    #expect("\(String(describing: error))".contains("blend mode"))
    #expect(!FileManager.default.fileExists(atPath: path))
  }

  @Test func gradientsLieBetweenTheirPoints() throws {
    let ramp = Gradient(colors: [.black, .white])
    let linear = try Drawn {
      let shading = GraphicsContext.Shading.linearGradient(
        ramp, startPoint: CGPoint(x: 40, y: 0), endPoint: CGPoint(x: 80, y: 0))
      $0.fill(Path(Self.box), with: shading)
    }
    expect(
      [30, 49, 90].map { linear.pixel($0, 40)[0] }, near: [0, 255 * 9.5 / 40, 255], within: 1)
    let radial = try Drawn {
      let center = CGPoint(x: 20.5, y: 40.5)
      $0.fill(
        Path(Self.box), with: .radialGradient(ramp, center: center, startRadius: 20, endRadius: 60))
    }
    expect([30, 50, 90].map { radial.pixel($0, 40)[0] }, near: [0, 255 / 4, 255], within: 1)
  }

  @Test func aColourIsMadeFromItsHue() throws {
    func pixel(_ color: Color) throws -> [Double] { try Drawn(over: color) { _ in }.pixel(0, 0) }
    #expect(try pixel(Color(hue: 0.5, saturation: 1, brightness: 1)) == [0, 255, 255, 255])
    #expect(try pixel(Color(hue: 1, saturation: 0.5, brightness: 0.8)) == [204, 102, 102, 255])
  }
}
