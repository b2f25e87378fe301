import Document
import Motion
import Raster
import Testing

@testable import ShellSupport
@testable import Templates
@testable import TestSupport

/// One file restyles every scene and caption style.
@Suite struct BrandTests {
  private static let light = """
    {version: 1, colors: {ground: '#F9F5EE', ink: '#0F3D3E', accent: '#E8492A'}, logo: 'logo.svg',
     fonts: {heading: 'Noto Serif', body: 'Inter'}, corners: 'round', motion: 'playful'}
    """
  private static let dark =
    "{version: 1, colors: {ground: '#0A0A0A', accent: '#C6FF3D'}, corners: 'square', motion: 'snappy'}"
  private static let bannerSizes = [
    "sale-banner": "600x200", "timer": "600x240", "word-swap": "1200x400", "badge": "480x480",
    "readme-header": "1280x320", "display-ad": "300x250,728x90,160x600",
  ]

  private func makeWorkspace() throws -> Workspace {
    let workspace = try Workspace()
    try workspace.text("mkdir house")
    try workspace.write("house/light.json", Self.light)
    try workspace.write("house/dark.json", Self.dark)
    try workspace.write(
      "house/logo.svg",
      #"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4" fill="currentColor"/></svg>"#
    )
    return workspace
  }

  @Test(arguments: PresetKind.scenes.builtIn.keys.sorted())
  func everySceneStandsHardValuesUnderALightAndADarkBrand(scene: String) throws {
    let sizes = Self.bannerSizes[scene] ?? "1080p,square,story"
    try makeWorkspace().text(
      """
      for brand in light dark; do
        textfx check --scene \(scene) --size \(sizes) --brand house/$brand.json --strict --stress >&2
      done
      """)
  }

  /// By WCAG's formula, which `Color.contrast` is tested against.
  @Test func derivedColorsReadOnAnyGround() throws {
    var random = SeededGenerator(seed: 5, frame: 0)
    for _ in 0..<60 {
      let ground = Color(hex: .random(in: 0...0xFFFFFF, using: &random))
      let accent = Color(hex: .random(in: 0...0xFFFFFF, using: &random))
      let colors = BrandColors([.ground: ground, .accent: accent]).all
      func contrast(_ text: String, on backing: String) throws -> Double {
        try #require(colors[text]).contrast(with: #require(colors[backing]))
      }
      for text in ["ink", "muted", "highlight"] {
        for backing in ["ground", "panel", "glow", "glow-2"] {
          #expect(try contrast(text, on: backing) >= 4.5, "\(text) on \(backing), of \(ground)")
        }
      }
      #expect(try contrast("on-accent", on: "accent") >= 4.5)
      #expect(try contrast("bright", on: "dark") >= 4.5)
    }
  }

  @Test func aSetValueWinsAndAClearSceneStaysClear() throws {
    let workspace = try makeWorkspace()
    try workspace.text(
      """
      branded() { textfx render --brand house/light.json --size 320x180 "$@"; }
      branded Hi -o plain.png
      branded --scene title-card --set title=Hi --set background=#FFEE00 -o set.png
      branded --scene lower-third --set name=Hi -o clear.png
      """)
    #expect(try workspace.image("plain.png").pixel(0, 0) == [0xF9, 0xF5, 0xEE, 255])
    #expect(try workspace.image("set.png").pixel(0, 0) == [0xFF, 0xEE, 0, 255])
    #expect(try workspace.image("clear.png").alpha(0, 0) == 0)
  }

  @Test func eachRowHasItsBrandAndTheLedgerFollowsIt() throws {
    let workspace = try makeWorkspace()
    try workspace.write("t.csv", "look,brand,offer\nlight,Acme,A\ndark,Acme,B\n")
    let batch =
      "textfx batch t.csv --scene sale-banner --brand 'house/{{look}}.json' -o '{{look}}.png'"
    let summaries = try workspace.text(
      "\(batch); sed -i s/0A0A0A/101030/ house/dark.json; \(batch)")
    #expect(summaries.hasSuffix("1 rendered, 1 skipped, 0 failed"))
    #expect(try workspace.image("light.png").pixel(300, 2) == [0xF9, 0xF5, 0xEE, 255])
    #expect(try workspace.image("dark.png").pixel(300, 2) == [0x10, 0x10, 0x30, 255])
  }

  @Test func aPrintedSceneNeedsNoBrand() throws {
    try makeWorkspace().text(
      """
      cp '\(projectRoot)/docs/examples/talk.vtt' .
      flags=(--scene audiogram --set 'title={{brand.ink}}' --captions talk.vtt --brand house/light.json)
      textfx render "${flags[@]}" --size 300x300 --at 1 -o a.png
      textfx render "${flags[@]}" --size 300x300 --print-scene > printed.json
      textfx render --scene printed.json --at 1 -o b.png
      cmp a.png b.png
      """)
  }

  @Test(arguments: PresetKind.captions.builtIn.keys.sorted())
  func everyCaptionStyleTakesTheFont(style: String) throws {
    let workspace = try Workspace()
    try workspace.write("b.json", "{version: 1, fonts: {body: 'Noto Serif'}}")
    let family = try workspace.text(
      """
      textfx captions '\(projectRoot)/docs/examples/talk.vtt' --style \(style) --brand b.json --strict \
        --size 360x640 --at 1 -o a.png --json | jq -r '.fonts[].family'
      """)
    #expect(family == "Noto Serif")
  }

  @Test(arguments: [
    ["colors: {grund: 'red'}", "Did you mean 'ground'?"],
    ["colors: {ink: '#0008'}", "opaque colours"],
    ["corners: 'rund'", "Did you mean 'round'?"], ["logo: 'gone.png'", "gone.png"],
  ])
  func aWrongBrandIsRefusedAtItsPlace(row: [String]) throws {
    let workspace = try Workspace()
    try workspace.write("b.json", "{version: 1, \(row[0])}")
    let ending = try workspace.run(
      "textfx render --scene social-card --set title=A --brand b.json -o a.png")
    ending.expectFailure(status: 2, saying: row[1])
    #expect(ending.errors.contains("b.json:1:"))
  }

  @Test func theFilesMeetTheirSchemas() throws {
    let workspace = try Workspace()
    try workspace.write(
      "b.json", ##"{"version": 1, "colors": {"ink": "#111"}, "corners": "soft"}"##)
    try workspace.text(
      """
      valid() { textfx schema $1 > schema.json; /usr/bin/python3 -W ignore -m jsonschema -i "$2" schema.json; }
      valid brand b.json
      for file in '\(projectRoot)'/presets/components/*.json; do valid component "$file"; done
      """)
  }
}
