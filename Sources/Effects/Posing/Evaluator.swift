import Document
import Raster
import Rendering
import Support

/// Keeps the `random()` of one formula of a unit apart from that of another. A property's salt is
/// its position among the animator's tracks.
enum Salt {
  static var axis: Int { 30 }
  static var condition: Int { 31 }
  /// Is added for the keyframe that the playhead is heading for.
  static var nextKeyframe: Int { 32 }
  /// All salts are below this.
  static var count: Int { 64 }
}

/// Evaluates formulas and tracks for one unit at a time.
struct Evaluator {
  /// The two keyframes around the playhead, and the eased way from the first to the second.
  private struct Segment {
    let from: Int
    let to: Int
    var amount = 0.0
  }

  var playhead = Playhead()
  /// Names the unit, which `random()` depends on.
  var unitKey = 0
  private var variables = [Double](repeating: 0, count: Variable.allCases.count)
  private let seed: Digest
  private let recorder: Recorder

  init(recorder: Recorder) {
    self.recorder = recorder
    seed = Digest(recorder.seed)
    self[.time] = recorder.moment.time
    self[.frame] = Double(recorder.moment.frame)
  }

  subscript(variable: Variable) -> Double {
    get { variables[variable.rawValue] }
    set { variables[variable.rawValue] = newValue }
  }

  /// The same variables, for shaders.
  func setting(for shaders: [Shader]) -> ShaderSetting {
    var setting = ShaderSetting()
    if shaders.contains(where: { $0.reads(.level) }) { setting.level = recorder.level }
    setting.time = self[.time]
    setting.frame = recorder.moment.frame
    setting.phase = self[.phase]
    setting.progress = self[.progress]
    setting.em = self[.em]
    setting.direction = self[.direction]
    setting.seed = recorder.seed
    return setting
  }

  func value(of formula: Formula, salt: Int = 0) -> Double {
    let subject = unitKey &* Salt.count &+ salt
    var variables = variables
    if formula.readsLevel { variables[Variable.level.rawValue] = recorder.level }
    let value = formula.expression.evaluate(variables, seed: seed, subject: subject)
    guard value.isFinite else {
      report(value, of: formula)
      return 0
    }
    return value.clamped(to: -1e7...1e7)
  }

  func value(of track: Track<Formula>?, rest: Double, salt: Int = 0) -> Double {
    guard let track else { return rest }
    let segment = segment(of: track)
    let start = track.keyframes[segment.from].value.map { value(of: $0, salt: salt) } ?? rest
    guard segment.to != segment.from else { return start }
    let endSalt = salt + Salt.nextKeyframe
    let end = track.keyframes[segment.to].value.map { value(of: $0, salt: endSalt) } ?? rest
    return mix(start, end, segment.amount)
  }

  func tint(of track: Track<ColorFormula>) -> Tint {
    let segment = segment(of: track)
    let start = tint(of: track.keyframes[segment.from].value ?? .text)
    let end = tint(of: track.keyframes[segment.to].value ?? .text)
    return start.mixed(with: end, by: segment.amount.clamped(to: 0...1))
  }

  private func segment<Value>(of track: Track<Value>) -> Segment {
    let keys = track.keyframes
    guard let next = keys.firstIndex(where: { $0.position > playhead.progress }) else {
      return Segment(from: keys.count - 1, to: keys.count - 1)
    }
    guard next > 0 else { return Segment(from: 0, to: 0) }
    let share = keys[next].position - keys[next - 1].position
    let way = (playhead.progress - keys[next - 1].position) / share
    let eased = playhead.ease(way, with: keys[next].easing, share: share)
    return Segment(from: next - 1, to: next, amount: eased)
  }

  private func tint(of formula: ColorFormula) -> Tint {
    switch formula {
    case .text:
      return Tint()
    case .constant(let color):
      return Tint(color)
    case .hsl(let formulas):
      let hsl = components(formulas)
      return Tint(Color(hue: hsl[0], saturation: hsl[1], lightness: hsl[2], opacity: hsl[3]))
    case .oklch(let formulas):
      let lch = components(formulas)
      return Tint(Color(lightness: lch[0], chroma: lch[1], hue: lch[2], opacity: lch[3]))
    }
  }

  /// A colour that names no opacity is opaque.
  private func components(_ formulas: [Formula]) -> [Double] {
    formulas.map { value(of: $0) } + [1]
  }

  private func report(_ value: Double, of formula: Formula) {
    let result = value.isNaN ? "no number" : "infinity"
    let cause =
      "the expression gives \(result) in frame \(recorder.moment.frame), "
      + "at index \(self[.index].text())"
    let fix =
      "Look for a division by zero, a root or logarithm of a negative number, or a huge parameter."
    recorder.fail(Problem(cause, fix: fix, at: formula.place))
  }
}
