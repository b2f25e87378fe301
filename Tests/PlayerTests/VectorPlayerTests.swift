import Document
import Motion
import Platform
import Support
import Syntax
import Testing

@testable import ShellSupport
@testable import TestSupport

/// SVG in Chromium and WebKit, and Lottie in ThorVG and rlottie, against our own frames. A test run
/// plays a seeded sample in WebKit and rlottie, and scripts/check-players plays everything.
@Suite(.serialized) struct VectorPlayerTests {
  static let leastPSNR = 30.0
  /// The cases with a feature that docs/vectors.md lists as differing, and what they still reach.
  static let known: [String: [String: Double]] = [
    "looks-motion-blur": [
      "chromium": 18, "webkit": 18, "thorvg": 18, "rlottie": 18, "lottie-web-svg": 18,
      "lottie-web-canvas": 18,
    ],
    // It is refused as Lottie, unless that is waived.
    "blends": ["rlottie": 0, "lottie-web-canvas": 0],
    // A paragraph at 13 px, which WebKit smooths in another way.
    "type-justify": ["webkit": 29],
    // rlottie does not smooth the picture that zooms.
    "compositing": ["rlottie": 29],
  ]
  /// They have particles or a shader that moves, which docs/shaders.md says these formats refuse.
  static let refused: Set = [
    "effects-confetti", "effects-dissolve", "effects-dust", "effects-liquid", "effects-pixelate",
    "effects-sparkle", "scenes-launch", "shaders-aurora", "shaders-grain", "shaders-grid",
    "shaders-mesh", "shaders-metal", "shaders-rays", "shaders-ripple", "shaders-waves",
    "transitions-dissolve", "transitions-melt",
  ]
  /// Each shows a fault that some player has with what is written the plain way.
  static let touchstones = [
    "clear-cards-apart", "compositing", "counter", "effects-blur-in", "effects-flip",
    "effects-highlight", "effects-neon", "effects-slide", "effects-spotlight", "effects-underline",
    "mirror", "rise-and-fade", "transitions-iris", "transitions-morph", "wave-and-glow",
    "wipe-and-shadow",
  ]

  let players = "\(projectRoot)/Tests/Players"
  let playsEverything = Machine.variable("TEXTFX_PLAY_EVERYTHING") != nil
  let lottieWeb = Machine.variable("TEXTFX_LOTTIE_WEB").map { "--lottie-web '\($0)'" } ?? ""

  func play(_ arguments: String, in workspace: Workspace) throws -> [JSON] {
    let lines = try workspace.text("\(Workspace.python) \(players)/play.py \(arguments)")
    return try lines.split(separator: "\n").map { try JSON(text: String($0)) }
  }

  /// `least` gives the bound for a case and a player.
  func expect(_ results: [JSON], reach least: (String, String) -> Double) throws {
    #expect(!results.isEmpty)
    for result in results {
      let name = result["name"]?.text ?? ""
      for player in try result.members() where player.key != "name" {
        #expect(player.value.double ?? 0 >= least(name, player.key), "\(name) in \(player.key)")
      }
    }
  }

  @Test func everyEffectSceneAndTransitionPlaysAsOurFrames() throws {
    let workspace = try Workspace()
    try workspace.text("\(players)/render-cases.sh \"$PWD\" \(TestFonts.folder)")
    let refused = try workspace.text("cat .refused; rm .refused").split(separator: "\n")
    #expect(Set(refused.map(String.init)) == Self.refused)
    let names = workspace.names()
    for kind in [PresetKind.effects, .scenes, .transitions, .captions] {
      let presets = kind.builtIn.keys.map { "\(kind.rawValue)-\($0)" }
      #expect(Self.refused.union(names).isSuperset(of: presets))
    }
    var random = SeededGenerator(seed: 1, frame: 0)
    let sample =
      Self.touchstones + names.shuffled(using: &random).prefix(playsEverything ? .max : 15)
    let runs = [
      "--players chromium,thorvg *",
      "--players webkit,rlottie \(lottieWeb) \(sample.uniqued().joined(separator: " "))",
    ]
    for arguments in runs {
      try expect(play(arguments, in: workspace)) { Self.known[$0]?[$1] ?? Self.leastPSNR }
    }
  }

