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
  static func shadow(depth: Int) -> Pass { Pass(order: 1 + shadowCount - min(depth, shadowCount - 1)) }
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
  private let viewport: PixelRect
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
      fail(Limits.exceeded("a path has \(path.points.count.grouped) points", limit: Path.pointLimit.grouped))
    } else if !path.points.allSatisfy({ ($0.x + $0.y).isFinite }) {
      fail(Problem("in frame \(moment.frame), a path has a point that is not a finite number"))
    }
  }

  func add(_ artwork: Artwork, pen: Pen, transform: Transform, ink: Ink, in pass: Pass) {
    guard transform.isFinite, !ink.opacity.isNaN, !(ink.blur + ink.softness).isNaN else {
      return fail(Problem("in frame \(moment.frame), a transform, opacity or blur is not a finite number"))
    }
    guard max(ink.blur, ink.softness) <= Limits.blur else {
      let radius = max(ink.blur, ink.softness).text(places: 0)
      return fail(
        Limits.exceeded(
          "in frame \(moment.frame), a blur is \(radius) px", limit: "1,000 px",
          fix: "Lower the blur, glow or shadow, or the parameter behind it."))
    }
    guard ink.opacity >= 1.0 / 510, !artwork.isEmpty, let mark = Mark(artwork, pen: pen, transform: transform) else {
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

  func finish() throws -> DisplayList {
    if let problem { throw problem }
    flush()
    return list
  }
}

extension DisplayList {
  fileprivate mutating func append(_ mark: Mark, bounds: PixelRect, ink: Ink) {
    let shapeDigest = ink.shapeDigest
    var inkDigest = shapeDigest
    inkDigest.add(ink.shader.digest)
    inkDigest.add(ink.opacity)
    // Marks that let something through are painted as one, or they would be darker where they overlap.
    let isSeeThrough = !ink.isDirect || ink.opacity < 1 || !ink.shader.isOpaque
    let joins = isSeeThrough && !mark.hasColors && items.last?.inkDigest == inkDigest && marks.last?.hasColors == false
    if !joins {
      items.append(
        DisplayItem(
          marks: marks.count..<marks.count, ink: ink, inkDigest: inkDigest, coverageKey: shapeDigest, bounds: .empty))
    }
    marks.append(mark)
    let last = items.count - 1
    items[last].marks = items[last].marks.lowerBound..<marks.count
    items[last].bounds = items[last].bounds.union(bounds)
    items[last].coverageKey.add(mark.key)
    items[last].coverageKey.add(mark.x << 32 &+ mark.y)
  }

  fileprivate mutating func append(_ other: DisplayList) {
    guard !items.isEmpty else { return self = other }
    let shift = marks.count
    marks += other.marks
    for var item in other.items {
      item.marks = item.marks.lowerBound + shift..<item.marks.upperBound + shift
      items.append(item)
    }
  }
}
