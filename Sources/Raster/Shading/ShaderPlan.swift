internal import CKernels
import Motion

/// A shader's nodes as instructions, each with its lane, sorted by how often they must run.
///
/// The kernels read its tables for every row, so those lie in memory of their own, which nothing changes.
final class ShaderPlan: @unchecked Sendable {
  /// Which points the lanes hold.
  enum Purpose {
    /// Rows of pixels along which only x changes.
    case uprightRows
    case turnedRows
    /// The corners of the coarse grid, for which only what is `smooth` is wanted.
    case grid
    case particles
  }

  /// A node with the place of its values.
  struct Slot {
    let node: Int
    let lane: tfx_operand
  }

  /// What a value changes with, among rows that lie one under the other.
  private struct Variation: OptionSet {
    let rawValue: Int

    static let across = Variation(rawValue: 1)
    static let down = Variation(rawValue: 2)
  }

  /// What is the same in every row, and the rest.
  let forColumns: UnsafeMutableBufferPointer<tfx_instruction>
  let forRow: UnsafeMutableBufferPointer<tfx_instruction>
  let operands: UnsafeMutableBufferPointer<tfx_operand>
  /// The table of each easing, one after another.
  let curves: UnsafeMutableBufferPointer<Float>
  /// What is to be filled in beforehand.
  let uniforms: [Slot]
  let inputs: [ShaderGraph.Input: tfx_operand]
  let enlarged: [Slot]
  /// Each has a value for every point.
  let results: [Slot]
  /// In floats.
  let size: Int

  init(_ shader: Shader, for purpose: Purpose) {
    var builder = Builder(shader: shader, purpose: purpose)
    let smooth = shader.nodes.indices.filter { shader.nodes[$0].operation == .smooth }
    results = builder.add(purpose == .grid ? smooth : shader.results)
    forColumns = builder.forColumns.pinned()
    forRow = builder.forRow.pinned()
    operands = builder.operands.pinned()
    uniforms = builder.uniforms
    inputs = builder.inputs
    enlarged = builder.enlarged
    size = builder.size
    curves = builder.easings.flatMap { easing in
      (0...tfx_curve_steps).map {
        Float(easing.value(at: Double($0) / Double(tfx_curve_steps), window: 1))
      }
    }.pinned()
  }

  deinit {
    forColumns.deallocate()
    forRow.deallocate()
    operands.deallocate()
    curves.deallocate()
  }

  /// Gives lanes out, and takes them back after their last use, so that all stay in the cache.
  private struct Builder {
    let shader: Shader
    let purpose: Purpose
    var forColumns: [tfx_instruction] = []
    var forRow: [tfx_instruction] = []
    var operands: [tfx_operand] = []
    var uniforms: [Slot] = []
    var inputs: [ShaderGraph.Input: tfx_operand] = [:]
    var enlarged: [Slot] = []
    var easings: [Easing] = []
    var size = 0
    var lanes: [Int: tfx_operand] = [:]
    var variations: [Int: Variation] = [:]
    var freeLanes: [tfx_operand] = []

    mutating func add(_ wanted: [Int]) -> [Slot] {
      let hasGrid = purpose == .uprightRows || purpose == .turnedRows
      let needed = shader.nodes.needed(for: wanted) { hasGrid && $0.operation == .smooth }
      let ofFrame = Set(shader.ofFrame)
      var lastUses: [Int: Int] = [:]
      for position in needed {
        for operand in shader.nodes[position].operands { lastUses[operand] = position }
      }
      for position in wanted { lastUses[position] = nil }
      for position in needed where !ofFrame.contains(position) {
        switch shader.nodes[position] {
        case .input(let input):
          inputs[input] = place(position, varying: variation(of: input))
        case .operation(.smooth, _) where hasGrid:
          size += Int(tfx_block_length)
          enlarged.append(Slot(node: position, lane: place(position, varying: [.across, .down])))
          size += Int(tfx_block_length)
        case .operation(let operation, let own):
          add(operation, of: own, at: position, freeing: own.filter { lastUses[$0] == position })
        case .constant: break
        }
      }
      return wanted.map { Slot(node: $0, lane: wideLane(of: $0)) }
    }

    private func variation(of input: ShaderGraph.Input) -> Variation {
      switch (purpose, input) {
      case (.uprightRows, .x): .across
      case (.uprightRows, .y): .down
      default: [.across, .down]
      }
    }

