import Motion
import Platform
import Raster
import Support
import Testing
import Values

@testable import TestSupport

/// A folder with s.json, which is a shader of these keys.
private func withShader<Result>(_ keys: String, _ body: (String) throws -> Result) throws -> Result
{
  let workspace = try Workspace()
  defer { withExtendedLifetime(workspace) {} }
  return try body(workspace.write("s.json", "{version: 1, \(keys)}"))
}

private func ground(_ keys: String, size: String = "70x40", _ flags: String = "") throws -> Rendered
{
  try withShader("kind: 'paint', \(keys)") { path in
    try Rendered("a", "--size \(size) --color transparent --background shader(\(path)) \(flags)")
  }
}

private func box(_ keys: String) throws -> Rendered {
  try Rendered(
    scene: "duration: 1, layers: [{shape: 'rectangle', box: [100, 50, 80, 40], \(keys)}]",
    version: 2)
}

@Suite struct ShaderTests {
  /// Every function, with arguments that differ from pixel to pixel.
  static let formulas = [
    "u + v - u * v / 2", "(x % 7) / 7", "mod(-x, 3.5) / 3.5", "u < v", "u <= v", "u > v", "u >= v",
    "floor(x) == 3", "floor(y) != 3", "u > 0.5 && v > 0.5", "u > 0.5 || !(v > 0.5)",
    "0.5 + sin(x * y) / 2", "0.5 + cos(x - 9 * y) / 2", "tan(u - v)", "asin(u - v)",
    "acos(u - v) / 4",
    "atan(9 * (u - v))", "0.5 + atan2(v - 0.5, u - 0.5) / 7", "abs(u - v)", "sign(u - v)",
    "ceil(4 * u) / 4", "round(5 * (u - v) + 0.001) / -5", "fract(0.31 * (x + y))", "sqrt(u * v)",
    "exp(-9 * u * v)", "log(x * y) / 8", "u ^ (3 * v)", "(u - v) ^ 3 * -1", "hypot(u, v) / 2",
    "min(u, v, 0.7)", "max(u, v, 0.2)", "clamp(u, 0.2, v + 0.3)", "lerp(u, 1, v)", "step(u, v)",
    "smoothstep(0.8, 0.2, u * v)", "u > v ? u : 0.3", "easeOutBack(u) / 2", "easeInOut(v)",
    "random(x, y)", "random(floor(x / 4), 3, y)", "0.5 + noise(x / 9, y / 9) / 2",
    "0.5 + noise(-x / 3, y, time) / 2", "0.5 + fbm(x / 9, y / 9) / 2",
    "0.5 + fbm(x / 9, -y / 9, u, 2) / 2", "cells(x / 9, y / 9, 0.3)", "time / 2 + width / 700",
  ]

  @Test(arguments: formulas) func aFormulaGivesWhatTheEvaluatorOfEffectsDoes(formula: String) throws
  {
    let image = try ground("color: 'rgb(\(formula), u, v)'", "--seed 7 --duration 2").image(at: 0.5)
    let names = ["x", "y", "u", "v", "time", "width"]
    let slots = names.indices.map { Expression(steps: [.variable($0)]) }
    let expression = try Expression(
      parsing: formula, names: Dictionary(uniqueKeysWithValues: zip(names, slots)), at: nil)
    var worst = 0.0
    for index in 0..<70 * 40 {
      let x = Double(index % 70) + 0.5
      let y = Double(index / 70) + 0.5
      // Where u equals v, a float may fall on the other side.
      if abs(x / 70 - y / 40) < 1e-6 { continue }
      let value = expression.evaluate([x, y, x / 70, y / 40, 0.5, 70], seed: Digest(7))
      let shown = Double(image.pixel(index % 70, index / 70)[0])
      worst = max(worst, abs(shown - 255 * value.clamped(to: 0...1)))
    }
    #expect(worst < 1)
  }

