import Raster
import Support
import Testing

@Suite struct LookTests {
  @Test func aGradientSpansTheText() throws {
    let clip = try Rendered(
      "HHHHH", "--font-size 80 --weight 900 --color linear-gradient(90deg,red,blue)")
    let (image, ink) = (try clip.image(), try clip.image().ink().bounds)
    for x in stride(from: ink.minX, to: ink.maxX, by: 3) where image.alpha(x, 80) == 255 {
      expect(
        Double(image.pixel(x, 80)[2]), near: 255 * (Double(x - ink.minX) + 0.5) / Double(ink.width),
        within: 2.5)
    }
  }

  @Test func aSlowGradientIsDithered() throws {
    let image = try Rendered(".", "--background linear-gradient(90deg,#101010,#141414)").image()
    for left in stride(from: 0, to: 400, by: 8) {
      let sum = (0..<64).reduce(0) { $0 + image.pixel(left + $1 % 8, $1 / 8)[0] }
      expect(Double(sum) / 64, near: 16 + 4 * Double(left + 4) / 400, within: 0.05)
    }
  }

  @Test func aClearStopLendsNoTint() throws {
    let image = try Rendered(".", "--color red --background linear-gradient(red,transparent)")
      .image()
    #expect(image.pixels.allSatisfy { $0.x == $0.w && $0.y == 0 })
  }

  @Test func aShadowIsOffsetAndBlurredAsInCSS() throws {
    let plain = try Rendered("o", "--font-size 40").image().ink()
    let shadow = try Rendered("o", "--font-size 40", "--shadow", "100 10 12 black").image().ink(
      in: Rect(x: 250, y: 0, width: 150, height: 160))
    expect(shadow.center.x - plain.center.x, near: 100, within: 0.15)
    expect(shadow.center.y - plain.center.y, near: 10, within: 0.15)
    expect((shadow.spreadY - plain.spreadY).squareRoot(), near: 6, within: 0.3)
  }

  @Test func aPlateHasItsPaddingAndRadius() throws {
    let clip = try Rendered(
      "Shop", "--font-size 50 --plate red --plate-radius 20", "--plate-padding", "10 30")
    let line = clip.data.lines[0]
    let area = (line.width + 60) * (line.ascent + line.descent + 20) - (4 - .pi) * 400
    expect(try clip.image().ink().area, near: area, within: 15)
  }

  @Test func wordPlatesLeaveTheSpacesOpen() throws {
    let clip = try Rendered("ab cd", "--font-size 60 --plate red --plate-by word --plate-padding 0")
    #expect(try clip.image().ink(in: clip.column(ofSlice: 2, margin: -1)).area == 0)
    #expect(
      try clip.image().alpha(Int(clip.box(ofSlice: 1).minX), Int(clip.box(ofSlice: 1).minY) + 3)
        == 255)
  }

  @Test func spansCarryUnderlineMarkerAndGlow() throws {
    let clip = try Rendered(
      "[a]{underline=red}  [a]{marker=blue}    [a]{glow=6 glow-color=lime}",
      "--markup --font-size 60")
    let image = try clip.image()
    let baseline = clip.box(ofSlice: 0).minY + clip.data.lines[0].ascent
    #expect(
      image.pixel(Int(clip.box(ofSlice: 0).midX), Int(baseline + 0.17 * 60)) == [255, 0, 0, 255])
    #expect(
      image.pixel(Int(clip.box(ofSlice: 3).midX), Int(baseline - 0.75 * 60)) == [0, 0, 255, 255])
    let halo = image.pixel(Int(clip.box(ofSlice: 8).midX), Int(baseline + 4))
    #expect(halo[1] > 10 && halo[0] == 0)
  }

  @Test(arguments: ["p.png", "p.jpg", "p.webp"]) func aPictureCoversTheCanvas(name: String) throws {
    let workspace = try Workspace()
    // Red, green and blue thirds: a square canvas shows only the green one.
    try workspace.text(
      "ffmpeg -v error -f lavfi -i color=red:96x32 -vf drawbox=32:0:32:32:lime:fill,drawbox=64:0:32:32:blue:fill -frames:v 1 \(name)"
    )
    let image = try Rendered(".", "--size 100x100 --background \(workspace.path)/\(name)").image()
    for (x, y) in [(15, 3), (85, 96)] {
      #expect(image.pixel(x, y)[1] > 240 && image.pixel(x, y)[0] < 15 && image.pixel(x, y)[2] < 15)
    }
    try workspace.text("head -c 60 \(name) > cut-\(name)")
    #expect(
      problem { try Rendered(".", "--background \(workspace.path)/cut-\(name)") }.contains(
        "cut-\(name)"))
  }

  @Test func motionBlurSpreadsInkOverHalfAFrame() throws {
    try withEffect("loop", "{by: 'block', y: '120 * phase - 60'}") { effect in
      let flags = "--font-size 30 --fps 4 --duration 1 --effect \(effect)"
      let (sharp, smeared) = (
        try Rendered("o", flags).frame(1).ink(),
        try Rendered("o", "\(flags) --motion-blur 10").frame(1).ink()
      )
      // Ten samples, 1.5 px apart.
      expect(smeared.center.y - sharp.center.y, near: 6.75, within: 0.15)
      expect(smeared.spreadY - sharp.spreadY, near: 1.5 * 1.5 * 99 / 12, within: 0.6)
      expect(smeared.area, near: sharp.area, within: 1.5)
    }
  }
}