    private mutating func add(
      _ operation: ShaderGraph.Operation, of own: [Int], at position: Int, freeing spent: [Int]
    ) {
      let sources = own.map { lane(of: $0) }
      let variation = own.reduce(Variation()) { $0.union(variations[$1] ?? []) }
      for operand in spent.uniqued()
      where variations[operand] == [.across, .down] && shader.nodes[operand].isComputed {
        freeLanes.append(lane(of: operand))
      }
      let target = place(position, varying: variation, mayReuse: true)
      let detail = detail(of: operation)
      emit(operation.code, from: sources, to: target, detail: detail, varying: variation)
    }

    private mutating func emit(
      _ code: tfx_operation, from sources: [tfx_operand], to target: tfx_operand, detail: Int = 0,
      varying variation: Variation
    ) {
      let instruction = tfx_instruction(
        operation: code, target: target, first_operand: Int32(operands.count),
        operand_count: Int32(sources.count), detail: Int32(detail))
      operands += sources + repeatElement(sources[0], count: max(3 - sources.count, 0))
      if variation.contains(.down) {
        forRow.append(instruction)
      } else {
        forColumns.append(instruction)
      }
    }

    private mutating func detail(of operation: ShaderGraph.Operation) -> Int {
      switch operation {
      case .fbm(let number), .channel(let number):
        return number
      case .ease(let easing):
        if !easings.contains(easing) { easings.append(easing) }
        return easings.firstIndex(of: easing) ?? 0
      default:
        return 0
      }
    }

    /// A node that has no lane yet is one of the frame.
    private mutating func lane(of position: Int) -> tfx_operand {
      if let known = lanes[position] { return known }
      let lane = place(position, varying: [])
      uniforms.append(Slot(node: position, lane: lane))
      return lane
    }

    private mutating func wideLane(of position: Int) -> tfx_operand {
      let own = lane(of: position)
      guard own.stride == 0 else { return own }
      let copy = newLane(isWide: true)
      emit(.copy, from: [own], to: copy, varying: variations[position] ?? [])
      return copy
    }

    private mutating func place(
      _ position: Int, varying variation: Variation, mayReuse: Bool = false
    )
      -> tfx_operand
    {
      let reused = mayReuse && variation == [.across, .down] ? freeLanes.popLast() : nil
      let lane = reused ?? newLane(isWide: variation.contains(.across))
      lanes[position] = lane
      variations[position] = variation
      return lane
    }

    private mutating func newLane(isWide: Bool) -> tfx_operand {
      defer { size += isWide ? PixelRun.length : Int(tfx_block_length) }
      return tfx_operand(offset: Int32(size), stride: isWide ? Int32(tfx_block_length) : 0)
    }
  }
}

extension Array where Element: BitwiseCopyable {
  /// A copy that the caller must deallocate.
  fileprivate func pinned() -> UnsafeMutableBufferPointer<Element> {
    let copy = UnsafeMutableBufferPointer<Element>.allocate(capacity: count)
    _ = copy.initialize(fromContentsOf: self)
    return copy
  }
}

extension ShaderGraph.Node {
  /// Whether an instruction always writes its lane.
  fileprivate var isComputed: Bool { operation != nil && operation != .smooth }
}

extension ShaderGraph.Operation {
  fileprivate var code: tfx_operation {
    switch self {
    case .function(let function): function.code
    case .fbm: .fbm
    case .ease: .ease
    case .sample: .sample
    case .channel: .channel
    case .smooth: .copy
    }
  }
}

extension Expression.Function {
  fileprivate var code: tfx_operation {
    switch self {
    case .remainder, .mod: .mod
    case .atMost: .at_most
    case .atLeast: .at_least
    case .mix, .lerp: .mix
    case .if: .choose
    case .add: .add
    case .subtract: .subtract
    case .multiply: .multiply
    case .divide: .divide
    case .less: .less
    case .greater: .greater
    case .equal: .equal
    case .unequal: .unequal
    case .and: .and
    case .or: .or
    case .sin: .sin
    case .cos: .cos
    case .tan: .tan
    case .asin: .asin
    case .acos: .acos
    case .atan: .atan
    case .atan2: .atan2
    case .abs: .abs
    case .sign: .sign
    case .floor: .floor
    case .ceil: .ceil
    case .round: .round
    case .fract: .fract
    case .sqrt: .sqrt
    case .exp: .exp
    case .log: .log
    case .pow: .pow
    case .hypot: .hypot
    case .min: .min
    case .max: .max
    case .clamp: .clamp
    case .step: .step
    case .smoothstep: .smoothstep
    case .random: .random
    case .noise: .noise
    case .fbm: .fbm
    case .cells: .cells
    }
  }
}