  @Test func coloursAreThoseOfCSS() throws {
    let expected = [
      "hsl(200 + 0 * x + u - u, 0.6, 0.4)": [41, 122, 163, 255],
      "oklch(0.628 + u - u, 0.2577, 29.23)": [255, 0, 0, 255],
      "mix('red', 'transparent', 0.5)": [128, 0, 0, 128],
      "'#804020' * 0.5 + 0.25": [128, 96, 80, 255],
      "fade('white', 0.2)": [51, 51, 51, 51],
      "luma('lime')": [182, 182, 182, 255],
    ]
    for (formula, channels) in expected {
      let pixel = try ground("color: \"\(formula)\"").image().pixel(9, 9)
      #expect(zip(pixel, channels).allSatisfy { abs($0 - $1) <= 1 }, "\(formula): \(pixel)")
    }
  }

  @Test func noFormulaGivesAStrayPixel() throws {
    let wild = "rgb(1 / (x - 0.5), sqrt(u - 0.5), exp(x * 99) - exp(y * 99), log(v - 0.5) + 2)"
    for formula in [wild, "rgb(fbm(1e30 * x, 0 / (y - y)), cells(1 / (x - x), y), tan(x * 1e30))"] {
      let pixels = try ground("color: '\(formula)'").image().pixels
      #expect(pixels.allSatisfy { $0.max() == $0.w })
    }
    let still = try box(
      "color: 'red', shader: {kind: 'distortion', x: 'sqrt(-1 - x * x)', reach: 5}")
    #expect(try still.image() == box("color: 'red'").image())
  }

  @Test func whatIsSmoothIsNearlyExact() throws {
    let formula = "rgb(0.5 + sin(5 * u + 3 * v) / 2, u, v)"
    let exact = try ground("color: '\(formula)'", size: "1100x1030").image()
    let coarse = try ground("color: 'smooth(\(formula))'", size: "1100x1030").image()
    #expect(coarse.difference(from: exact).largest <= 1)
  }

  @Test func aLoopIsFittedToTheClip() throws {
    let keys = "duration: '2s', color: 'rgb(phase, progress, period / 5)'"
    #expect(try ground(keys).tree.frameCount == 90)
    #expect(try ground("duration: '5s', color: 'phase'").tree.frameCount == 150)
    let pixel = try ground(keys, "--duration 5").image(at: 2).pixel(0, 0)
    for (shown, wanted) in zip(pixel, [0.2, 1, 1.0 / 3]) {
      expect(Double(shown), near: 255 * wanted, within: 1)
    }
  }

  @Test(arguments: ["aurora", "mesh", "grain", "grid", "rays", "waves", "metal"])
  func aBuiltInPaintMovesAndLoops(name: String) throws {
    let flags = "--size 160x90 --duration 4 --background shader(\(name))"
    let clip = try Rendered("a", flags)
    #expect(clip.tree.background.isOpaque)
    #expect(try clip.image(at: 4 - 1e-5).difference(from: clip.frame(0)).largest <= 2)
    #expect(try clip.image(at: 2).difference(from: clip.frame(0)).largest > 8)
    let still = try Rendered("a", "\(flags) --param speed=0")
    #expect(try still.image(at: 2) == still.frame(0))
  }

  @Test func aColourShaderKeepsTheLayersShape() throws {
    let plain = try Rendered("Go", "--color red").image()
    let inverted = try withShader("kind: 'color', color: 'rgb(1 - r, 1 - g, 1 - b)'") {
      try Rendered("Go", "--color cyan --shader \($0)").image()
    }
    #expect(inverted.difference(from: plain).largest <= 1)
  }

  @Test func aDistortionGoesNoFurtherThanItsReach() throws {
    let moved = try box(
      "color: 'red', shader: {kind: 'distortion', x: 'x - 50', y: 'y + 3', reach: 9}")
    #expect(try moved.image().ink().bounds == PixelRect(minX: 109, minY: 47, maxX: 189, maxY: 87))
  }

  @Test func shadersRunInOrderAndTakeParameters() throws {
    let half = "{kind: 'color', color: 'own * share', params: {share: {default: 1}}}"
    let lift = "{kind: 'color', color: 'own + 0.2'}"
    let clip = try box("color: '#CCC', shader: [\(half), \(lift)], param: {share: 0.5}")
    #expect(try clip.image().pixel(120, 60) == [153, 153, 153, 255])
  }

