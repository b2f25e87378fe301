import Commands
import Document
import Formats
import Jobs
import Motion
import Platform
import Raster
import Rendering
import Support
import Testing

/// A reader with valid samples. What it accepts is taken on through resolving and drawing.
enum FuzzTarget: String, CaseIterable, CustomTestStringConvertible {
  case options, json, markup, expressions, colors, tables, captions, effects, scenes, styles, fonts

  var testDescription: String { rawValue }

  func samples() throws -> [[UInt8]] {
    func presets(_ kind: PresetKind) -> [String] {
      kind.builtIn.sorted { $0.key < $1.key }.map(\.value)
    }
    let texts: [String]
    switch self {
    case .options:
      texts = [
        "Hi there|--effect|wave|--param|amplitude=20|--duration|1:30|--fps|30000/1001|--frames|1-2|-o|f%04d.png",
        "Hi|--effect=rise|--exit|fade|--easing|spring(0.5,0.3)|--stagger|40ms|--delay|1|--by|word|--effect-duration|2s",
        "{{count}} {{a}}|--set|a=1|--count|0..1250.5|--count-format|currency:EUR|--lang|de|--effect|roll|--seed|7",
        "A b|--font-size|20|--stroke|0.1em|--shadow|1 2 3 red|--glow|4|--plate|red|--plate-padding|2 3|--plate-radius|5%",
        "A b c|--size|auto|--max-width|90|--max-lines|2|--line-spacing|1.2|--letter-spacing|2|--padding|3|--weight|650",
        "A|--size|64x48|--axis|wght=650|--feature|salt=2|--motion-blur|2|--at|1|--max-bytes|1.5MB|--plays|3|-o|a.gif|-o|a.png",
        "Hi|--effect|slide|--easing|cubic-bezier(0.1,2,0.3,1)|--safe-area|reels|--overflow|shrink|--font-size|90|--jobs|2",
        "{{count}}|--count|1:30..0|--count-format|mm:ss|--easing|steps(4)|--effect-duration|3|--fps|12.5",
      ]
    case .json:
      texts = [
        #"/* a */ {a: [1, -2.5e3, 0x1F, +.5, null, true], 'b': "\u00e9\ud83d\ude00\n\x41", c: {},} // d"#
      ]
    case .markup:
      texts = [
        #"**Bold *and* more** \* \n [a [b]{font-size=1.5em effect=float}]{color=#f50 shadow='1 1 2 red'} {{v}} {{v|markup}} {{{{"#,
        "[سلام]{lang=ar letter-spacing=2} [क्षत्रिय]{plate=red weight=700} co\u{AD}op [👩🏽‍🚀]{effect=pop delay=1}",
      ]
    case .expressions:
      texts = [
        "0.2em * sin(tau * phase + index / 2) % 3 ^ 2",
        "index < 2 && !word ? mix(1, 20px, easeOutBack(progress)) : -5%",
        "noise(time * 3, index, 1) + random(frame, 2) * clamp(dx, 0, 400ms) + max(1, floor(2.5), pow(2, 3))",
      ]
    case .colors:
      texts = [
        "#f50", "#11223380", "oklch(70% 0.2 0.1turn / 0.5)",
        "radial-gradient(40% 9px at right 20% bottom 3px, red, blue)", "rgb(1 2 3 / 50%)",
        "hsla(120deg, 50%, 40%, 0.5)",
        "linear-gradient(90deg, red 10%, #00f 20% 80%, gold)",
        "linear-gradient(to top right, red, transparent)",
        "radial-gradient(circle at 30% 40%, red 0, rgb(0, 0, 9) 100%)",
      ]
    case .tables:
      texts = [
        "id,text\r\n1,\"a, \"\"b\"\"\nc\"\r\n2,d\r\n", "sep=;\nTitle\n\nid;text\n1;a\n",
        "id\ttext\n1\ta",
        #"[{"id": 1, "text": "a", "b": {"c": [1.50]}}]"#, "{\"text\": \"a\"}\n{\"text\": null}\n",
      ]
    case .captions:
      texts = [
        "1\n00:00:00,100 --> 00:00:01,000\n<b>One</b> &amp; {\\an8}two.\n\n2\n00:00:00,900 --> 00:00:02,000\n- 直す\n- سلام\n",
        "WEBVTT\n\nNOTE a\n\nid\n00:00.100 --> 00:02.000 line:1\n<v A>One<00:00:00.500><c> two</c> &#x41;<00:00:01.500> three\n",
        #"{"language": "en", "segments": [{"start": 0.1, "end": 2, "text": " A b", "words": [{"word": " A", "start": 0.1, "end": 1}, {"word": "b"}]}]}"#,
        #"{"transcription": [{"offsets": {"from": 0, "to": 900}, "text": " Hi", "tokens": [{"text": " H", "offsets": {"from": 1, "to": 2}}]}]}"#,
      ]
    case .effects: texts = presets(.effects)
    case .scenes:
      let newest = presets(.scenes).map { $0.replacing(#""version": 1"#, with: #""version": 2"#) }
      texts = presets(.scenes) + newest
    case .styles: texts = presets(.captions)
    case .fonts:
      return try [TestFonts.noto("SansThai-Regular"), TestFonts.variableInter].map {
        try Files.read($0)
      }
    }
    return texts.map { Array($0.utf8) }
  }

  /// `path` holds `bytes`, under a name that `store` has not seen.
  func read(_ bytes: [UInt8], at path: String, store: Store) throws {
    let text = String(decoding: bytes, as: UTF8.self)
    func render(_ arguments: String...) throws { try draw(["render"] + arguments, store: store) }
    switch self {
    case .options:
      // A lone dash would wait for standard input.
      try draw(
        ["render"] + text.split(separator: "|").filter { !$0.hasSuffix("-") }.map(String.init),
        store: store)
    case .json:
      let written = try JSON(text: text).written()
      #expect(
        (try? JSON(text: written).written()) == written, "What is written is read back the same.")
    case .markup: try render("--markup", "--set", "v=*a*", "--text", text)
    case .expressions:
      let formula = JSON.string(text).written()
      try StagedFile.write(
        "{version: 1, kind: 'loop', animators: [{x: \(formula), scale: \(formula)}]}", to: path)
      try render("Hi", "--effect", path)
    case .colors: try render("Hi", "--color", text, "--background", text)
    case .tables:
      let table = try DataTable(
        path: path, encoding: nil, delimiter: nil, wanted: ["text"], warnings: Warnings())
      #expect(!table.rows.isEmpty && table.rows.map(\.line) == table.rows.map(\.line).sorted())
    case .captions: try draw(["captions", path, "--style", "glide"], store: store)
    case .effects: try render("Go {{count}}", "--count", "8..11", "--effect", path)
    case .scenes: try render("--scene", path)
    case .styles:
      try draw(
        ["captions", "\(projectRoot)/docs/examples/talk.vtt", "--style", path], store: store)
    case .fonts: try render("Hi ที่", "--font", path, "--weight", "600")
    }
  }

  private func draw(_ arguments: [String], store: Store) throws {
    let common = ["--font-dir", TestFonts.folder, "--no-system-fonts", "--size", "320x180"]
    guard
      case .run(let command, let invocation) = try Invocation.parse(
        arguments.prefix(1) + common + arguments.dropFirst())
    else { return }
    let warnings = Warnings()
    let request: RenderRequest
    if command.name == "render" {
      let flags = try invocation.flagsWithText()
      let filled = try FilledScene(flags: flags, presets: store.presets, warnings: warnings)
      request = try RenderRequest(filled, store: store, warnings: warnings)
    } else {
      let composition = try CaptionBuilder.composition(
        ofTranscriptAt: arguments[1], flags: invocation.flags, presets: store.presets,
        warnings: warnings)
      request = try RenderRequest(composition, run: RunOptions(), store: store, warnings: warnings)
    }
    let scene = request.composed.scene
    guard scene.canvas.width * scene.canvas.height < 1 << 20 else { return }
    try request.checkLegibility()
    let painter = scene.makePainter()
    for frame in (0..<scene.frameCount).sampled(7).prefix(4) { _ = try painter.paint(frame: frame) }
  }
}
