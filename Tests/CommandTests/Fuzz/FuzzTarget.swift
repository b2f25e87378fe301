import Assets
import Commands
import Document
import Jobs
import Motion
import Platform
import Raster
import Rendering
import Support
import Syntax
import Tables
import Templates
import Testing
import Typesetting

@testable import ShellSupport
@testable import TestSupport

/// A reader with valid samples. What it accepts is taken on through resolving and drawing.
/// scripts/fuzz reads the names from the first lines of the body.
enum FuzzTarget: String, CaseIterable, CustomTestStringConvertible {
  case options, json, markup, expressions, colors, tables, captions, effects, scenes, styles, fonts
  case rules, filters, dates, html, variables
  case workbooks, cellFormats, archives, pictures, channels
  case scripts, paths, transitions, vectors, previews
  case feeds, drawings, urls, paints, shaders
  case brands, components, addresses

  var testDescription: String { rawValue }

  /// `path` holds `bytes`, under a name that `store` has not seen.
  func read(_ bytes: [UInt8], at path: String, store: Store) throws {
    let text = String(decoding: bytes, as: UTF8.self)
    func render(_ arguments: String...) throws { try draw(["render"] + arguments, store: store) }
    func captions(_ arguments: String...) throws {
      try draw(["captions"] + arguments, store: store)
    }

    switch self {
    case .options:
      // A lone dash would wait for standard input.
      let arguments = text.split(separator: "|").filter { !$0.hasSuffix("-") }
      try draw(["render"] + arguments.map(String.init), store: store)
    case .json:
      let written = try JSON(text: text).written()
      let writtenAgain = try? JSON(text: written).written()
      #expect(writtenAgain == written, "What is written is read back the same.")
    case .markup:
      try render("--markup", "--set", "v=*a*", "--text", text)
    case .expressions:
      let formula = JSON.string(text).written()
      let effect = "{version: 1, kind: 'loop', animators: [{x: \(formula), scale: \(formula)}]}"
      try StagedFile.write(effect, to: path)
      try render("Hi", "--effect", path)
    case .colors:
      try render("Hi", "--color", text, "--background", text, "--allow", "invisible")
    case .tables, .feeds:
      let table = try DataTable(
        path: path, wanted: ["text"], findings: Findings())
      let lines = table.rows.map(\.line)
      #expect(!lines.isEmpty)
      #expect(lines == lines.sorted())
    case .workbooks:
      let texts = bytes.split(separator: Self.partSeparator, omittingEmptySubsequences: false)
      let parts = zip(Self.workbook.parts, texts).map { part, text in
        TestWorkbook.Part(name: part.name, bytes: Array(text))
      }
      try showCells(of: TestWorkbook.zip(parts), at: path)
    case .cellFormats:
      let cells = ["0", "-1234.5678", "45356.75", "1e-300", "1.7e308", "0.9999999"].map { value in
        "<row><c s='1'><v>\(value)</v></c></row>"
      }
      let rows = TestWorkbook.row("text") + cells.joined()
      try showCells(of: TestWorkbook(rows, formats: [text]).bytes, at: path)
    case .archives:
      try showCells(of: bytes, at: path)
    case .urls:
      #expect(!"https://a.test/\(text)?secret".quoted.mentions("?secret"))
      _ = "https://\(text)".fileExtension + text.withoutSecrets
    case .pictures, .drawings:
      var source = PictureSource(path: path, fonts: try FontLibrary()) {
        throw Problem("no ffmpeg")
      }
      source.drawingSize = 16
      let file = try PictureFile(bytes, from: source)
      guard file.bounds.width * file.bounds.height < 1 << 20 else { return }
      let bitmap = try file.bitmap()
      #expect(bitmap.bounds == file.bounds)
      #expect(bitmap.margins?.ink.width ?? 1 > 0)
      #expect((0...1).contains(bitmap.subject.x))
    case .captions:
      try captions(path, "--style", "glide")
    case .effects:
      try render("Go {{count}}", "--count", "8..11", "--effect", path)
    case .shaders:
      let isPaint = text.contains(#""paint""#)
      try render("Go", isPaint ? "--background" : "--shader", isPaint ? "shader(\(path))" : path)
    case .scenes:
      try render("--scene", path)
    case .styles:
      try captions("\(projectRoot)/docs/examples/talk.vtt", "--style", path)
    case .channels:
      let isAd = text.contains("click-tag")
      let link = isAd ? ["--click-url", "https://example.com"] : []
      try draw(["render", "Hi", "--effect", "rise", "--for", path] + link, store: store)
    case .scripts:
      try captions("\(projectRoot)/docs/examples/talk.vtt", "--script", path)
    case .paths:
      let data = JSON.string(text).written()
      let layers = "{shape: 'path', path: \(data), stroke: 2}, {text: 'Hi', 'text-path': \(data)}"
      try StagedFile.write("{version: 2, layers: [\(layers)]}", to: path)
      try render("--scene", path)
    case .transitions:
      let transition = JSON.string(path).written()
      let cards = "{layers: [{text: 'A'}]}, {transition: \(transition), layers: [{text: 'B'}]}"
      try StagedFile.write("{version: 2, cards: [\(cards)]}", to: path + ".scene.json")
      try render("--scene", path + ".scene.json")
    case .brands:
      try render("--scene", "sale-banner", "--brand", path)
    case .components:
      let layer = "{use: \(JSON.string(path).written()), vars: {value: '3 EUR'}}"
      try StagedFile.write("{version: 2, layers: [\(layer)]}", to: path + ".scene.json")
      try render("--scene", path + ".scene.json")
    case .addresses:
      var flags = Flags()
      flags.add(Setting("story-ad", at: nil), for: .run.scene)
      flags.add(Setting("135x240", at: nil), for: .clip.size)
      flags.add(Setting("1", at: nil), for: .clip.fps)
      let reply = try PictureService(flags: flags, key: nil).reply(to: text)
      #expect([.ok, .badRequest, .forbidden, .notFound].contains(reply.status))
    case .vectors:
      try render("Go", "--effect", path, "--duration", "0.3", "-o", path + ".svg")
    case .previews:
      var flags = Flags()
      flags.add(Setting("badge", at: nil), for: .run.scene)
      flags.add(Setting("160x90", at: nil), for: .clip.size)
      let row = PreviewedTemplate(flags: flags).trial(of: try PreviewChoice(parsing: bytes))
      #expect(row.clips.isEmpty != row.errors.isEmpty)
    case .fonts:
      try render("Hi ที่", "--font", path, "--weight", "600")
    case .paints:
      let letters = String(
        String.UnicodeScalarView((0x100..<0x134).compactMap(Unicode.Scalar.init)))
      try render(letters, "--font", path, "--break-words", "--allow", "invisible")
    case .rules:
      let values = try TestValues("{a: 1.5, 'b c': '', d: '2026-12-24', e: [{f: 0}], g: 'x|y'}")
      _ = try values.holds(text)
      _ = try values.fill("{{= \(text) |plural:other=#}}")
    case .filters:
      try StagedFile.write("{n: 1250.5, d: '2026-12-24 18:00'}", to: path + ".json")
      defer { Files.remove(path + ".json") }
      try render("--vars", path + ".json", "--text", text)
    case .dates:
      let values = try TestValues(cell: text, locale: "de", language: "ja")
      let day = try values.fill("{{v|date:iso}}") ?? ""
      #expect(try TestValues(cell: day).fill("{{v|date:iso}}") == day)
      _ = try TestValues(cell: text).fill("{{v|date:full}}")
    case .html:
      try render("{{v|html}}", "--set", "v=\(text)")
    case .variables:
      for item in try TestValues(text).items(of: "list") {
        _ = try item.items(of: "item.tags").map { try $0.fill("{{item}} {{price.net|number}}") }
      }
    }
  }

  private func showCells(of workbook: [UInt8], at path: String) throws {
    Files.remove(path)
    try workbook.withUnsafeBytes { try Files.write($0, to: path, knownAs: path) }
    var options = TableOptions()
    options.hiddenRows = .skip
    let table = try DataTable(path: path, options: options, wanted: ["text"], findings: Findings())
    #expect(table.rows.map(\.line) == table.rows.map(\.line).sorted())
    let german = try Language(parsing: "de")
    for index in table.rows.indices {
      for column in table.columns {
        let cell = try? table.cell(ofRow: index, column: column.looseKey, locale: german)
        guard case .number(let number) = cell?.content else { continue }
        #expect(Double(number.plainText) != nil, "A stored number is a plain decimal.")
      }
    }
  }

  /// Resolves a command and paints a few of its frames, unless the canvas is large.
  private func draw(_ arguments: [String], store: Store) throws {
    guard var request = try request(arguments, store: store) else { return }
    let scene = request.composed.tree
    guard scene.canvas.width * scene.canvas.height < 1 << 20 else { return }
    let painter = scene.makePainter()
    for frame in (0..<scene.frameCount).sampled(7).prefix(4) {
      _ = try painter.paint(frame: frame)
    }
    try request.check(.beforeWriting)
  }

  /// Nil when the arguments ask for no run, as `--help` does.
  private func request(_ arguments: [String], store: Store) throws -> RenderRequest? {
    let command = arguments[0]
    let common = ["--font-dir", TestFonts.folder, "--no-system-fonts", "--size", "320x180"]
    let parsed = try Invocation.parse([command] + common + arguments.dropFirst())
    guard case .run(_, let invocation) = parsed else { return nil }
    let warnings = Findings()
    if command == "render" {
      let flags = try invocation.flagsWithText()
      return try ClipMaker(flags: flags, store: store).clip(findings: warnings).request
    }
    var flags = invocation.flags
    flags.add(Setting(arguments[1], at: nil), for: .layer.captions)
    flags.replace(.layer.captionStyle, with: flags.all(.run.captionStyle))
    let maker = ClipMaker(flags: flags, captions: CaptionsRequest(), store: store)
    return try maker.clip(findings: warnings).request
  }
}
