import Glibc
import Raster
import Testing

/// Faults that users of other tools report.
@Suite struct DrawingTests {
  @Test func autoSizeCutsNoInk() throws {
    let flags = "--italic --stroke 8 --effect wave --font-size 60 --fps 5"
    let tight = try Rendered("jiffy f", "\(flags) --size auto", "--font", "Noto Serif")
    let roomy = try Rendered("jiffy f", flags, "--font", "Noto Serif")
    #expect(tight.scene.canvas.width % 2 == 0 && tight.scene.canvas.height % 2 == 0)
    var reach = PixelRect.empty
    for frame in 0..<tight.scene.frameCount {
      let (ink, whole) = (try tight.frame(frame).ink(), try roomy.frame(frame).ink())
      expect(ink.area, near: whole.area, within: whole.area * 0.003)
      reach = reach.union(ink.bounds)
    }
    #expect(
      tight.scene.canvas.width - reach.width <= 10 && tight.scene.canvas.height - reach.height <= 10
    )
  }

  @Test func slowMotionDoesNotSnapToPixels() throws {
    try withEffect("loop", "{by: 'block', x: '6 * phase', y: '3 * phase'}") { effect in
      let clip = try Rendered(
        "Hx", "--size 100x70 --font-size 40 --duration 4 --effect-duration 4 --effect \(effect)")
      let start = try clip.frame(0).ink().center
      for frame in 1..<120 {
        let center = try clip.frame(frame).ink().center
        expect(center.x - start.x, near: 6 * Double(frame) / 120, within: 0.1)
        expect(center.y - start.y, near: 3 * Double(frame) / 120, within: 0.1)
      }
    }
  }

  @Test func noStrokeOrShadowCoversALetter() throws {
    let plain = try Rendered("WAVE", "--font-size 90 --letter-spacing -4").image()
    let dressed = try Rendered(
      "WAVE", "--font-size 90 --letter-spacing -4 --stroke 14 --plate blue", "--shadow",
      "-20 0 0 red"
    ).image()
    #expect(
      zip(plain.pixels, dressed.pixels).allSatisfy { $0.w < 255 || $1 == SIMD4(repeating: 255) })
    #expect(
      dressed.pixels.contains(SIMD4(255, 0, 0, 255))
        && dressed.pixels.contains(SIMD4(0, 0, 255, 255)))
  }

  @Test func hollowLettersShowNoOverlappingContours() throws {
    let flags = "--font-size 70 --axis wght=800 --letter-spacing 6 --size 460x120"
    let solid = try Rendered("Reft4&#A", flags).image()
    let hollow = try Rendered("Reft4&#A", "\(flags) --color transparent --stroke 3").image()
    #expect(zip(solid.pixels, hollow.pixels).allSatisfy { $0.w < 255 || $1.w == 0 })
    #expect(hollow.ink().area > 2000)
  }

  @Test func thickStrokesHaveRoundJoinsAndNoHoles() throws {
    let plain = try Rendered("MWAV e", "--font-size 50 --size 260x110").image()
    let stroked = try Rendered("MWAV e", "--font-size 50 --size 260x110 --stroke 12").image()
    let inked = (0..<260 * 110).filter { plain.alpha($0 % 260, $0 / 260) > 100 }.map {
      (x: $0 % 260, y: $0 / 260)
    }
    for index in stride(from: 0, to: 260 * 110, by: 13) {
      let (x, y) = (index % 260, index / 260)
      let distance = Double(
        inked.reduce(Int.max) { min($0, ($1.x - x) * ($1.x - x) + ($1.y - y) * ($1.y - y)) }
      )
      .squareRoot()
      if distance < 11 { #expect(stroked.alpha(x, y) == 255) }
      if distance > 14 { #expect(stroked.alpha(x, y) == 0) }
    }
  }

  @Test(arguments: [("سلام", ""), ("WAVE", "--stroke 8 --stroke-color red --letter-spacing -6")])
  func aHalfFadeIsHalfOfTheWhole(text: String, flags: String) throws {
    let clip = try Rendered(text, "--font-size 60 --effect fade \(flags)")
    let whole = try clip.image()
    let halved = Image(width: 400, height: 160, bytes: whole.bytes.map { $0 / 2 })
    let half = try clip.image(at: 0.3)
    #expect(half.ink().peak <= 130)
    // Only where the soft edges of two joined letters lie on one another do a sum and a blend differ.
    #expect(
      zip(half.pixels, halved.pixels).count { ($0 &- $1).max() > 3 || ($1 &- $0).max() > 3 } < 30)
  }

  @Test func whiteTextStaysWhiteOnTransparent() throws {
    let workspace = try Workspace()
    let flags =
      "Hi --effect blur-in --size 120x60 --font-size 30 --background transparent --frames 8-8"
    let raw = try workspace.bytes("textfx render \(flags) -o - --format rgba -o f/")
    let decoded = try workspace.frames(of: "f/frame_0008.png", width: 120, height: 60)[0]
    #expect(decoded.bytes == raw)
    #expect(decoded.pixels.count { (1..<128).contains($0.w) } > 300)
    #expect(decoded.pixels.allSatisfy { $0.w == 0 || min($0.x, $0.y, $0.z) == 255 })
  }

  @Test func blurFallsSmoothlyOnStrokeAndFillTogether() throws {
    try withEffect("entrance", "{by: 'block', blur: {from: 10}}") { effect in
      let clip = try Rendered(
        "o", "--size 140x140 --font-size 50 --stroke 4 --stroke-color red --effect \(effect)")
      let sharp = try clip.image().ink()
      for frame in stride(from: 0, to: 28, by: 3) {
        let (ink, sigma) = (try clip.frame(frame).ink(), 10 - Double(frame) / 3)
        // Variances add under convolution. Rounding the faintest tail to zero loses a little.
        expect((ink.spreadY - sharp.spreadY).squareRoot(), near: sigma, within: 0.1 + sigma * 0.04)
        expect(ink.area, near: sharp.area, within: sharp.area * 0.02)
      }
    }
  }

  @Test func typedLettersAppearWhereTheyStay() throws {
    let clip = try Rendered(
      "Typed text never slides", "--font-size 30 --size 220x110 --effect typewriter")
    let last = try clip.lastFrame().pixels
    #expect(clip.lines.count == 2)
    for frame in [5, 15, 30] {
      #expect(try zip(clip.frame(frame).pixels, last).allSatisfy { $0.w <= $1.w })
    }
  }

  @Test(arguments: [("4.1", 30, 123), ("0.28", 25, 7)])
  func theEndStateIsShown(seconds: String, fps: Int, frames: Int) throws {
    let clip = try Rendered(
      "End", "--effect fade --duration \(seconds) --effect-duration \(seconds) --fps \(fps)")
    #expect(clip.scene.frameCount == frames)
    #expect(try clip.lastFrame() == Rendered("End").image())
    #expect(try clip.frame(frames - 3) != clip.lastFrame())
    #expect(clip.warnings.isEmpty)
  }
}
