internal import CKernels

/// The lanes of one plan, in which a call's formulas are run. It serves one thread.
final class ShaderMachine {
  typealias Lane = UnsafeMutablePointer<Float>

  private static let blockLength = Int(tfx_block_length)

  let plan: ShaderPlan
  private let memory: Lane
  private var core: tfx_machine
  private let forRow: UnsafeMutableBufferPointer<tfx_instruction>

  /// `layer` is what is sampled. The caller keeps it alive.
  init(_ call: ShaderCall, for purpose: ShaderPlan.Purpose, sampling layer: tfx_surface = .init()) {
    plan = call.shader.plan(for: purpose)
    forRow = plan.forRow
    let bytes = UnsafeMutableRawPointer.allocate(
      byteCount: plan.size * MemoryLayout<Float>.stride, alignment: 64)
    memory = bytes.initializeMemory(as: Float.self, repeating: 0, count: plan.size)
    core = tfx_machine(
      memory: memory, operands: plan.operands.baseAddress, curves: plan.curves.baseAddress,
      seed: call.seed.value, layer: layer)
    for uniform in plan.uniforms {
      self[uniform.lane].update(
        repeating: Float(call.values[uniform.node]), count: Self.blockLength)
    }
  }

  deinit { memory.deallocate() }

  subscript(lane: tfx_operand) -> Lane { memory + Int(lane.offset) }

  /// Nil if no formula reads it.
  subscript(input: ShaderGraph.Input) -> Lane? { plan.inputs[input].map { self[$0] } }

  func result(_ number: Int) -> Lane { self[plan.results[number].lane] }

  func runForColumns(count: Int) { run(plan.forColumns, on: 0..<count) }

  func runForRow(on points: Range<Int>) { run(forRow, on: points) }

  /// For points that lie in no rows.
  func runAll(count: Int) {
    runForColumns(count: count)
    runForRow(on: 0..<count)
  }

  private func run(
    _ instructions: UnsafeMutableBufferPointer<tfx_instruction>, on points: Range<Int>
  ) {
    let first = points.lowerBound / Self.blockLength
    let end = (points.upperBound + Self.blockLength - 1) / Self.blockLength
    tfx_run_formulas(&core, instructions.baseAddress, instructions.count, Int32(first), Int32(end))
  }
}

extension tfx_surface {
  /// A colour bitmap, with the map that leads to its pixels.
  init(_ bitmap: Bitmap, by map: Transform) {
    self.init(
      pixels: bitmap.pixels(x: bitmap.bounds.minX, y: bitmap.bounds.minY),
      width: Int32(bitmap.bounds.width), height: Int32(bitmap.bounds.height),
      map: tfx_map(
        a: Float(map.a), b: Float(map.b), c: Float(map.c), d: Float(map.d), tx: Float(map.tx),
        ty: Float(map.ty), px: Float(map.px), py: Float(map.py), w: Float(map.w)))
  }
}
