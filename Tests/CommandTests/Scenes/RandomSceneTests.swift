import Motion
import Platform
import Rendering
import Testing

@testable import ShellSupport
@testable import TestSupport

/// What holds for every valid scene. Each test run tries a few seeds, and scripts/fuzz goes on.
@Suite struct RandomSceneTests {
  /// A frame is a pure function of the scene and its number, whatever was painted before it.
  @Test(arguments: 0..<16 as Range<UInt64>)
  func anyOrderOfFramesGivesTheSamePixels(seed: UInt64) throws {
    try SceneTrial(seed: seed).paintInAnyOrder()
  }

  @Test(arguments: 0..<3 as Range<UInt64>) func everyCommandRunsTwice(seed: UInt64) throws {
    try SceneTrial(seed: seed).runEveryCommandTwice()
  }

  @Test(arguments: 0..<6 as Range<UInt64>) func everyCommandJudgesAlike(seed: UInt64) throws {
    try SceneTrial(seed: seed).compareVerdicts()
  }

  @Test(arguments: 0..<3 as Range<UInt64>) func aBatchIsTheSameForAnyJobs(seed: UInt64) throws {
    try SceneTrial(seed: seed).compareJobs()
  }

  @Test(arguments: 0..<8 as Range<UInt64>) func eachGIFFrameIsCloseToItsPNG(seed: UInt64) throws {
    try SceneTrial(seed: seed).compareGIFWithFrames()
  }

  @Test(arguments: 0..<2 as Range<UInt64>) func noChangeIsSkipped(seed: UInt64) throws {
    try SceneTrial(seed: seed).changeEachInput()
  }

  @Test(arguments: 0..<4 as Range<UInt64>) func aDiffListsJustWhatDiffers(seed: UInt64) throws {
    try SceneTrial(seed: seed).compareDiffWithFrames()
  }

  /// One more seed in a test run, and as many as there is time for under scripts/fuzz.
  @Test func allOfItHoldsForFurtherSeeds() throws {
    let first = (Machine.variable("TEXTFX_FUZZ_SEED").flatMap { UInt64($0) } ?? 1) * 1000
    let seconds = Machine.variable("TEXTFX_FUZZ_SECONDS").flatMap { Double($0) }
    let end = Machine.uptime + (seconds ?? 0)
    var seed = first
    repeat {
      let trial = try SceneTrial(seed: seed)
      try trial.paintInAnyOrder()
      try trial.runEveryCommandTwice()
      try trial.compareVerdicts()
      try trial.compareJobs()
      try trial.compareGIFWithFrames()
      try trial.changeEachInput()
      try SceneTrial(seed: seed).compareDiffWithFrames()
      seed += 1
    } while Machine.uptime < end
    if seconds != nil { print("fuzz: randomScenes: \(seed - first) scenes") }
  }
}

/// A random scene in a folder of its own.
private struct SceneTrial {
  private static let fonts = "--font-dir '\(TestFonts.folder)' --no-system-fonts"
  private static let unwaived = "--scene scene.json \(fonts)"
  private static let clip = "\(unwaived) \(RandomScene.waivers)"
  private static let render = "textfx render \(clip) \(RandomScene.values) --quiet"
  private static let batch = "textfx batch rows.csv \(clip) --quiet"

  let seed: UInt64
  let scene: RandomScene
  let workspace: Workspace

  init(seed: UInt64) throws {
    self.seed = seed
    scene = RandomScene(seed: seed)
    workspace = try scene.makeWorkspace()
  }

  /// Every command must succeed, so none has ended on a signal either.
  @discardableResult private func run(_ script: String) throws -> String {
    let ending = try workspace.run("set -e\n\(script)")
    try #require(ending.status == 0, "seed \(seed): \(script)\n\(ending.errors)\n\(scene.text)")
    return String(decoding: ending.output, as: UTF8.self)
  }

  func paintInAnyOrder() throws {
    let clip = try Rendered(
      arguments: ["--scene", "\(workspace.path)/scene.json", "--fps", "6"]
        + ["--vars", "\(workspace.path)/values.json"])
    let frames = 0..<clip.tree.frameCount
    let fresh = try frames.map(clip.frame)
    #expect(Set(fresh.map(\.bytes)).count > 1)

    // One worker paints all frames in turn, and one of several gets some of them.
    let painter = clip.tree.makePainter()
    var random = SeededGenerator(seed: seed, frame: 1)
    for frame in frames + frames.shuffled(using: &random) {
      _ = try painter.paint(frame: frame)
      #expect(Image(painter.bitmap) == fresh[frame], "seed \(seed), frame \(frame)")
    }
  }