  @Test func damageIsTrue() throws {
    let layers = """
      {shape: 'ellipse', box: [0, 20, 90, 90], color: 'conic-gradient(red, blue)', blur: 3, animate: {x: [0, 300]}},
      {text: 'Go on', box: [20, 100, 200, 80], color: 'shader(metal)', shader: 'ripple', rotation: 9},
      {box: [150, 10, 120, 90], radius: 9, 'backdrop-blur': 5, effect: 'fade', layers: [{text: 'a'}]},
      {text: 'Hi', box: [250, 40, 120, 90], plate: '#FFF3', 'backdrop-blur': 2, effect: 'confetti'}
      """
    for background in ["navy", "shader(grid)"] {
      let clip = try Rendered(
        scene: "duration: 2, fps: 8, layers: [\(layers)]", version: 2, "--background \(background)")
      let painter = clip.tree.makePainter()
      for frame in [0, 1, 2, 5, 6, 9, 10, 3] {
        _ = try painter.paint(frame: frame)
        #expect(try Image(painter.bitmap) == clip.frame(frame), "frame \(frame)")
      }
    }
    let stepping = try box("color: 'white', shader: {kind: 'color', color: 'floor(2 * time)'}")
    let painter = stepping.tree.makePainter()
    #expect(
      try [0, 1, 15, 16].map { try painter.paint(frame: $0).isEmpty } == [false, true, false, true])
  }

  @Test func theChecksSeeThroughShaders() throws {
    func warnings(_ color: String) throws -> String {
      try withShader("kind: 'color', color: \"\(color)\"") { path in
        try Rendered("Go on", "--background black --shader \(path)").legibilityWarnings().joined()
      }
    }
    #expect(try warnings("rgb(own, 0)").contains("never shows"))
    #expect(try warnings("'black'").contains("never shows"))
    #expect(try warnings("'#444'").contains("contrast"))
    for name in ["ripple", "pixelate", "halftone", "glass", "chromatic"] {
      #expect(
        try Rendered("Go on.", "--background black --shader \(name)").legibilityWarnings() == [])
    }
  }

  @Test func particlesStartFromTheInk() throws {
    let animator = "{'fill-opacity': 0, particles: {count: 3000, size: 1}}"
    let plain = try Rendered("سلام i", "--font-size 60 --color red").image()
    let specks = try withEffect("loop", animator) {
      try Rendered("سلام i", "--font-size 60 --color red --effect \($0)").frame(1)
    }
    let ink = plain.ink()
    expect(specks.ink().center.x, near: ink.center.x, within: 3)
    #expect(ink.bounds.expanded(by: 1).rect.contains(specks.ink().bounds.rect))
    // A dot of one pixel reaches into the pixels round its home, and no further.
    let steps = [-1, 0, 1].flatMap { row in [-1, 0, 1].map { row * plain.width + $0 } }
    let inked = plain.pixels.map { $0.w > 0 }
    let strays = specks.pixels.enumerated().filter { index, pixel in
      pixel.w > 0 && (pixel.y > 0 || !steps.contains { inked[index + $0] })
    }
    #expect(strays.isEmpty)
    #expect(specks.ink().area > 500)
  }

  @Test func aSpansShaderLeavesTheRestAlone() throws {
    let clip = try Rendered("Go [on]{effect=dust}", "--markup --font-size 60")
    #expect(
      try clip.frame(0) == Rendered("Go [on]{color=transparent}", "--markup --font-size 60").image()
    )
  }

  @Test(arguments: [
    ("color: 'rgb(u, w, 0)'", "unknown name 'w'"),
    ("color: 'sample(x, y)'", "no layer to sample"),
    ("color: 'rgb(255, 90, 0)'", "channels run from 0 to 1"),
    ("color: \"hsl('red', 1, 1)\"", "a number is needed here"),
    ("color: 'fbm(x, y, 0, u)'", "a fixed number from 1 to 8"),
    ("color: 'u', let: {u: 1}", "already has a meaning"),
    ("color: 'u', reach: 3", "has no 'reach'"),
    (
      "color: '\((0..<30).map { "fbm(x, y + \($0))" }.joined(separator: "+"))'",
      "the limit is 2,000"
    ),
  ])
  func aFaultIsToldWithItsPlace(keys: String, message: String) {
    let told = problem { try ground(keys) }
    #expect(told.contains(message) && told.contains("s.json:1:"), "\(told)")
  }

  @Test func aShaderInTheWrongPlaceIsRefused() {
    #expect(problem { try Rendered("a", "--shader aurora") }.contains("shader(aurora)"))
    #expect(problem { try Rendered("a", "--color shader(ripple)") }.contains("--shader ripple"))
    #expect(problem { try Rendered("a", "--color shader(metal,sped=1)") }.contains("'speed'"))
    let samples = (0..<17).map { "sample(x + \($0 + 1), y)" }.joined(separator: "+")
    #expect(
      problem { try box("shader: {kind: 'color', color: '\(samples)'}") }.contains("limit is 16"))
    #expect(
      problem { try box("shader: {kind: 'distortion', reach: 1e9}").image() }.contains("2,048"))
  }

  @Test func aBackdropBlurIsAGaussianOfWhatLiesBehind() throws {
    let layers = """
      {shape: 'rectangle', box: [0, 0, 200, 200], color: 'white'},
      {box: [100, 50, 200, 100], opacity: OPACITY, layers: [
        {shape: 'rectangle', color: 'transparent', 'backdrop-blur': 10}, {text: 'a', 'font-size': 9, align: 'left'}]}
      """
    for opacity in [1, 0.5] {
      let scene = "layers: [\(layers.replacing("OPACITY", with: "\(opacity)"))]"
      let image = try Rendered(scene: scene, version: 2, "--background black").image()
      // Φ(−1.05) of a normal distribution.
      expect(Double(image.pixel(210, 100)[0]), near: 255 * 0.1469 * opacity, within: 3)
      #expect(image.pixel(210, 40) == [0, 0, 0, 255])
      #expect(image.pixel(120, 51) == [255, 255, 255, 255])
    }
  }

  @Test func aLayersBlurTakesItsPaintIn() throws {
    let clip = try box("color: 'linear-gradient(90deg, black 50%, white 50%)', blur: 4")
    // Φ(1.125).
    expect(Double(try clip.image().pixel(144, 70)[0]), near: 255 * 0.8697, within: 3)
  }

  @Test func aConicGradientGoesClockwiseFromTheTop() throws {
    let image = try box("color: 'conic-gradient(from 90deg at 25% 50%, black, white 180deg)'")
      .image()
    let turns = atan2(15.5, 0.5) / Double.pi
    expect(Double(image.pixel(120, 85)[0]), near: 255 * turns, within: 1)
    #expect(image.pixel(120, 55)[0] == 255)
  }

  /// The values follow from the formulas of CSS Color 5.
  @Test(arguments: [
    ("in srgb, red 25%, blue", "#4000BF"), ("in srgb, red 20%, blue 20%", "#80008066"),
    ("in srgb-linear, black, white", "#BCBCBC"), ("in oklab, black, white", "#636363"),
    ("in oklab, red, transparent", "#FF000080"), ("in oklch, white, black 0%", "#FFFFFF"),
  ])
  func coloursAreMixedAsInCSS(arguments: String, expected: String) throws {
    #expect(try Grammar.color.read("color-mix(\(arguments))").hexadecimal == expected)
  }

  @Test func animateTiltsAndColours() throws {
    let colored = try box("color: 'red', animate: {color: ['red', 'blue']}")
    #expect(try colored.image(at: 0.2).pixel(120, 60) == [204, 0, 51, 255])
    let tilted = try box("color: 'red', animate: {'flip-y': 60}").image().ink().bounds
    expect(Double(tilted.width), near: 80 * 0.5, within: 4)
  }
}
