import Authoring
import Raster
import Support
import Testing

/// Files of each released format version, with results that follow from what they say.
@Suite struct StoredFormatTests {
  let folder = "\(projectRoot)/Tests/Fixtures/version-1"

  @Test func aSceneOfVersion1Renders() throws {
    let workspace = try Workspace()
    let report = try JSON(
      text: workspace.text(
        "textfx render --scene '\(folder)/scene.json' --set 'headline=Big [deal]{.hot}' -o f/ --json"
      ))
    #expect(
      report["alt"]?.text == "Big deal\nShop now\n1.200 sold"
        && report["warnings"]?.list.isEmpty == true)
    #expect(workspace.names(in: "f").count == 60)
    let (first, second) = (
      try workspace.image("f/frame_0020.png"), try workspace.image("f/frame_0059.png")
    )
    #expect(
      first.pixel(1, 1).prefix(3) == [0x0B, 0x3B, 0x36]
        && second.pixel(1, 1).prefix(3) == [0x40, 0, 0x40])
    #expect(
      first.pixel(1, 199).prefix(3) == [0, 0, 255] && second.pixel(1, 199).prefix(3) == [0, 0, 255])
  }

  @Test func anEffectOfVersion1Renders() throws {
    let flags = "--font-size 40 --effect \(folder)/effect.json"
    let (rest, full, plain) = (
      try Rendered("Hi you", "--font-size 40").image(), try Rendered("Hi you", flags),
      try Rendered("Hi you", "\(flags) --param plain=true")
    )
    #expect(try plain.image(at: 0.75).ink().bounds == rest.ink().bounds.offsetBy(dx: -10, dy: 0))
    #expect(try full.image(at: 0.5) != plain.image(at: 0.5) && full.lastFrame() == rest)
  }

  @Test func aCaptionStyleOfVersion1Renders() throws {
    let workspace = try Workspace()
    try workspace.write(
      "a.vtt", "WEBVTT\n\n00:00.000 --> 00:03.000\nHHH <00:01.000>HHH <00:02.000>HHH\n")
    try workspace.text(
      "textfx captions a.vtt --style '\(folder)/caption-style.json' --size 400x200 --at 1.5 -o a.png"
    )
    let image = try workspace.image("a.png")
    let colors: [ArraySlice<Int>] = [[0, 0, 255], [0, 255, 0], [255, 0, 0]]
    let starts = colors.compactMap { color in
      (0..<400).first { x in (100..<200).contains { image.pixel(x, $0).prefix(3) == color } }
    }
    #expect(starts.count == 3 && starts == starts.sorted())
  }

  /// Its inputs include the version of textfx, so an older record means that the output is made again.
  @Test func batchStateOfVersion1IsRead() throws {
    let result = try Workspace().text(
      """
      printf 'text\\nHi\\n' > t.csv; run() { textfx batch t.csv --text '{{text}}' --size 64x64 -o a.png; }
      run > /dev/null; record=$(echo .textfx/*.json); now=$(jq -c '{inputs, bytes}' $record)
      jq ". + $now" '\(folder)/batch-record.json' > $record; run
      cp '\(folder)/batch-record.json' $record; run
      """)
    #expect(
      result == "1 row: 0 rendered, 1 skipped, 0 failed\n1 row: 1 rendered, 0 skipped, 0 failed")
  }
}