  func runEveryCommandTwice() throws {
    let rasters = "-o frames/ -o 'f%03d.png' -o a.png -o a.jpg -o a.gif -o a.mp4 -o a.apng"
    let vectors = "\(Self.render) -o a.svg -o a.json -o a.lottie -o a.zip"
    try run(
      """
      for round in 1 2; do
        \(Self.render) \(rasters) --sheet sheet.png
        \(scene.needsPixels ? "" : vectors)
        \(Self.batch) -o 'o/{{id}}.gif' -o 'o/{{id}}/' --review o/index.html --manifest m.json \
          --sheet o/sheet.png
        textfx check \(Self.clip) --data rows.csv --sheet findings.png
        textfx layout \(Self.clip) \(RandomScene.values) > layout.json
        md5sum a.* f0*.png frames/* o/*.gif layout.json > sums$round
      done
      diff sums1 sums2 >&2
      """)
  }

  /// Without waivers, a clip is refused by every command or by none.
  func compareVerdicts() throws {
    let clip = "\(Self.unwaived) \(RandomScene.values)"
    try workspace.write(
      "first.csv", RandomScene.table.split(separator: "\n")[...1].joined(separator: "\n"))
    let statuses = try run(
      """
      set +e
      status() { "$@" > /dev/null 2>&1; echo $?; }
      status textfx render \(clip) -o v.gif
      status textfx render \(clip) -o v.gif --dry-run
      status textfx check \(clip)
      status textfx batch first.csv \(Self.unwaived) -o w.gif
      """)
    let verdicts = Set(statuses.split(separator: "\n"))
    #expect(verdicts == ["0"] || verdicts == ["2"], "seed \(seed): \(statuses)\n\(scene.text)")
    #expect(workspace.names().contains("v.gif") == (verdicts == ["0"]))
  }

  /// Some of the edits change no pixel, or only those of some rows.
  func compareDiffWithFrames() throws {
    let edits =
      [
        "sed -i s/black/#000/ scene.json", "sed -i '0,/110, 60/s//110, 58/' scene.json",
        "sed -i 's/opacity: 0.6/opacity: 0.601/' scene.json",
        "sed -i 's/x: .-20/x: [-21/' scene.json",
        "sed -i 's/Gone/Done/; s/and more/and less/; s/Be \\[/We [/' scene.json",
        "sed -i s/Größe/Grün/ rows.csv", "sed -i s/,1200,/,1201,/ rows.csv",
        "mv picture.png moved.png; sed -i s/picture.png/moved.png/ scene.json rows.csv",
        "sed -i \"s/'screen'/'lighten'/\" scene.json",
      ] + scene.inputs.map(\.changing)
    var random = SeededGenerator(seed: seed, frame: 2)
    let command = "rows.csv \(Self.clip) --quiet -o 'o/{{id}}/'"
    try run("mkdir base; cp *.* base; cd base; textfx batch \(command)")
    for edit in edits.shuffled(using: &random).prefix(3) {
      let lines = try run(
        """
        rm -rf next; mkdir next; cp base/*.* next; cd next
        \(edit)
        textfx diff \(command) --against ../base --json | jq -r '[.changes[].output[2:3]] | "rows " + join("")'
        textfx batch \(command)
        printf 'rows '
        for id in a b c; do diff -r o/$id ../base/o/$id > /dev/null || printf $id; done
        """
      ).split(separator: "\n")
      #expect(lines[0] == lines[1], "seed \(seed): \(edit)\n\(scene.text)")
    }
  }

  func compareJobs() throws {
    try run(
      """
      for jobs in 1 3; do
        \(Self.batch) --size 160x110,320x200 --jobs $jobs \
          -o "j$jobs/{{id}}{{size}}.gif" -o "j$jobs/{{id}}{{size}}.png" -o "j$jobs/{{id}}{{size}}.mp4"
      done
      diff -r -x .textfx j1 j3 >&2
      """)
  }

  func compareGIFWithFrames() throws {
    try run("\(Self.render) -o c.gif -o 'c%03d.png'")
    let width = RandomScene.width
    let height = RandomScene.height
    let shown = try workspace.gif("c.gif", width: width, height: height)
    let exact = try workspace.frames(of: "c%03d.png", width: width, height: height)
    let frames = shown.frames(fps: RandomScene.fps)
    try #require(frames.count == exact.count)
    let worst = zip(frames, exact).map { $0.difference(from: $1).mean }.max() ?? 0
    #expect(worst < Image.mostMeanErrorOfGIF, "seed \(seed)\n\(scene.text)")
  }

  /// After each change, a run that may skip gives what one gives that cannot.
  func changeEachInput() throws {
    let changes =
      scene.inputs.map(\.changing) + [
        "sed -i s/Go,/No,/ rows.csv", "sed -i 's/fps: 10/fps: 12/' scene.json",
        "printf X | dd of=kept/a.gif bs=1 seek=40 conv=notrunc status=none",
      ]
    try run("\(Self.batch) -o 'kept/{{id}}.gif'")
    for change in changes {
      try run(
        """
        \(change)
        \(Self.batch) -o 'kept/{{id}}.gif'
        \(Self.batch) -o 'fresh/{{id}}.gif' --force
        diff -r -x .textfx kept fresh >&2
        """)
    }
  }
}
