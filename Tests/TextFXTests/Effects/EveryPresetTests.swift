import Document
import Effects
import Formats
import Platform
import Raster
import Rendering
import Support
import Testing

private let presets = PresetKind.effects.builtIn.sorted { $0.key < $1.key }.compactMap {
  name, text in
  try? Preset(.init(name: name, source: SourceText(name: name, text: text)))
}

private func names(of kind: Effect.Kind? = nil) -> [String] {
  presets.filter { (kind ?? $0.kind) == $0.kind && !$0.needsCount }.map(\.name)
}

/// What must hold for every built-in effect, in Latin, Arabic and emoji.
@Suite struct EveryPresetTests {
  let texts = ["Go on\nnow", "سلام عليكم", "👩🏽‍🚀 🇧🇷"]
  let flags = "--size 180x90 --font-size 22 --fps 10"

  @Test func theBinaryHoldsThePresetsFolder() throws {
    for kind in PresetKind.allCases {
      let folder = "\(projectRoot)/presets/\(kind.rawValue)"
      let files = try Files.names(in: folder).map {
        (String($0.dropLast(5)), try readText("\(folder)/\($0)"))
      }
      #expect(kind.builtIn == Dictionary(uniqueKeysWithValues: files), "Run scripts/embed-presets.")
    }
    #expect(presets.count == builtInEffects.count && presets.count >= 40)
    #expect(
      presets.allSatisfy {
        !$0.description.isEmpty && $0.parameters.allSatisfy { !$0.help.isEmpty }
      })
  }

  @Test(arguments: names(of: .entrance)) func anEntranceGoesFromNothingToRestAndBack(name: String)
    throws
  {
    for text in texts {
      let plain = try Rendered(text, "\(flags) --stroke 1 --plate navy").image()
      let entrance = try Rendered(
        text, "\(flags) --stroke 1 --plate navy --effect \(name) --effect-duration 1 --duration 1.1"
      )
      #expect(try entrance.frame(0).isClear)
      #expect(try entrance.lastFrame() == plain)
      // The last step is no jump, except where letters are meant to appear whole.
      if !["typewriter", "scramble"].contains(name) {
        #expect(try entrance.image(at: 0.9999).difference(from: plain).mean < 0.15)
      }

      let exit = try Rendered(text, "\(flags) --stroke 1 --plate navy --exit \(name)")
      #expect(try exit.frame(0) == plain)
      #expect(try exit.lastFrame().isClear)
    }
  }

  @Test(arguments: names(of: .loop)) func aLoopClosesWithoutAJump(name: String) throws {
    for text in texts {
      let clip = try Rendered(text, "\(flags) --effect \(name) --duration 3")
      // A mark may round to the next eighth of a pixel, which changes an edge by 32 levels.
      #expect(try clip.image(at: 3 - 1e-5).difference(from: clip.frame(0)).largest <= 40)
    }
  }

  @Test(arguments: names()) func autoSizeLosesNoInk(name: String) throws {
    for text in texts {
      let clip = try Rendered(text, "--size auto --font-size 16 --fps 6 --effect \(name)")
      var roomy = clip.scene
      roomy.canvas = roomy.canvas.expanded(by: 20).offsetBy(dx: 20, dy: 20)
      let (tight, wide) = (clip.scene.makePainter(), roomy.makePainter())
      for frame in (0..<clip.scene.frameCount).sampled(8) {
        _ = (try tight.paint(frame: frame), try wide.paint(frame: frame))
        let ink = Image(tight.bitmap).ink()
        #expect(ink.area == Image(wide.bitmap).ink().area)
        #expect(
          ink.bounds.isEmpty
            || clip.scene.canvas.rect.insetBy(dx: 1, dy: 1).contains(ink.bounds.rect))
      }
    }
  }

  @Test(arguments: names() + ["roll --count 8..12", "slide --motion-blur 3"])
  func repaintingTheDamageEqualsAFullRepaint(name: String) throws {
    for text in texts {
      let shown = name.hasPrefix("roll") ? text + "{{count}}" : text
      let clip = try Rendered(
        shown, "\(flags) --stroke 1 --effect \(name)", "--shadow", "2 2 4 red")
      let painter = clip.scene.makePainter()
      var before: Image?
      for frame in [0, 1, 2, 4, 7, 3, 11, 14] {
        let damage = try painter.paint(frame: frame)
        let now = Image(painter.bitmap)
        #expect(try now == clip.frame(frame), "frame \(frame) of \(text)")
        if damage.isEmpty { #expect(now == before) }
        before = now
      }
    }
  }

  @Test(arguments: names()) func oneJobEqualsMany(name: String) throws {
    let command = "textfx render 'Go سلام 👩🏽‍🚀' \(flags) --effect \(name) --quiet -o - --format"
    let sums = try Workspace().text(
      "for jobs in 1 3; do for format in png y4m; do \(command) $format --jobs $jobs; done | md5sum; done"
    )
    #expect(sums.split(separator: "\n").count == 2 && Set(sums.split(separator: "\n")).count == 1)
  }

  @Test(arguments: names().filter { !names(of: .static).contains($0) })
  func easingChangesEveryAnimatedEffect(
    name: String
  ) throws {
    let (own, eased) = (
      try Rendered(texts[0], "\(flags) --effect \(name)"),
      try Rendered(texts[0], "\(flags) --effect \(name) --easing ease-in-expo")
    )
    #expect(
      try (1..<15).contains {
        try own.image(at: Double($0) * 0.087) != eased.image(at: Double($0) * 0.087)
      })
  }

  @Test func allEffectsLookDifferent() throws {
    let looks = try names().map { name in
      let clip = try Rendered(texts[0], "\(flags) --effect \(name)")
      return try [2, 4].flatMap { try clip.frame($0).bytes }
    }
    #expect(Set(looks).count == looks.count)
  }

  @Test func theSchemaAcceptsEveryPresetAndRefusesAWrongKey() throws {
    let workspace = try Workspace()
    try workspace.write(
      "check.py",
      """
      import glob, json, sys, jsonschema
      check = jsonschema.Draft202012Validator(json.load(sys.stdin))
      check.check_schema(check.schema)
      print(sum(check.is_valid(json.load(open(path))) for path in glob.glob(sys.argv[1] + "/*.json")))
      print(check.is_valid({"version": 1, "kind": "loop", "animators": [{"opacty": 1}]}))
      """)
    #expect(
      try workspace.text(
        "textfx schema effect | /usr/bin/python3 check.py '\(projectRoot)/presets/effects'")
        == "\(presets.count)\nFalse")
  }

  /// What is off the canvas is skipped by a bound on its reach, which must never be short.
  @Test(arguments: names()) func aWindowShowsTheSameAsTheWholeCanvas(name: String) throws {
    let clip = try Rendered(
      "Wide jumps of quick brown foxes\nland far away, again and again\nand again\nand once more",
      "--size 520x220 --font-size 22 --fps 10 --stroke 2 --effect \(name)")
    var window = clip.scene
    window.canvas = PixelRect(maxX: 150, maxY: 70)
    for frame in [1, 3, 6] {
      let (part, whole) = (window.makePainter(), try clip.frame(frame))
      _ = try part.paint(frame: frame)
      let corner = (0..<70).flatMap { (row: Int) in
        whole.bytes.dropFirst(row * 520 * 4).prefix(150 * 4)
      }
      #expect(
        zip(Image(part.bitmap).bytes, corner).allSatisfy { abs(Int($0) - Int($1)) <= 1 },
        "frame \(frame)")
    }
  }

  @Test(arguments: ["turn", "flip"]) func aShadowInPerspectiveDoesNotDependOnTheCanvas(name: String)
    throws
  {
    let sizes = try ["400x160", "1400x560"].map { size in
      let ink = try Rendered(
        "the dog", "--font-size 40 --effect \(name) --size \(size)", "--shadow", "20 20 0 red"
      )
      .image(at: 0.2).ink()
      return [ink.bounds.width, ink.bounds.height]
    }
    #expect(sizes[0] == sizes[1] && sizes[0][0] > 20)
  }
}
