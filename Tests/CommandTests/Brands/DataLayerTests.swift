import Testing

@testable import ShellSupport
@testable import TestSupport

/// QR codes, lines through numbers, and layers that follow the sound or the speaker.
@Suite struct DataLayerTests {
  /// Silent but for the frames 10 to 19 of 30.
  private static let beep =
    #"ffmpeg -v error -f lavfi -i "aevalsrc='between(t,0.34,0.66)*sin(t*2500)/2':d=1" beep.wav"#

  @Test func aQRCodeIsReadBackFromEveryFormat() throws {
    let workspace = try Workspace()
    let link = "https://example.com/größe?id=12345&x=Y"
    try workspace.write(
      "s.json",
      """
      {version: 2, size: '480x270', duration: 2, background: 'linear-gradient(#135, #A53)', layers: [
        {text: 'Scan', box: [0, 0, 300, 270], effect: 'wave'}, {qr: '{{link}}', box: [331, 91, 87, 87]}]}
      """)
    let read = try workspace.text(
      """
      textfx render --scene s.json --set 'link=\(link)' --quiet -o a.mp4 -o a.jpg
      textfx render --scene s.json --set 'link=\(link)' --quiet --max-bytes 150KB -o a.gif
      for file in a.mp4 a.jpg a.gif; do
        ffmpeg -v error -y -i $file -vf 'reverse,scale=iw*2:-1' -frames:v 1 last.png
        zbarimg --quiet --raw --nodbus --oneshot -Sbinary last.png; echo
      done
      """)
    #expect(read == [link, link, link].joined(separator: "\n"))
  }

  @Test func aQRCodeHasWholePixelsAndAQuietZone() throws {
    // Version 1 has 21 modules, so 100 px hold 29 of 3 px.
    let image = try Rendered(layers: "{qr: 'A', box: [0, 0, 100, 100]}", "--size 100x100").image()
    #expect(Set(image.bytes) == [0, 255])
    #expect((0..<100).filter { image.pixel($0, 19)[0] == 0 }.first == (100 - 21 * 3) / 2)
    let small = problem { try Rendered(layers: "{qr: 'A', box: [0, 0, 57, 57]}") }
    #expect(small.contains("at least 58 px"))
    #expect(problem { try Rendered(layers: "{qr: 'A', color: 'gold'}") }.contains("may not scan"))
  }

  @Test func anAreaLiesUnderItsPoints() throws {
    let layer = "{shape: 'area', points: '{{list}}', box: [0, 0, 200, 100]}"
    let clip = try Rendered(
      layers: layer, "--size 200x100 --background transparent --set list=10|30|15")
    // Two trapezoids, with the heights 0, 100 and 25.
    #expect(abs(try clip.image().ink().area - (100 * 50 + 100 * 62.5)) < 20)
  }

  @Test(arguments: [
    "{waveform: 'bars'}", "{waveform: 'line'}",
    "{shape: 'ellipse', animate: {scale: '0.2 + level'}}",
    "{text: 'Hi', effect: {kind: 'static', animators: [{y: 'level * 9'}]}}",
    "{shape: 'ellipse', shader: {kind: 'color', color: 'rgb(level, 1, 0)'}, start: 0.1}",
  ])
  func aLayerFollowsTheSoundWithinAFrame(layer: String) throws {
    let workspace = try Workspace()
    try workspace.write("s.json", "{version: 2, size: '160x60', duration: 1, layers: [\(layer)]}")
    let render = "textfx render --scene s.json --quiet --allow dropped --format rgba -o -"
    let frames = Image.split(
      try workspace.bytes("\(Self.beep); \(render) --audio beep.wav"), width: 160, height: 60)
    let loud = (4..<30).filter { frames[$0] != frames[4] }
    #expect(loud.first == 10)
    #expect(loud.last == 19 || loud.last == 20)
    try workspace.run(render).expectFailure(status: 2, saying: "needs the clip's sound")
  }

  @Test func aTextNamesWhoSpeaks() throws {
    let workspace = try Workspace()
    try workspace.write(
      "t.vtt",
      "WEBVTT\n\n00:00.000 --> 00:01.000\n<v Tom &amp; Ann>Hi\n\n00:01.000 --> 00:02.000\n<v.loud **Host**>Hi\n"
    )
    try workspace.write(
      "s.json",
      """
      {version: 2, size: '320x180', layers: [{captions: 't.vtt'},
        {text: '{{= fixed ? fixed : @speaker}}', 'font-size': 20, valign: 'top'}]}
      """)
    try workspace.text(
      """
      shown() { textfx render --scene s.json --quiet --set "fixed=$2" --frames $1-$1 --format rgba -o -; }
      cmp <(shown 29 '') <(shown 29 'Tom & Ann')
      cmp <(shown 30 '') <(shown 30 '**Host**')
      """)
  }

  @Test(arguments: [
    ["The best stores do not sell products", "4", "The best stores|do not sell products"],
    ["We went to the shop and we bought a lamp", "6", "We went to the shop|and we bought a lamp"],
    ["Wir gehen heute in den Garten", "4", "Wir gehen heute|in den Garten"],
  ])
  func captionPagesBreakAtPhrases(row: [String]) throws {
    let pages = try Workspace().pages(
      of: "1\n00:00:00,000 --> 00:00:04,000\n\(row[0])\n", "--max-words \(row[1])")
    #expect(pages.joined(separator: "|") == row[2])
  }

  @Test func aCueOfTwoSpeakersNamesBoth() throws {
    let workspace = try Workspace()
    try workspace.write(
      "t.vtt", "WEBVTT\n\n00:00.000 --> 00:02.000\n<v Ann>Well?</v>\n<v Tom>Yes.</v>\n")
    try workspace.write(
      "s.json",
      """
      {version: 2, size: '320x180', layers: [{captions: 't.vtt'},
        {text: '{{= fixed ? fixed : @speaker}}', 'font-size': 20, valign: 'top'}]}
      """)
    try workspace.text(
      """
      shown() { textfx render --scene s.json --quiet --set "fixed=$1" --frames 9-9 --format rgba -o -; }
      cmp <(shown '') <(shown 'Ann / Tom')
      """)
  }
}
