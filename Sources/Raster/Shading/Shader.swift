import Support

/// Formulas that give each pixel its colour, or each particle its place: compiled, and with their
/// parameters filled in.
package final class Shader: Sendable {
  /// Where a shader comes from.
  package struct Label: Sendable {
    package let name: String
    /// Nil if it is built in.
    package var path: String?
    package var place: Place?
    /// The seconds that it would like for a loop.
    package var duration = 1.0
    /// Those that it names outright.
    package var colors: [Color] = []

    package init(name: String) { self.name = name }
  }

  /// Counted as `ShaderGraph.Operation.cost` does.
  package static let mostOperations = 2000
  package static let mostSamples = 16
  /// In pixels.
  package static let longestReach = 2048.0

  package let label: Label
  /// Whether it differs from frame to frame by itself.
  package let moves: Bool
  package let isOpaque: Bool
  package let sampleCount: Int
  package let digest: Digest
  /// Only those that a result depends on, each after its operands.
  let nodes: [ShaderGraph.Node]
  /// For each node, all that it depends on.
  let inputs: [Set<ShaderGraph.Input>]
  /// The four channels of the colour, and then any others.
  let results: [Int]
  let reach: Int
  /// The nodes that are the same for a whole frame, and of those the ones that pixels read.
  let ofFrame: [Int]
  let uniforms: [Int]
  private let plans = Memo<ShaderPlan.Purpose, ShaderPlan>()

  /// `reach` is how far from its layer the shader may draw or sample.
  package init(
    _ label: Label, color: ShaderColor, others: [ShaderTerm] = [], reach: ShaderTerm? = nil
  ) {
    let graph = color.alpha.graph
    let reach = reach ?? graph.constant(0)
    let results = (color.channels + others).map(\.position)
    let kept = graph.nodes.needed(for: results + [reach.position])
    let positions = Dictionary(uniqueKeysWithValues: zip(kept, kept.indices))
    func renumbered(_ old: [Int]) -> [Int] { old.compactMap { positions[$0] } }
    let nodes: [ShaderGraph.Node] = kept.map { position in
      guard case .operation(let operation, let operands) = graph.nodes[position] else {
        return graph.nodes[position]
      }
      return .operation(operation, renumbered(operands))
    }
    let inputs = kept.map { graph.inputs[$0] }
    let isOfFrame = inputs.map { $0.allSatisfy(\.isOfFrame) }
    let readByPixels = nodes.indices.filter { !isOfFrame[$0] }.flatMap { nodes[$0].operands }
    self.label = label
    self.nodes = nodes
    self.inputs = inputs
    self.results = renumbered(results)
    self.reach = renumbered([reach.position])[0]
    ofFrame = nodes.indices.filter { isOfFrame[$0] }
    uniforms = (readByPixels + self.results).filter { isOfFrame[$0] }.uniqued()
    moves = inputs.contains { !$0.isDisjoint(with: [.time, .frame, .phase, .progress, .level]) }
    isOpaque = color.alpha.constant ?? 0 >= 1
    sampleCount = nodes.count { $0.operation == .sample }
    digest = Digest(of: "\(nodes) \(self.results)")
  }

  /// What a pixel costs, in simple operations.
  package var operationCount: Int { nodes.reduce(0) { $0 + ($1.operation?.cost ?? 0) } }

  package func reads(_ input: ShaderGraph.Input) -> Bool { nodes.contains(.input(input)) }

  func plan(for purpose: ShaderPlan.Purpose) -> ShaderPlan {
    plans.value(for: purpose) { ShaderPlan(self, for: purpose) }
  }
}

extension Shader: Hashable {
  package static func == (left: Shader, right: Shader) -> Bool {
    left.digest == right.digest && left.label.duration == right.label.duration
  }

  package func hash(into hasher: inout Hasher) { hasher.combine(digest) }
}

extension Shader {
  /// `color` where a layer's alpha lies in `range`, and clear elsewhere, with smooth edges.
  package static func threshold(_ range: ClosedRange<Double>, color: Color) -> Shader {
    let graph = ShaderGraph()
    func alpha(dx: Double, dy: Double) -> ShaderTerm {
      graph.sample(x: graph.input(.x) + dx, y: graph.input(.y) + dy).alpha
    }
    let across = alpha(dx: 0.5, dy: 0) - alpha(dx: -0.5, dy: 0)
    let down = alpha(dx: 0, dy: 0.5) - alpha(dx: 0, dy: -0.5)
    let risePerPixel = across.applying(.hypot, down).applying(.max, to: 1e-6)
    func share(above level: Double) -> ShaderTerm {
      ((graph.own.alpha + -level) / risePerPixel + 0.5).applying(.clamp, to: 0, 1)
    }
    var covered = share(above: max(range.lowerBound, 0.5 / 255))
    if range.upperBound < 1 { covered = covered - share(above: range.upperBound) }
    return Shader(
      Label(name: "alphaThreshold"), color: ShaderColor(color, in: graph).faded(by: covered))
  }
}

extension [ShaderGraph.Node] {
  /// The positions of `wanted` and of all that they need, ascending. Operands of the nodes that
  /// `isGiven` are not needed.
  func needed(for wanted: [Int], isGiven: (ShaderGraph.Node) -> Bool = { _ in false }) -> [Int] {
    var isNeeded = map { _ in false }
    for position in wanted { isNeeded[position] = true }
    for position in indices.reversed() where isNeeded[position] && !isGiven(self[position]) {
      for operand in self[position].operands { isNeeded[operand] = true }
    }
    return indices.filter { isNeeded[$0] }
  }
}

extension ShaderGraph.Node {
  var operation: ShaderGraph.Operation? {
    if case .operation(let operation, _) = self { operation } else { nil }
  }
}

extension ShaderGraph.Operation {
  /// Roughly in additions.
  fileprivate var cost: Int {
    switch self {
    case .fbm(let octaves): 20 * octaves
    case .function(.noise), .function(.cells): 60
    case .function(.random), .sample: 20
    case .function(.sin), .function(.cos), .function(.exp), .function(.log), .ease: 4
    case .function(.tan), .function(.pow), .function(.asin), .function(.acos), .function(.atan),
      .function(.atan2):
      8
    default: 1
    }
  }
}
