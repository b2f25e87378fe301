import Authoring
import Commands
import Platform
import Support
import Testing

@Suite struct PNGOutputTests {
  let clip = "textfx render Hi --font \(TestFonts.inter) --effect wave --size 101x53 --fps 5"

  @Test(arguments: ["navy", "transparent"]) func stripsDecodeToTheFrames(background: String) throws
  {
    let workspace = try Workspace()
    let raw = try workspace.bytes(
      "\(clip) --background \(background) -o - --format rgba -o a/ -o 'b/n%d.png'")
    try workspace.text("\(clip) --background \(background) -o c/ --quality high")
    let expected = try Rendered(
      "Hi",
      "--font \(TestFonts.inter) --effect wave --size 101x53 --fps 5 --background \(background)")
    #expect(workspace.names(in: "a") == (0..<10).map { "frame_000\($0).png" })
    for frame in 0..<10 {
      for name in ["a/frame_000\(frame).png", "b/n\(frame).png", "c/frame_000\(frame).png"] {
        #expect(try workspace.image(name) == expected.frame(frame))
      }
    }
    #expect(
      try workspace.frames(of: "a/frame_%04d.png", width: 101, height: 53).flatMap(\.bytes) == raw)
    // libpng and ffmpeg forgive a wrong Adler-32 or CRC; pngcheck does not.
    #expect(try workspace.text("pngcheck -q a/*.png c/*.png") == "")
  }

  @Test func aPartKeepsItsNumbersAndStaleFramesGo() throws {
    let workspace = try Workspace()
    try workspace.text(
      "\(clip) --duration 4 -o f/; touch f/notes.txt f/frame_20241225.png; rm f/frame_000[2-9].png")
    try workspace.text("\(clip) --frames 7-8 -o f")
    #expect(
      workspace.names(in: "f") == [
        "frame_0000.png", "frame_0001.png", "frame_0007.png", "frame_0008.png",
        "frame_20241225.png", "notes.txt",
      ])
  }

  @Test func aStillShowsItsMoment() throws {
    let workspace = try Workspace()
    try workspace.text("\(clip) -o f/ -o 'deep/er/50%done.png' --at 600ms --sheet sheet.png")
    #expect(try workspace.image("deep/er/50%done.png") == workspace.image("f/frame_0003.png"))
    #expect(try workspace.image("sheet.png").width > 400)
  }

  @Test func theReportDescribesTheOutputs() throws {
    let workspace = try Workspace()
    let report = try JSON(text: workspace.text("\(clip) -o a.png -o b.gif --json"))
    let outputs = report["outputs"]!.list
    #expect(
      outputs.map { $0["path"]?.text } == ["a.png", "b.gif"]
        && outputs.map { $0["frames"]?.double } == [1, 10])
    #expect(
      outputs[1]["bytes"]?.double == Files.size(of: "\(workspace.path)/b.gif").map(Double.init)
        && outputs[1]["duration"]?.double == 2)
    #expect(
      report["alt"]?.text == "Hi" && report["fonts"]?.list[0]["file"]?.text == TestFonts.inter)
  }

  @Test func aDryRunWritesNothingAndASampleNeedsNoText() throws {
    let workspace = try Workspace()
    #expect(
      try workspace.text("\(clip) -o new/a.gif --sheet s.png --dry-run").contains(
        "would write new/a.gif")
        && workspace.names().isEmpty)
    #expect(
      try workspace.run("textfx render --effect wave --size 200x100").errors.contains("sample"))
    #expect(workspace.names(in: "frames").count == 60)
  }

  @Test func theProgressBarShowsTheTimeLeftOnATerminalOnly() throws {
    #expect(
      ProgressBar.line(done: 25, total: 100, elapsed: 30, width: 48)
        == "[##------] 25/100 frames, 1:30 left")
    let workspace = try Workspace()
    #expect(try workspace.run(clip).errors.isEmpty)
    #expect(
      try workspace.text("TERM=xterm script -qec '\(clip)' /dev/null").contains("10/10 frames"))
    #expect(try workspace.text("TERM=xterm script -qec '\(clip) --quiet' /dev/null") == "")
  }

  @Test func theBinaryRunsAloneWithoutTheSwiftRuntime() throws {
    let workspace = try Workspace()
    #expect(try !workspace.text("cp \"$(command -v textfx)\" alone; ldd alone").contains("swift"))
    #expect(
      try JSON(text: workspace.text("env -i ./alone effects --json")).list.count
        == PresetLibrary.Kind.effects.builtIn.count)
  }
}
