import Document
import Testing

@testable import ShellSupport
@testable import TestSupport

@Suite struct ShaderFileTests {
  let render = "textfx render Hi --size 160x90 --quiet"
  let red = "{version: 1, kind: 'paint', params: {lift: {default: 0}}, color: 'rgb(1, lift, 0)'}"

  @Test func aSceneFindsItsShaderBesideItselfAndAFlagReachesIt() throws {
    let workspace = try Workspace()
    try workspace.text("mkdir 'a, b'")
    try workspace.write("a, b/red.json", red)
    try workspace.write(
      "a, b/s.json",
      "{version: 2, size: '20x20', layers: [{shape: 'rectangle', color: 'shader(red.json)'}]}")
    try workspace.text(
      """
      textfx render --scene 'a, b/s.json' --param lift=1 -o a.png
      textfx render --scene 'a, b/s.json' --param lift=1 --print-scene > p.json
      textfx render --scene p.json -o b.png
      """)
    #expect(try workspace.image("a.png").pixel(10, 10) == [255, 255, 0, 255])
    #expect(try workspace.image("b.png") == workspace.image("a.png"))
    try workspace.run("textfx render --scene 'a, b/s.json' --param lfit=1 -o a.png")
      .expectFailure(status: 2, saying: "Did you mean 'lift'?")
  }

  @Test func aCellCannotNameAShaderOutsideItsFolders() throws {
    let workspace = try Workspace()
    try workspace.write("red.json", red)
    try workspace.text("mkdir in && printf 'paint\\nshader(../red.json)\\n' > in/t.csv")
    try workspace.run("cd in && textfx batch t.csv --text Hi --color '{{paint}}' -o a.png")
      .expectFailure(status: 2, saying: "--asset-dir")
  }

  @Test(arguments: [
    ("--background 'shader(aurora)'", "the shader 'aurora', which moves"),
    ("--shader ripple", "the shader 'ripple', which moves"),
    ("--effect liquid", "the shader 'liquid', which moves"),
    ("--effect sparkle", "the particles of 'sparkle'"),
  ])
  func vectorFormatsRefuseWhatMoves(flags: String, message: String) throws {
    for name in ["a.svg", "a.lottie"] {
      let workspace = try Workspace()
      try workspace.run("\(render) \(flags) -o \(name)").expectFailure(status: 2, saying: message)
      #expect(workspace.names() == [])
    }
  }

  @Test(arguments: [
    "--background 'shader(mesh, speed=0)'", "--color 'shader(metal, speed=0)'",
    "--shader chromatic",
    "--plate 'conic-gradient(red, blue)'",
  ])
  func anSVGHoldsAStillOneAsAPicture(flags: String) throws {
    let workspace = try Workspace()
    try workspace.text(
      """
      \(render) --font-size 60 \(flags) -o a.svg -o a.png
      grep -q '<image' a.svg
      ffmpeg -v error -i a.svg -frames:v 1 b.png
      """)
    #expect(try workspace.image("b.png").difference(from: workspace.image("a.png")).mean < 1.5)
  }

  @Test func theSchemaAcceptsEveryShader() throws {
    let script = """
      textfx schema shader > schema.json
      for file in '\(projectRoot)'/presets/shaders/*.json; do inputs+=(-i "$file"); done
      /usr/bin/python3 -m jsonschema "${inputs[@]}" schema.json && textfx shaders | wc -l
      """
    #expect(try Workspace().text(script) == "\(PresetKind.shaders.builtIn.count)")
  }
}
