import Authoring
import Motion
import Support
import Testing
import Typesetting

@Suite struct LayoutTests {
  @Test func theCommandPrintsCanvasPositions() throws {
    let json = try JSON(
      text: Workspace().text("textfx layout 'Hi' --font-size 120 --font \(TestFonts.inter)"))
    let line = try #require(json["lines"]?.list.first)
    #expect(
      json["width"]?.double == 1920 && json["fontSize"]?.double == 120
        && line["direction"]?.text == "ltr")
    // Inter's ascent and descent are 2728 and 680 of 2816 units.
    expect(line["baseline"]!.double!, near: 540 + 120 * (2728 - 680) / 2816.0 / 2, within: 0.001)
    expect(line["x"]!.double! + line["width"]!.double! / 2, near: 960, within: 0.001)
    let run = line["runs"]!.list[0]
    #expect(
      run["file"]?.text == TestFonts.inter
        && run["slices"]?.list.map { $0["text"]?.text } == ["H", "i"])
  }

  @Test func aRightToLeftParagraphEndsOnTheLeft() throws {
    let clip = try Rendered("מבצע היום בלבד!", "--font-size 40 --max-width 220")
    #expect(clip.data.lines.map(\.direction) == [.rtl, .rtl])
    #expect(clip.data.slices[clip.data.lines[1].slices.lowerBound].text == "!")
    #expect(clip.slices.map(\.text).joined() == "מבצע היום בלבד!")
    #expect(try Rendered("abc!", "--direction rtl").data.slices[0].text == "!")
  }

  @Test(arguments: [
    ("abc", "start", 0.0), ("abc", "end", 1), ("אבג", "start", 1), ("אבג", "left", 0),
    ("abc", "center", 0.5),
  ])
  func alignment(text: String, align: String, fraction: Double) throws {
    let clip = try Rendered(text, "--align \(align) --valign bottom --padding 20")
    expect(clip.origin.x, near: 20 + (360 - clip.data.width) * fraction, within: 1e-9)
    expect(clip.origin.y + clip.data.height, near: 140, within: 1e-9)
  }

  @Test(arguments: [("1.5", 1.5, 0.0), ("10", 1, 10), ("0.5em", 1, 10), ("-4px", 1, -4)])
  func lineSpacing(value: String, factor: Double, extra: Double) throws {
    let lines = try Rendered("a\r\nb", "--font-size 20 --line-spacing \(value)").data.lines
    expect(
      lines[1].baseline - lines[0].baseline, near: 20 * 3408 / 2816 * factor + extra, within: 1e-9)
  }

  @Test(arguments: ["balance", "greedy"]) func japaneseWrapsByUAX14(wrap: String) throws {
    let clip = try Rendered(
      "本日限定、全品半額です。", "--font-size 40 --size 400x400 --max-width 170 --wrap \(wrap)")
    #expect(
      clip.lines.count > 2 && clip.data.width <= 170
        && !clip.lines.contains { $0.hasPrefix("、") || $0.hasPrefix("。") })
  }

  @Test func balancingEvensTheLines() throws {
    #expect(
      try Rendered("aa aa aa aa aa aa", "--font-size 30 --max-width 215 --wrap greedy").lines == [
        "aa aa aa aa aa", "aa",
      ])
    #expect(
      try Rendered("aa aa aa aa aa aa", "--font-size 30 --max-width 215").lines == [
        "aa aa aa", "aa aa aa",
      ])
    #expect(
      try Rendered("aa aa\u{A0}aa", "--font-size 30 --max-width 90 --wrap greedy").lines == [
        "aa", "aa\u{A0}aa",
      ])
  }

  @Test func aSoftHyphenShowsOnlyAtABreak() throws {
    expect(
      try Rendered("Sommer\u{AD}fest").data.width, near: try Rendered("Sommerfest").data.width,
      within: 1e-9)
  }

  @Test func theAutomaticSizeIsTheLargestThatFits() throws {
    #expect(try Rendered("Hi", "--size 1920x1080").data.fontSize == 180)
    let size = try Rendered("Donaudampfschifffahrtsgesellschaft heute", "--size 600x600").data
      .fontSize
    let message = problem {
      try Rendered(
        "Donaudampfschifffahrtsgesellschaft heute", "--size 600x600 --font-size \(size + 1)")
    }
    #expect(
      message.contains("does not fit") && message.contains("--font-size \(size.text()) or less"))
  }

  @Test func overflowCanBeAllowed() throws {
    let flags = "--font-size 50 --max-lines 1"
    #expect(problem { try Rendered("one two three four", flags) }.contains("--max-lines is 1"))
    #expect(
      try Rendered("one two three four", "\(flags) --overflow shrink").lines == [
        "one two three four"
      ])
    #expect(
      try Rendered("one two three four", "\(flags) --overflow clip").lines == ["one two three"])
  }

  @Test(arguments: [Wrap.balance, .greedy]) func wrappingAgainAtTheMeasuredWidthGivesTheSameLines(
    wrap: Wrap
  ) throws {
    let words = [
      "To", "AVATAR", "of\u{AD}fice", "a", "well-known", "50%", "مرحبا", "שלום", "本日限定、", "ภาษาไทย",
      "किताब", "👩🏽‍🚀",
      "x\u{A0}y", "(yes)",
    ]
    var random = SeededGenerator(seed: 1, frame: 0)
    for _ in 0..<120 {
      let text = (0..<Int.random(in: 2...12, using: &random)).map { _ in
        words.randomElement(using: &random)!
      }.joined(
        separator: " ")
      var (style, fitter) = (TextStyle(), TextFitter())
      style.letterSpacing.pixels = Bool.random(using: &random) ? 1.5 : 0
      (fitter.style.wrap, fitter.width) = (wrap, Double.random(in: 130...400, using: &random))
      let typesetter = try Typesetter(
        StyledText(spans: [.init(text)], styles: [style]), library: TestFonts.library.get(),
        warnings: Warnings())
      let first = try fitter.layout(typesetter, size: 20, overflow: .error).data
      fitter.width = Double(first.width.text())!
      #expect(
        try fitter.layout(typesetter, size: 20, overflow: .error).data.lines.map(\.text)
          == first.lines.map(\.text))
      #expect(first.readingOrder.map { first.slices[$0].text }.joined() == text)
      for line in first.lines {
        let last = first.slices[line.slices.upperBound - 1]
        expect(last.x + last.width, near: line.x + line.width, within: 1e-6, "\(text)")
      }
    }
  }
}
