import Motion
import Raster
import Support

/// A node is painted in passes, so that no letter's stroke or shadow covers its neighbour.
package struct Pass: Equatable, Sendable {
  private static let shadowCount = 12
  fileprivate static let count = shadowCount + 7

  /// From the back to the front.
  fileprivate let order: Int

  static var frost: Pass { Pass(order: 0) }
  package static var plates: Pass { Pass(order: 1) }
  package static var markers: Pass { Pass(order: 2) }
  /// A deeper shadow lies further back.
  static func shadow(depth: Int) -> Pass {
    Pass(order: 2 + shadowCount - min(depth, shadowCount - 1))
  }
  package static var behind: Pass { Pass(order: shadowCount + 3) }
  static var strokes: Pass { Pass(order: shadowCount + 4) }
  static var fills: Pass { Pass(order: shadowCount + 5) }
  package static var front: Pass { Pass(order: shadowCount + 6) }
}

/// Collects one frame's drawing. It touches no pixels.
package final class Recorder {
  /// A group sets this to its own time while it draws.
  package internal(set) var moment: Moment
  package var seed: UInt64 { clock.seed }
  var random: SeededGenerator
  /// What lies outside is dropped.
  private(set) var viewport: PixelRect
  private let clock: ClipClock
  private var clipTime: Double
  private var clipFrame: Int
  /// Whether something was drawn that changes with time, though its node may not know.
  var hasMovingShader = false
  var isForVectors = false
  /// Nil unless shaded layers are to be drawn as pictures.
  var flatPictures: FlatPictures?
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

  package convenience init(moment: Moment, seed: UInt64, viewport: PixelRect) {
    var clock = ClipClock()
    clock.seed = seed
    self.init(moment: moment, clock: clock, viewport: viewport)
  }

  init(moment: Moment, clock: ClipClock, viewport: PixelRect) {
    self.moment = moment
    self.clock = clock
    self.viewport = viewport
    clipTime = moment.time
    clipFrame = moment.frame
    random = SeededGenerator(seed: clock.seed, frame: moment.frame)
  }

  /// A recorder for a drawing of its own, at this moment or at another time of its clock.
  func makeSibling(at time: Double?, viewport: PixelRect) -> Recorder {
    let other = time.map { Moment(time: $0, frame: Int($0 * clock.rate.value + 1e-6)) }
    let sibling = Recorder(moment: other ?? moment, clock: clock, viewport: viewport)
    sibling.isForVectors = isForVectors
    sibling.clipTime = clipTime
    sibling.clipFrame = clipFrame
    return sibling
  }

  /// All that a sibling has drawn. Its problem becomes this one's.
  func takeList(of sibling: Recorder) -> DisplayList {
    if let problem = sibling.problem { fail(problem) }
    return sibling.removeAll()
  }

  /// For a shader that is no part of an effect.
  func setting(for shader: Shader, em: Double?) -> ShaderSetting {
    var setting = clock.setting(for: shader, at: moment, clipTime: clipTime)
    setting.em = em
    if shader.reads(.level) { setting.level = level }
    return setting
  }

  /// How loud the clip's sound is, from 0 to 1.
  package var level: Double {
    do {
      return try clock.level(clipFrame)
    } catch {
      fail(Problem(error))
      return 0
    }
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

  /// The same, within another viewport, and without ending the passes that are open.
  func recordAside(within area: PixelRect, _ draw: () throws -> Void) rethrows -> DisplayList {
    let open = passes
    let outer = viewport
    passes = Array(repeating: DisplayList(), count: Pass.count)
    viewport = area
    defer {
      passes = open
      viewport = outer
    }
    return try recordApart(draw)
  }

  func add(_ group: IsolatedGroup, opacity: Double, in pass: Pass) {
    passes[pass.order].append(group, opacity: opacity)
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
    let blur = max(ink.blur, ink.softness, ink.frost)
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
