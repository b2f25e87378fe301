import Motion
import Raster
import Support

/// A layer is painted in passes, so that no letter's stroke or shadow covers its neighbour.
struct Pass: Equatable {
  fileprivate let order: Int

  private static let shadowCount = 12
  fileprivate static let count = shadowCount + 6

  static let plates = Pass(order: 0)
  static let markers = Pass(order: 1)
  static func shadow(depth: Int) -> Pass {
    Pass(order: 1 + shadowCount - min(depth, shadowCount - 1))
  }
  static let behind = Pass(order: shadowCount + 2)
  static let strokes = Pass(order: shadowCount + 3)
  static let fills = Pass(order: shadowCount + 4)
  static let front = Pass(order: shadowCount + 5)
}

/// Collects one frame's drawing. It touches no pixels.
final class Recorder {
  /// A layer with a start of its own sets this to its own time while it draws.
  var moment: Moment
  let seed: UInt64
  var random: SeededGenerator
  let viewport: PixelRect
  private var passes = [DisplayList](repeating: DisplayList(), count: Pass.count)
  private var list = DisplayList()
  private var problem: Problem?

  /// What lies outside `viewport` is dropped.
  init(moment: Moment, seed: UInt64, viewport: PixelRect) {
    (self.moment, self.seed, self.viewport) = (moment, seed, viewport)
    random = SeededGenerator(seed: seed, frame: moment.frame)
  }

  /// Renderers cannot throw, so the first problem is kept until the frame is finished.
  func fail(_ problem: Problem) { self.problem = self.problem ?? problem }

  func check(_ path: Path) {
    if path.points.count > Path.pointLimit {
      fail(
        Limits.exceeded(
          "a path has \(path.points.count.grouped) points", limit: Path.pointLimit.grouped))
    } else if !path.points.allSatisfy({ ($0.x + $0.y).isFinite }) {
      fail(Problem("in frame \(moment.frame), a path has a point that is not a finite number"))
    }
  }

  func add(_ artwork: Artwork, pen: Pen, transform: Transform, ink: Ink, in pass: Pass) {
    guard transform.isFinite, !ink.opacity.isNaN, !(ink.blur + ink.softness).isNaN else {
      return fail(
        Problem("in frame \(moment.frame), a transform, opacity or blur is not a finite number"))
    }
    guard max(ink.blur, ink.softness) <= Limits.blur else {
      let radius = max(ink.blur, ink.softness).text(places: 0)
      return fail(
        Limits.exceeded(
          "in frame \(moment.frame), a blur is \(radius) px", limit: "1,000 px",
          fix: "Lower the blur, glow or shadow, or the parameter behind it."))
    }
    guard ink.opacity >= 1.0 / 510, !artwork.isEmpty,
      let mark = Mark(artwork, pen: pen, transform: transform)
    else {
      return
    }
    switch moment.parts {
    case .all: break
    case .letters: guard pass == .fills, !mark.hasColors else { return }
    case .behindLetters: guard pass.order < Pass.fills.order else { return }
    }
    var bounds = mark.bounds
    if !ink.isDirect {
      bounds = bounds.expanded(by: Blur.reach(sigma: ink.blur))
      for clip in ink.clips {
        guard let shape = clip.shape else { continue }
        bounds = bounds.intersection(PixelRect(covering: clip.transform.bounds(of: shape.bounds)))
      }
      bounds = bounds.expanded(by: Blur.reach(sigma: ink.softness))
    }
    bounds = bounds.intersection(viewport)
    if !bounds.isEmpty { passes[pass.order].append(mark, bounds: bounds, ink: ink) }
  }

  /// Ends the passes, so that later drawing lies over all of them.
  func flush() {
    for index in passes.indices where !passes[index].items.isEmpty {
      list.append(passes[index])
      passes[index] = DisplayList()
    }
  }

  /// All that was drawn since the last call.
  func takeList() throws -> DisplayList {
    if let problem { throw problem }
    flush()
    defer { list = DisplayList() }
    return list
  }
}
