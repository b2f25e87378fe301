import Document
import Platform
import Testing

@testable import ShellSupport
@testable import TestSupport

extension FuzzTarget {
  /// Valid inputs, for the mutator to damage.
  func samples() throws -> [[UInt8]] {
    let texts: [String]
    switch self {
    case .options: texts = Samples.options
    case .json: texts = Samples.json
    case .markup: texts = Samples.markup
    case .expressions: texts = Samples.expressions
    case .colors: texts = Samples.colors
    case .tables: texts = Samples.tables
    case .captions: texts = Samples.captions + Samples.transcripts
    case .feeds: texts = Samples.feeds
    case .drawings: texts = Samples.drawings
    case .urls: texts = ["u:p@[::1]:80/a%20b/c.png?d=e#f", "see 'http://a/b?c', (https://d:e@f)."]
    case .effects: texts = Samples.presets(.effects)
    case .brands:
      texts = [
        ##"{"version": 1, "colors": {"ground": "#777", "accent": "oklch(0.7 0.3 20)"}, "fonts": {"body": "Inter", "weight": 700}, "corners": "round", "motion": "calm"}"##
      ]
    case .components: texts = Samples.presets(.components).filter { $0.contains(#""value""#) }
    case .addresses:
      texts = [
        "/story-ad.png?headline=%5BHi%5D%7B.hot%7D+x&cta=Caf%C3%A9&accent=%23f00&size=135x240&expires=9999999999"
      ]
    case .shaders: texts = Samples.presets(.shaders)
    case .vectors: texts = Samples.presets(.effects)
    case .transitions: texts = Samples.presets(.transitions)
    case .scripts:
      let talk = try Files.read("\(projectRoot)/docs/examples/talk.vtt")
      let lines = String(decoding: talk, as: UTF8.self).split(separator: "\n").dropFirst()
      let spoken = lines.filter { !$0.contains("-->") }.joined(separator: "\n")
      texts = [spoken.replacing(/<[^>]*>/, with: "")]
    case .paths:
      texts = [
        "M10 90Q160 0 310 90",
        "m20,120 c40-90 90-90 130-20s90 60 140-40h10v8a30 20 10 1 0-9 9t5 5z",
      ]
    case .previews:
      texts = [
        #"{"row": 1, "variables": {"message": "Hot"}, "effect": "wave", "parameters": {"amplitude": "2px"}}"#
      ]
    case .scenes: texts = Samples.scenes
    case .styles: texts = Samples.presets(.captions)
    case .channels: texts = Samples.presets(.channels)
    case .rules: texts = Samples.rules
    case .filters: texts = Samples.filters
    case .dates: texts = Samples.dates
    case .html: texts = Samples.html
    case .variables: texts = Samples.variables
    case .cellFormats: texts = Samples.cellFormats
    case .workbooks:
      return [Array(Self.workbook.parts.map(\.bytes).joined(separator: [Self.partSeparator]))]
    case .archives: return [Self.workbook.bytes]
    case .pictures: return try Samples.pictures()
    case .paints:
      let workspace = try Workspace()
      try workspace.text("/usr/bin/python3 '\(projectRoot)/Tests/Fixtures/make_paint_fonts.py'")
      return [try Files.read("\(workspace.path)/paints.ttf")]
    case .fonts: return try Samples.fontPaths.map { try Files.read($0) }
    }
    return texts.map { Array($0.utf8) }
  }

  /// Stands between the parts of a workbook while they are damaged. No XML has it.
  static let partSeparator: UInt8 = 1

  static var workbook: TestWorkbook {
    var book = TestWorkbook(Samples.sheet, formats: ["0.0%", "id:14"], merges: ["A2:A3", "C3:D4"])
    book.strings = ["<t>text</t>", "<r><t>a_x000D_</t></r><rPh><t>b</t></rPh>"]
    book.settings = "<workbookPr date1904='0'/><calcPr fullCalcOnLoad='1'/>"
    return book
  }
}

/// Between them, a target's samples use most of its grammar.
private enum Samples {
  static func pictures() throws -> [[UInt8]] {
    let workspace = try Workspace()
    try workspace.write(
      "make.py",
      """
      from PIL import Image
      exif = Image.Exif()
      exif[274] = 6
      profile = open("/usr/share/color/icc/ghostscript/a98.icc", "rb").read()
      picture = Image.radial_gradient("L").resize((40, 24)).convert("RGB")
      for name in ["a.jpg", "a.png", "a.webp"]:
          picture.save(name, exif=exif, icc_profile=profile)
      picture.convert("CMYK").save("b.jpg", progressive=True)
      picture.save("b.webp", save_all=True, append_images=[picture.rotate(90)], lossless=True)
      """)
    try workspace.text("/usr/bin/python3 make.py && rm make.py && avifenc --irot 1 a.png b.avif")
    return try workspace.names().map { try Files.read("\(workspace.path)/\($0)") }
  }

  static let feeds = [
    """
    <?xml version="1.0" encoding="windows-1251"?><rss><channel><item><g:text>a &amp; b</g:text>
    <text><![CDATA[c]]></text><g:shipping><price>1</price></g:shipping></item></channel></rss>
    """,
    "<feed><entry><link rel='a' href='b'/><text type='xhtml'>a<b>b</b><br/></text></entry></feed>",
  ]

  static let drawings = [
    """
    <!DOCTYPE svg [<!ENTITY e "red">]><svg width="2in" height="30" viewBox="0 0 9 4" style="background:&e;">
    <style>/* a */:root{--a:oklch(.7 .1 9)}@media x{a{b:c}}.b{fill:var(--a,#000);font:bold 2px/1 'Inter'}</style>
    <switch><foreignObject/><text class="b" y="3">a</text></switch><use href="#a"/></svg>
    """
  ]

  static let transcripts = [
    #"{"audio_duration": 1, "words": [{"text": "a", "start": 10, "end": 400, "speaker": "A"}]}"#,
    #"{"results": {"channels": [{"alternatives": [{"words": [{"word": "a", "start": 0, "end": 1}]}]}]}}"#,
    #"{"words": [{"text": "a", "start": 0, "end": 1, "type": "word"}, {"text": " ", "type": "spacing"}]}"#,
    #"{"pens": [{"bAttr": 1}], "events": [{"tStartMs": 9, "dDurationMs": 900, "segs": [{"utf8": "a", "pPenId": 0, "tOffsetMs": 5}]}]}"#,
    #"[Events]\#nFormat: Start, End, Text\#nDialogue: 0:00:00.10,0:00:01.00,{\k9\c&HFF&\b1}a\N{\p1}m{\p0\r}b"#,
  ]

  /// Arguments of `render`, with a bar between them.
  static let options = [
    """
    Hi there|--effect|wave|--param|amplitude=20|--duration|1:30|--fps|30000/1001|--frames|1-2|\
    -o|f%04d.png
    """,
    """
    Hi|--effect=rise|--exit|fade|--easing|spring(0.5,0.3)|--stagger|40ms|--delay|1|--by|word|\
    --effect-duration|2s
    """,
    """
    {{count}} {{a}}|--set|a=1|--count|0..1250.5|--count-format|currency:EUR|--lang|de|\
    --effect|roll|--seed|7
    """,
    """
    A b|--font-size|20|--stroke|0.1em|--shadow|1 2 3 red|--glow|4|--plate|red|\
    --plate-padding|2 3|--plate-radius|5%
    """,
    """
    A b c|--size|auto|--max-width|90|--max-lines|2|--line-spacing|1.2|--letter-spacing|2|\
    --padding|3|--weight|650
    """,
    """
    A|--size|64x48|--axis|wght=650|--feature|salt=2|--motion-blur|2|--at|1|--max-bytes|1.5MB|\
    --plays|3|-o|a.gif|-o|a.png
    """,
    """
    Hi|--effect|slide|--easing|cubic-bezier(0.1,2,0.3,1)|--safe-area|reels|--overflow|shrink|\
    --font-size|90|--jobs|2
    """,
    """
    {{count}}|--count|1:30..0|--count-format|mm:ss|--easing|steps(4)|--effect-duration|3|\
    --fps|12.5
    """,
  ]

  static let json = [
    #"""
    /* a */ {a: [1, -2.5e3, 0x1F, +.5, null, true], 'b': "\u00e9\ud83d\ude00\n\x41", c: {},} // d
    """#
  ]

  static let markup = [
    #"""
    **Bold *and* more** \* \n [a [b]{font-size=1.5em effect=float}]\#
    {color=#f50 shadow='1 1 2 red'} {{v}} {{v|markup}} {{{{
    """#,
    """
    [سلام]{lang=ar letter-spacing=2} [क्षत्रिय]{plate=red weight=700} co\u{AD}op \
    [👩🏽‍🚀]{effect=pop delay=1}
    """,
  ]

  static let expressions = [
    "0.2em * sin(tau * phase + index / 2) % 3 ^ 2",
    "index < 2 && !word ? mix(1, 20px, easeOutBack(progress)) : -5%",
    """
    noise(time * 3, index, 1) + random(frame, 2) * clamp(dx, 0, 400ms) \
    + max(1, floor(2.5), pow(2, 3))
    """,
  ]

  static let rules = [
    "not {{b c}} and (a * 2 - 1) / 4 % 3 >= -0.5 || !e.0.f && g != 'x'",
    "round(clamp(a, 0, 1e3), 2) + max(count(e), count(g), abs(-1e-300)) * floor(a)",
    "d < \"2027-01-01\" or true == a",
  ]

  static let filters = [
    "{{n|number:2}} {{n|currency:EUR:0}} {{ n | compact }} {{= {{n}} / 3 |percent}} {{{{",
    "{{n|plain|plural:=0=none;one=\\# #;other=[#]{color=red} a\\;b|markup}}",
    "{{d|date:long}} {{d|html|date:yMMMEdjm}} {{n|mm:ss}}",
  ]

  static let dates = [
    "2026-12-24T18:30:05.250+01:00", "24.12.26, 18:30", "12/24/2026 6:30 PM", "24. Dezember 2026",
    "Dec 24, 2026", "٢٤/١٢/٢٠٢٦",
  ]

  static let html = [
    """
    <![CDATA[<p class="a>b">One &amp; <b>two</b>&#146;<br/>&#x41;</p><!-- c --><pre> d</pre>\
    <style>e</style><ruby>f<rt>g</ruby>]]>
    """
  ]

  static let variables = [
    #"{"list": [{"tags": ["a", 1.50, null]}, {"tags": "b|c"}, {}], "price": {"net": 9.9e1}}"#
  ]

  static let colors = [
    "#f50",
    "#11223380",
    "conic-gradient(from 9deg at 20% 30%, red 10deg 0.5turn, color-mix(in oklch, red 9%, #00f))",
    "shader(waves, speed=2, color=hsl(9, 50%, 50%))",
    "oklch(70% 0.2 0.1turn / 0.5)",
    "radial-gradient(40% 9px at right 20% bottom 3px, red, blue)",
    "rgb(1 2 3 / 50%)",
    "hsla(120deg, 50%, 40%, 0.5)",
    "linear-gradient(90deg, red 10%, #00f 20% 80%, gold)",
    "linear-gradient(to top right, red, transparent)",
    "radial-gradient(circle at 30% 40%, red 0, rgb(0, 0, 9) 100%)",
  ]

  static let tables = [
    "id,text\r\n1,\"a, \"\"b\"\"\nc\"\r\n2,d\r\n",
    "sep=;\nTitle\n\nid;text\n1;a\n",
    "id\ttext\n1\ta",
    #"[{"id": 1, "text": "a", "b": {"c": [1.50]}}]"#,
    "{\"text\": \"a\"}\n{\"text\": null}\n",
  ]

  static let sheet = """
    <row r='1'><c r='A1' t='s'><v>0</v></c><c t='inlineStr'><is><t>b</t></is></c>
    <c><v>3</v></c></row>
    <row r='2'><c r='A2' t='s'><v>1</v></c><c s='1'><f>1/8</f><v>0.125</v></c><c><f>A1</f></c></row>
    <row r='3'><c r='B3' s='2'><v>45356.5</v></c><c t='d'><v>2024-03-05T14:30:00</v></c></row>
    <row hidden='1' ht='15'><c t='b'><v>1</v></c><c t='e'><v>#N/A</v></c></row>
    """

  static let cellFormats = [
    #"_("$"* #,##0.00_);[Red]\(#,##0.0,,%\);"-"??_);@"#,
    "[>=1000]##0.0E+00;[<-1.5]# ??/??;0 ?/16",
    "[$-411]ggge mmmmm dd aaa h:mm:ss.000 AM/PM;[h]:mm",
    "[$-2060401]dddd d mmmm yyyy bbbb;[$€-de-DE,107]General;[$-F800]d",
  ]

  static let captions = [
    #"""
    1
    00:00:00,100 --> 00:00:01,000
    <b>One</b> &amp; {\an8}two.

    2
    00:00:00,900 --> 00:00:02,000
    - 直す
    - سلام

    """#,
    """
    WEBVTT

    NOTE a

    id
    00:00.100 --> 00:02.000 line:1
    <v A>One<00:00:00.500><c> two</c> &#x41;<00:00:01.500> three

    """,
    """
    {"language": "en", "segments": [{"start": 0.1, "end": 2, "text": " A b", \
    "words": [{"word": " A", "start": 0.1, "end": 1}, {"word": "b"}]}]}
    """,
    """
    {"transcription": [{"offsets": {"from": 0, "to": 900}, "text": " Hi", \
    "tokens": [{"text": " H", "offsets": {"from": 1, "to": 2}}]}]}
    """,
  ]

  /// The built-in scenes in both versions of the format.
  static var scenes: [String] {
    // The tests' fonts have no generic families.
    let builtIn = presets(.scenes).map { $0.replacing(#""monospace""#, with: #""Inter""#) }
    let newest = builtIn.map { $0.replacing(#""version": 1"#, with: #""version": 2"#) }
    return builtIn + newest
  }

  static let fontPaths = [TestFonts.noto("SansThai-Regular"), TestFonts.variableInter]

  static func presets(_ kind: PresetKind) -> [String] {
    kind.builtIn.sorted { $0.key < $1.key }.map(\.value)
  }
}
