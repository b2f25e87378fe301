import Motion
import Rendering
import Testing

/// Writes random layers that use several features of motion and compositing at once.
private struct RandomLayers {
  private static let contents = [
    "text: 'Go on', 'font-size': 18, plate: 'navy'",
    "text: 'مرحبا بكم', 'font-size': 16, arc: 80",
    "text: 'Be [bold]{swap=kind}', markup: true, 'font-size': 14",
    "shape: 'ellipse', color: 'tomato', stroke: 2, shadow: '2 2 4 black'",
    "shape: 'path', path: 'M0 9L5 0L10 9Z', color: 'linear-gradient(gold, teal)'",
    "image: '\(projectRoot)/Tests/References/inputs/picture.png', fit: 'cover', radius: 6",
  ]
  private static let motions = [
    "", "effect: 'pop',", "effect: 'wipe', exit: 'fade',", "rotation: 20,", "opacity: 0.6,",
    "animate: {x: [-20, 20], rotation: [0, 90]},", "animate: {opacity: [1, 0.2], blur: [0, 3]},",
  ]
  private static let blends = ["normal", "normal", "multiply", "screen", "difference"]
  private static let transitions = ["fade", "push", "wipe", "zoom", "iris", "blur", "morph"]

  var random: SeededGenerator

  private mutating func pick(_ choices: [String]) -> String {
    choices[Int.random(in: choices.indices, using: &random)]
  }

  /// Ids follow from positions, so that a morph finds partners of any kind.
  private mutating func layers(prefix: String, depth: Int) -> String {
    let isMasked = Int.random(in: 0..<3, using: &random) == 0
    let list = (0..<3).map { index in
      let id = "\(prefix)\(index)"
      let isGroup = depth < 2 && Int.random(in: 0..<3, using: &random) == 0
      let dress = pick(["", "background: '#0F08', radius: 8, clip: true,"])
      let content =
        isGroup ? "\(dress) layers: \(layers(prefix: id, depth: depth + 1))" : pick(Self.contents)
      let corner = (0..<2).map { _ in Int.random(in: 0...40, using: &random) }
      let mask = isMasked && index == 0 ? "mask: '\(prefix)1'," : ""
      return """
        {id: '\(id)', box: [\(corner[0]), \(corner[1]), 110, 60], \(mask) \(pick(Self.motions))
         blend: '\(pick(Self.blends))', \(content)}
        """
    }
    return "[\(list.joined(separator: ", "))]"
  }

  mutating func cards() -> String {
    """
    cards: [{duration: 1.5, layers: \(layers(prefix: "l", depth: 0))},
      {duration: 1.5, transition: '\(pick(Self.transitions))', background: '#345',
       layers: \(layers(prefix: "l", depth: 0))}]
    """
  }
}

/// A frame is a pure function of the scene and its number, whatever was painted before it.
@Suite struct RandomSceneTests {
  @Test(arguments: 0..<16) func anyOrderOfFramesGivesTheSamePixels(seed: Int) throws {
    var writer = RandomLayers(random: SeededGenerator(seed: UInt64(seed), frame: 0))
    let clip = try Rendered(scene: writer.cards(), version: 2, "--size 160x110 --fps 6")
    let frames = 0..<clip.scene.frameCount
    let fresh = try frames.map(clip.frame)
    #expect(fresh.contains { !$0.isClear })

    // One worker paints all frames in turn, and one of several gets some of them.
    let painter = clip.scene.makePainter()
    for frame in frames + frames.shuffled(using: &writer.random) {
      _ = try painter.paint(frame: frame)
      #expect(Image(painter.bitmap) == fresh[frame], "frame \(frame)")
    }
  }
}
