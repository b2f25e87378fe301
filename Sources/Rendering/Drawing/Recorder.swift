import Motion
import Raster
import Support

/// A node is painted in passes, so that no letter's stroke or shadow covers its neighbour.
package struct Pass: Equatable, Sendable {
  private static let shadowCount = 12
  fileprivate static let count = shadowCount + 6

  /// From the back to the front.
  fileprivate let order: Int

  package static var plates: Pass { Pass(order: 0) }
  package static var markers: Pass { Pass(order: 1) }
  /// A deeper shadow lies further back.
  static func shadow(depth: Int) -> Pass {
    Pass(order: 1 + shadowCount - min(depth, shadowCount - 1))
  }
  package static var behind: Pass { Pass(order: shadowCount + 2) }
  static var strokes: Pass { Pass(order: shadowCount + 3) }
  static var fills: Pass { Pass(order: shadowCount + 4) }
  package static var front: Pass { Pass(order: shadowCount + 5) }
}

/// Collects one frame's drawing. It touches no pixels.
package final class Recorder {
  /// A group sets this to its own time while it draws.
  package internal(set) var moment: Moment
  package let seed: UInt64
  var random: SeededGenerator
  /// What lies outside is dropped.
  let viewport: PixelRect
  private var passes = [DisplayList](repeating: DisplayList(), count: Pass.count)
  /// The passes that have ended.
  private var list = DisplayList()
  private var problem: Problem?
  /// Nil unless this is a `Survey`.
  var plates: [Plate]?
  /// Nil unless the drawing is to be inspected.
  var letters: LetterLog?
  /// For a vector format: nothing is rounded, and what may fade as one is a group in every frame.
  var isSketching = false
  /// From the top left of the text that a user's renderer is drawing to the canvas.
  var textSpace = Transform.identity

  package init(moment: Moment, seed: UInt64, viewport: PixelRect) {
    self.moment = moment
    self.seed = seed
    self.viewport = viewport
    random = SeededGenerator(seed: seed, frame: moment.frame)
  }

  /// Renderers cannot throw, so the first problem is kept until the frame is finished.
  package func fail(_ problem: Problem) {
    if self.problem == nil { self.problem = problem }
  }

  func failForNumber() {
    fail(Problem("in frame \(moment.frame), a transform, opacity or blur is not a finite number"))
  }

  func check(_ path: Path) {
    if path.points.count > Path.pointLimit {
      let cause = "a path has \(path.points.count.grouped) points"
      fail(Limits.exceeded(cause, limit: Path.pointLimit.grouped))
    } else if !path.points.allSatisfy({ ($0.x + $0.y).isFinite }) {
      fail(Problem("in frame \(moment.frame), a path has a point that is not a finite number"))
    }
  }

  func add(_ artwork: Artwork, pen: Pen, transform: Transform, ink: Ink, in pass: Pass) {
    guard check(transform, ink), ink.isVisible, !artwork.isEmpty,
      var mark = Mark(artwork, pen: pen, transform: transform, isExact: isSketching)
    else { return }
    if let letters { mark.tag = letters.note(mark, ink: ink, in: pass) }
    let bounds = ink.bounds(of: mark).intersection(viewport)
    guard !bounds.isEmpty else { return }
    passes[pass.order].append(mark, bounds: bounds, ink: ink)
  }

  /// Makes later drawing lie over all that is drawn so far.
  func endPasses() {
    for index in passes.indices where !passes[index].items.isEmpty {
      list.append(passes[index])
      passes[index] = DisplayList()
    }
  }

  /// Records what `draw` draws apart from the rest, and adds it at `opacity`.
  func addFaded(by opacity: Double, _ draw: () throws -> Void) rethrows {
    let drawn = try recordApart(draw)
    list.append(drawn.faded(by: opacity))
  }

  /// What `draw` draws, which is not added to the rest.
  func recordApart(_ draw: () throws -> Void) rethrows -> DisplayList {
    let earlier = removeAll()
    try draw()
    defer { list = earlier }
    return removeAll()
  }

  /// Adds a group over all that is drawn so far.
  func add(_ group: IsolatedGroup, opacity: Double) {
    endPasses()
    list.append(group, opacity: opacity)
  }

  /// Adds a drawing over all that is drawn so far.
  func add(_ drawing: DisplayList) {
    endPasses()
    list.append(drawing)
  }

  /// All that was drawn since the last call.
  func takeList() throws -> DisplayList {
    if let problem { throw problem }
    return removeAll()
  }

  private func removeAll() -> DisplayList {
    endPasses()
    defer { list = DisplayList() }
    return list
  }

  /// False, with the problem noted, for numbers that cannot be drawn.
  private func check(_ transform: Transform, _ ink: Ink) -> Bool {
    guard transform.isFinite, !ink.opacity.isNaN, !(ink.blur + ink.softness).isNaN else {
      failForNumber()
      return false
    }
    let blur = max(ink.blur, ink.softness)
    guard blur <= Limits.blur else {
      fail(
        Limits.exceeded(
          "in frame \(moment.frame), a blur is \(blur.text(places: 0)) px", limit: "1,000 px",
          fix: "Lower the blur, glow or shadow, or the parameter behind it."))
      return false
    }
    return true
  }
}
