import Authoring
import Platform
import Support
import Testing

/// The formats with alpha and the size budget, decoded again by ffmpeg and Pillow.
@Suite struct AlphaOutputTests {
  let clip =
    "textfx render Hi --font \(TestFonts.inter) --size 120x60 --font-size 40 --color '#FF5A1F' --background transparent --effect slide --duration 2 --fps 10"

  /// Pillow's frames at each tenth of a second, the total milliseconds, and the loop count.
  func pillow(_ name: String, in workspace: Workspace) throws -> (frames: [Image], facts: String) {
    try workspace.write(
      "decode.py",
      """
      import sys
      from PIL import Image, ImageSequence
      picture, total = Image.open(sys.argv[1]), 0
      for frame in ImageSequence.Iterator(picture):
          pixels = frame.convert("RGBA").tobytes()
          total += frame.info["duration"]
          sys.stdout.buffer.write(pixels * round(frame.info["duration"] / 100))
      print(round(total), picture.info.get("loop"), file=sys.stderr)
      """)
    let ending = try workspace.run("/usr/bin/python3 decode.py \(name)")
    return (Image.split(ending.output, width: 120, height: 60), ending.errors.trimmed)
  }

  @Test(arguments: ["mov", "webm", "apng", "webp", "gif"]) func eachFormatHasThePNGsAlphaAndColour(
    ending: String
  )
    throws
  {
    let workspace = try Workspace()
    try workspace.text("\(clip) -o f/ -o a.\(ending)")
    let frames = try workspace.frames(of: "f/frame_%04d.png", width: 120, height: 60)
    let decoded =
      try ending == "mov"
      ? workspace.frames(of: "a.mov", width: 120, height: 60)
      : ending == "webm"
        ? workspace.frames(of: "a.webm", width: 120, height: 60, decoder: "-c:v libvpx-vp9")
        : pillow("a.\(ending)", in: workspace).frames
    try #require(decoded.count == 20)
    let (alphaError, colorError) =
      ["mov": (1, 4), "webm": (40, 12)][ending] ?? (0, ending == "gif" ? 2 : 0)
    for (image, frame) in zip(decoded, frames) {
      let pairs = Array(zip(image.pixels, frame.pixels))
      #expect(
        pairs.allSatisfy {
          abs($0.w - (ending == "gif" ? ($1.w >= 128 ? 255 : 0) : $1.w)) <= alphaError
        })
      // The edges would be the first to darken.
      #expect(
        pairs.filter { $1.w >= 128 }.allSatisfy {
          max(abs($0.x - $1.x), abs($0.y - $1.y), abs($0.z - $1.z)) <= colorError
        })
    }
  }

  @Test(arguments: ["apng", "webp"]) func playsAndLengthAreAsAsked(ending: String) throws {
    let workspace = try Workspace()
    try workspace.text("\(clip) --plays 3 -o a.\(ending); \(clip) -o b.\(ending)")
    #expect(
      try pillow("a.\(ending)", in: workspace).facts == "2000 3"
        && pillow("b.\(ending)", in: workspace).facts == "2000 0")
  }

  @Test(arguments: ["transparent", "navy"]) func aRestCostsAGIFUnder40BytesAFrame(
    background: String
  ) throws {
    let workspace = try Workspace()
    try workspace.text(
      "\(clip) --background \(background) -o a.gif; \(clip) --background \(background) --duration 12 -o b.gif"
    )
    #expect(
      Files.size(of: "\(workspace.path)/b.gif")! - Files.size(of: "\(workspace.path)/a.gif")! < 100
        * 40)
    let frames = try workspace.frames(of: "b.gif", width: 120, height: 60)
    #expect(frames.count == 120 && frames[20...].allSatisfy { $0 == frames[19] })
  }

  @Test func firstFrameRestShowsTheStillAndLeavesVideoAlone() throws {
    let workspace = try Workspace()
    try workspace.text("\(clip) --first-frame rest -o a.apng -o f/ -o still.png")
    let frames = try workspace.frames(of: "a.apng", width: 120, height: 60)
    #expect(
      try frames[0] == workspace.frames(of: "still.png", width: 120, height: 60)[0]
        && workspace.image("f/frame_0000.png").isClear)
  }

  @Test(arguments: ["gif", "mp4", "webp", "apng"])
  func aBudgetKeepsSizeAndDurationAndSaysWhatItCost(ending: String)
    throws
  {
    let workspace = try Workspace()
    let busy = "\(clip) --effect wave --background navy --fps 25 -o a.\(ending)"
    let full = try #require(
      JSON(text: workspace.text("\(busy) --json"))["outputs"]?.list[0]["bytes"]?.double)
    let report = try JSON(text: workspace.text("\(busy) --max-bytes \(Int(full * 0.6)) --json"))
    let output = try #require(report["outputs"]?.list[0])
    #expect(
      Double(Files.size(of: "\(workspace.path)/a.\(ending)")!) == output["bytes"]?.double
        && output["bytes"]!.double! <= full * 0.6)
    #expect(
      output["width"]?.double == 120 && output["duration"]?.double == 2
        && report["warnings"]!.list[0].text!.contains("to stay under"))
    let failed = try workspace.run("rm a.*; \(busy) --max-bytes 0.3KB")
    #expect(
      failed.status == 2 && failed.errors.contains("cannot be made smaller than")
        && workspace.names() == [])
  }

  @Test func aMissingEncoderIsNamedBeforeRendering() throws {
    let workspace = try Workspace()
    try workspace.write(
      "ffmpeg",
      "#!/bin/sh\ncase $* in *-encoders*) ffmpeg -hide_banner -encoders | grep -v libvpx;; *) touch started;; esac\n"
    )
    let ending = try workspace.run("chmod +x ffmpeg; \(clip) --ffmpeg ./ffmpeg -o a.webm")
    #expect(
      ending.status == 2 && ending.errors.contains("needs the encoder libvpx-vp9")
        && workspace.names() == ["ffmpeg"])
  }
}
