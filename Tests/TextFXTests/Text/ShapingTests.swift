import Authoring
import Raster
import Support
import Testing
import Typesetting

@Suite struct ShapingTests {
  static let samples: [(font: String, text: String)] =
    [
      (TestFonts.inter, "AVATAR To Wave"), (TestFonts.noto("Serif-Regular"), "office fly Việt"),
      (TestFonts.inter, "Уважаемый Гость"),
      (TestFonts.inter, "Καλημέρα Τάσο"), (TestFonts.cjk, "本日限定、全品半額です。"), (TestFonts.cjk, "여름 세일"),
    ]
    + zip(
      TestFonts.scripts,
      [
        "مَرْحَبًا بالعالم", "שָׁלוֹם עולם", "किताब क्षत्रिय हिन्दी", "গ্রীষ্মের ছাড়", "கோடை விற்பனை", "వేసవి అమ్మకం", "น้ำที่นี่ ป่า",
        "បញ្ចុះតម្លៃ",
        "မြန်မာစာ", "Բարեւ աշխարհ", "ሰላም ዓለም",
      ]
    ).map { (TestFonts.noto("Sans\($0)-Regular"), $1) }

  /// Compares a line of `clip`, set at 100 px, with what hb-shape makes of `text`.
  func compare(
    _ clip: Rendered, line: Int = 0, with text: String, font: String, _ options: String = ""
  ) throws {
    let workspace = try Workspace()
    try workspace.write("text", text)
    let shaped = try JSON(
      text: workspace.text("hb-shape -O json --no-glyph-names --text-file text \(options) \(font)")
    )
    .list
    let scale = 100 / (font == TestFonts.inter || font == TestFonts.variableInter ? 2816.0 : 1000)
    let box = clip.data.lines[line]
    let glyphs = clip.data.slices[box.slices].flatMap { clip.data.glyphs[$0.glyphs] }
    try #require(glyphs.map { Double($0.id) } == shaped.map { $0["g"]?.double })
    var pen = box.x
    for (glyph, expected) in zip(glyphs, shaped) {
      expect(
        glyph.position.x, near: pen + (try #require(expected["dx"]?.double)) * scale, within: 1e-6)
      expect(
        glyph.position.y, near: box.baseline - (try #require(expected["dy"]?.double)) * scale,
        within: 1e-6)
      pen += (try #require(expected["ax"]?.double)) * scale
    }
    expect(box.width, near: pen - box.x, within: 1e-6)
  }

  @Test(arguments: samples) func glyphsEqualHarfBuzz(font: String, text: String) throws {
    try compare(
      Rendered(text, "--font \(font) --font-size 100 --size 2000x400"), with: text, font: font)
  }

  @Test(arguments: [
    (TestFonts.inter, "A[VA]{color=red effect=wave}TAR", "AVATAR"),
    (TestFonts.noto("SansArabic-Regular"), "مر[ح]{color=red}با", "مرحبا"),
  ])
  func aSpanInsideAWordChangesNothing(font: String, markup: String, text: String) throws {
    let clip = try Rendered(markup, "--markup --font \(font) --font-size 100 --size 2000x400")
    #expect(clip.data.runs.count == 3)
    try compare(clip, with: text, font: font)
  }

  @Test func axesAndFeaturesReachTheShaper() throws {
    let clip = try Rendered(
      "Wave 11",
      "--font Inter --axis wght=650 --feature tnum --feature=-kern --font-size 100 --size 2000x400")
    try compare(
      clip, with: "Wave 11", font: TestFonts.variableInter,
      "--variations wght=650 --features tnum,-kern")
  }

  @Test func aBreakInsideALigatureIsShapedAgain() throws {
    let font = TestFonts.noto("Serif-Regular")
    let clip = try Rendered(
      "of\u{AD}fice", "--font \(font) --font-size 100 --size 2000x400 --max-width 200")
    try compare(clip, line: 1, with: "fice", font: font)
    #expect(
      clip.data.glyphs[clip.data.slices[clip.data.lines[0].slices.last!].glyphs].last?.id
        == clip.font(ofSlice: 0).glyph(for: "-"))
  }

  @Test func theDefaultFontLeavesTextAsTyped() throws {
    try compare(
      Rendered("2x4 ->", "--font-size 100 --size 2000x400"), with: "2x4 ->", font: TestFonts.inter,
      "--features=-calt")
  }

  @Test(arguments: [
    ("किताब", ["कि", "ता", "ब"]), ("น้ำที่นี่", ["น้ำ", "ที่", "นี่"]),
    ("e\u{301}\u{323}a", ["e\u{301}\u{323}", "a"]), ("ក្តៅ", ["ក្តៅ"]),
  ])
  func marksStayWithTheirBase(text: String, slices: [String]) throws {
    let clip = try Rendered(text, "--effect typewriter")
    #expect(clip.slices.map(\.text) == slices)
    #expect(
      !clip.data.glyphs.contains {
        $0.id == 0 || $0.id == clip.font(ofSlice: 0).glyph(for: "\u{25CC}")
      })
  }

  @Test func ligaturesAreOffWhenLettersComeOneByOne() throws {
    #expect(try Rendered("office fly", "", "--font", "Noto Serif").slices.count == 7)
    #expect(
      try Rendered("office fly", "--effect typewriter", "--font", "Noto Serif").slices.count == 10)
    #expect(try Rendered("office fly", "--effect fade", "--font", "Noto Serif").slices.count == 7)
  }

  @Test func hanFollowsTheLanguage() throws {
    let (japanese, chinese) = (
      try Rendered("直骨", "--lang ja"), try Rendered("直骨", "--lang zh-Hans")
    )
    #expect(zip(japanese.data.glyphs, chinese.data.glyphs).allSatisfy { $0.id != $1.id })
    #expect(try Rendered("直骨", "--lang zh_TW").font(ofSlice: 0).file.family == "Noto Sans CJK TC")
    #expect(try Rendered("直骨です").font(ofSlice: 0).file.family == "Noto Sans CJK JP")
  }
}
