import Authoring
import Raster
import Support
import Testing
import Typesetting

private let styles = PresetLibrary.Kind.captions.builtIn.keys.sorted()

@Suite struct CaptionTests {
  /// Four frames a second on a clear canvas.
  func frames(_ cues: String, _ flags: String) throws -> [Image] {
    let workspace = try Workspace()
    try workspace.write("c.vtt", "WEBVTT\n\n" + cues)
    try workspace.write(
      "bare.json",
      "{version: 1, animators: [{color: {upcoming: 'red', active: 'lime', spoken: 'blue'}}]}")
    let raw = try workspace.bytes(
      "textfx captions c.vtt --font-dir \(TestFonts.folder) --no-system-fonts --size 320x120 --fps 4 --background transparent -o - --format rgba \(flags)"
    )
    return Image.split(raw, width: 320, height: 120)
  }

  func middle(of color: SIMD4<Int>, in image: Image) -> Double? {
    let columns = image.pixels.enumerated().filter { $1 == color }.map {
      Double($0.offset % image.width)
    }
    return columns.isEmpty ? nil : columns.reduce(0, +) / Double(columns.count)
  }

  @Test(arguments: [
    ("one <00:01.000>two <00:02.000>six", 1.0), ("אחת <00:01.000>שתים <00:02.000>שלוש", -1),
  ])
  func aWordIsUpcomingActiveAndSpokenInReadingOrderWithoutReflow(text: String, sign: Double) throws
  {
    let images = try frames("00:00.000 --> 00:03.000\n\(text)", "--style bare.json --font-size 30")
    let places = [SIMD4(0, 0, 255, 255), SIMD4(0, 255, 0, 255), SIMD4(255, 0, 0, 255)].map {
      middle(of: $0, in: images[6]).map { $0 * sign }
    }
    #expect(images.count == 12 && places[0]! < places[1]! && places[1]! < places[2]!)
    #expect(
      middle(of: SIMD4(0, 0, 255, 255), in: images[3]) == nil
        && middle(of: SIMD4(255, 0, 0, 255), in: images[9]) == nil
    )
    #expect(images.allSatisfy { $0.pixels.map(\.w) == images[0].pixels.map(\.w) })
  }

  @Test(arguments: [("0", [4, 5, 10, 11]), ("0.5", [6, 7, 12, 13]), ("-1.25", [0, 5, 6])])
  func aCueShowsFromItsStartUntilItsEnd(offset: String, shown: [Int]) throws {
    let images = try frames(
      "00:01.000 --> 00:01.500\na\n\n00:02.400 --> 00:03.000\nb", "--offset \(offset)")
    #expect(images.indices.filter { !images[$0].isClear } == shown)
  }

  /// Each word is an I, so a page's ink counts its words.
  @Test(arguments: [
    ("I <00:00.500>I <00:01.000>I <00:01.500>I <00:02.000>I", 4, [3, 3, 3, 2, 2]),
    ("I <00:00.500>I! <00:01.000>I <00:01.500>I <00:02.000>I", 9, [3, 3, 3, 3, 3]),
    ("I <00:00.500>I, <00:01.000>I <00:01.500>I <00:02.000>I", 4, [2, 2, 3, 3, 3]),
    ("I I I I I", 1, [1, 1, 1, 1, 1]),
  ]) func pagesBreakByCountAndPunctuation(text: String, most: Int, counts: [Int]) throws {
    let one = try frames("00:00.000 --> 00:01.000\nI", "--style bare.json --font-size 40")[0].ink()
      .area
    let images = try frames(
      "00:00.000 --> 00:02.500\n\(text)", "--style bare.json --font-size 40 --max-words \(most)")
    #expect([1, 3, 5, 7, 9].map { Int((images[$0].ink().area / one).rounded()) } == counts)
  }

  @Test(arguments: styles) func everyStyleStaysInTheSafeAreaInEveryScript(style: String) throws {
    let cues = [
      "A rather long sentence, which <i>must</i> be <b>divided</b> into pages 🎉",
      "هذه جملة طويلة يجب تقسيمها",
      "これは長い文なので、ページに分けます。", String(repeating: "Donau", count: 7),
    ]
    let images = try frames(
      cues.enumerated().map { "00:0\(2 * $0).000 --> 00:0\(2 * $0 + 2).000\n\($1)\n\n" }.joined(),
      "--style \(style) --shadow '0 0 0' --font-size 20 --overflow shrink --safe-area title")
    #expect(images.count == 32 && images.count { $0.isClear } <= 8 && styles.count >= 6)
    #expect(
      images.allSatisfy {
        $0.isClear || Rect(x: 31, y: 11, width: 258, height: 98).contains($0.ink().bounds.rect)
      })
  }

  @Test func theSchemaTakesEveryStyle() throws {
    let inputs = styles.map { "-i '\(projectRoot)/presets/captions/\($0).json'" }.joined(
      separator: " ")
    #expect(
      try Workspace().run(
        "textfx schema style > s.json && /usr/bin/python3 -m jsonschema \(inputs) s.json"
      ).status == 0
    )
  }

  @Test(arguments: [
    ("mp4", "null"), ("mp4", "select='lt(n,20)+not(mod(n,3))'"),
    ("mkv", "select='lt(n,20)+not(mod(n,3))'"),
    ("mkv", "null"),
  ])
  func aBurnInKeepsEveryFrameAtItsTimeAndTheCaptionsInStep(ending: String, filter: String) throws {
    let workspace = try Workspace()
    try workspace.write("c.srt", "00:00:01,000 --> 00:00:01,500\nI")
    try workspace.text(
      """
      ffmpeg -v error -f lavfi -i color=navy:64x64:r=30000/1001:d=2 -vf "\(filter)" \(Workspace.timingOption) vfr -colorspace bt709 v.\(ending)
      textfx captions c.srt --over v.\(ending) --font-size 30 --plate '#FF5A1F' --plate-padding '1em' --quality high -o a.mp4
      """)
    let times = try ["v.\(ending)", "a.mp4"].map {
      try workspace.text(
        "ffprobe -v error -show_entries packet=pts_time -of csv=p=0 \($0) | sort -n"
      ).split {
        !$0.isNumber && $0 != "."
      }.map { Double($0)! }
    }
    #expect(
      times[0].count == times[1].count
        && zip(times[0], times[1]).allSatisfy { abs($0 - $1) < 0.002 })
    let colors = try workspace.frames(of: "a.mp4", width: 64, height: 64).map { $0.pixel(10, 40) }
    #expect(
      zip(times[1], colors).allSatisfy { time, color in
        (1..<1.5).contains(time)
          ? zip(color, [0xFF, 0x5A, 0x1F]).allSatisfy { abs($0 - $1) <= 2 } : color[0] < 20
      })
  }

  @Test func aLatinNameDoesNotTurnARightToLeftCueRound() throws {
    let cues = "00:00.000 --> 00:01.000\nمرحبا\n\n00:01.000 --> 00:02.000\nNova هو الأفضل"
    #expect(
      try frames(cues, "") == frames(cues, "--direction rtl")
        && frames(cues, "") != frames(cues, "--direction ltr"))
    let directions = try ["--lang ar", "--lang en", ""].map {
      try Rendered("Nova هو الأفضل", $0).data.lines[0].direction
    }
    #expect(directions == [.rtl, .ltr, .ltr])
  }
}