  @Test func randomScenesPlayAsOurFrames() throws {
    let scenes = (0..<200).map { RandomScene(seed: $0) }.filter { !$0.needsPixels }
    for scene in scenes.prefix(playsEverything ? 40 : 4) {
      let workspace = try scene.makeWorkspace()
      // Lottie has no blend modes, so there the scene plays without them.
      try workspace.text(
        """
        set -e
        sed "s/blend: '[a-z]*'/blend: 'normal'/g" scene.json > plain.json
        for name in scene plain; do
          textfx render --scene $name.json \(RandomScene.values) \(RandomScene.waivers) --quiet \\
            --font-dir '\(TestFonts.folder)' --no-system-fonts --quality high \\
            -o $name/frames/ -o $name/clip.svg -o $name/clip.json
        done
        """)
      // Both Lottie libraries put a picture that is turned or scaled up to half a pixel off.
      let leeway = scene.movesPictures ? "--within-a-pixel" : ""
      var runs = ["--players chromium,webkit scene", "--players thorvg,rlottie \(leeway) plain"]
      if !lottieWeb.isEmpty { runs.append("--players '' \(lottieWeb) plain") }
      for arguments in runs {
        try expect(play(arguments, in: workspace)) { _, _ in Self.leastPSNR }
      }
    }
  }

  @Test func aClipThatIsOneFrameLateFails() throws {
    let workspace = try Workspace()
    try workspace.text(
      """
      textfx render 'The quick brown fox jumps' --effect wave --size 728x90 --font-size 48 \
        --weight bold -o w/frames/ -o w/clip.svg -o w/clip.json
      """)
    let inTime = try play("w", in: workspace)[0]
    let late = try play("--late 1 w", in: workspace)[0]
    for player in ["chromium", "webkit", "thorvg", "rlottie"] {
      #expect(inTime[player]?.double ?? 0 >= Self.leastPSNR)
      #expect(late[player]?.double ?? 99 < Self.leastPSNR)
    }
  }

  /// Reduced motion, the end of an ad, its click tag, two SVGs on one page, and the review page.
  @Test func filesBehaveInABrowser() throws {
    let report = try Workspace().text("\(Workspace.python) \(players)/browse.py")
    #expect(report == "ok")
  }

  @Test func colourGlyphsAndColumnsAreAsInChromium() throws {
    let letters = "\"$(/usr/bin/python3 \(projectRoot)/Tests/Fixtures/make_paint_fonts.py)\""
    let report = try JSON(
      text: Workspace().text("\(Workspace.python) \(players)/compare_type.py \(letters)"))
    #expect(report["png"]?.double ?? 0 >= 40)
    #expect(report["svg"]?.double ?? 0 >= Self.leastPSNR)
    // Chromium rounds a column's width to whole pixels.
    #expect(report["columns"]?.double ?? 99 < 1)
  }

  @Test func lottieIsValidByItsSpecification() throws {
    let ending = try Workspace().run(
      """
      set -e
      textfx render --scene \(players)/compositing.json --duration 0.2 -o a.json
      textfx render I --effect write --duration 0.2 -o b.lottie
      \(Workspace.python) -m zipfile -e b.lottie b
      jq -e '.animations[0].id == "clip"' b/manifest.json
      schema=$(find -H \(projectRoot)/.build/python-tools -name lottie.schema.json)
      /usr/bin/python3 -m jsonschema -i a.json -i b/animations/clip.json "$schema"
      """)
    #expect(ending.status == 0, "\(ending.errors)")
  }
}
