import Document
import Platform
import Raster
import Rendering
import Support

extension ComposedScene {
  /// What a flash check found.
  package struct FlashVerdict: Sendable {
    /// Nil if the clip passes.
    package let problem: Problem?
    /// It passes by so much that it would with a somewhat longer text too.
    package let isFarFromFailing: Bool
  }

  /// Paints every frame of `shown`, which is this scene at the pace at which it is written.
  package func checkFlashes(in shown: Scene) throws -> FlashVerdict {
    guard moves else { return FlashVerdict(problem: nil, isFarFromFailing: true) }
    func layers(at time: Double) -> [TimedLayer] {
      timed.allLayers.filter { $0.frames.contains(scene.frame(at: time)) }
    }
    let flashing = try shown.flashing { time in
      layers(at: time).contains { $0.measured.styled.layer.allows(.flash) }
    }
    guard flashing.severity >= 1 else {
      return FlashVerdict(problem: nil, isFarFromFailing: flashing.severity < 0.5)
    }

    let box = flashing.box.intersection(scene.canvas).rect
    let culprit = layers(at: flashing.time).last { layer in
      !layer.isStill && layer.hasOwnInk && !layer.measured.bounds.intersection(box).isNull
    }?.measured.styled.layer
    let what = flashing.isRed ? "flashes red" : "flashes"
    var problem = Problem(
      "at \(flashing.time.text(places: 2)) s the clip \(what) more than three times in a second, "
        + "which can cause seizures (WCAG 2.3.1)",
      fix: "Slow it down, or make the change weaker or smaller.", at: culprit?.place)
    problem.details.code = .flash
    problem.details.layer = culprit?.mark
    problem.details.time = flashing.time
    problem.details.box = SIMD4(box.minX, box.minY, box.width, box.height)
    return FlashVerdict(problem: problem, isFarFromFailing: false)
  }

  private var moves: Bool { !timed.isStill || context.format.footage != nil }

  /// Equal for clips of one design whose texts are about as large, and move in the same ways. With
  /// all but the texts, it decides whether a clip flashes.
  package var motionOfTexts: Digest {
    var digest = Digest()
    digest.add(scene.frameCount / max(Int(scene.frameRate.value), 1))
    for layer in timed.allLayers where layer.layout != nil && !layer.isStill {
      let bounds = layer.measured.bounds
      // Steps of the square root of 2.
      let area = max(bounds.width * bounds.height, 1)
      digest.add((area * area).exponent)
      for effect in layer.measured.styled.effects { digest.add(effect.schedule.effect.duration) }
    }
    return digest
  }
}
