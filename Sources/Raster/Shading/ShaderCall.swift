import Motion
import Support

/// What a shader knows of the moment and of its subject.
package struct ShaderSetting: Sendable {
  package var time = 0.0
  package var frame = 0
  package var phase = 0.0
  package var progress = 0.0
  /// The seconds in which the phase goes round.
  package var period = 1.0
  /// Nil for an eighth of the box's shorter side.
  package var em: Double?
  /// -1 for right to left.
  package var direction = 1.0
  package var isLeaving = false
  /// Of the clip's sound.
  package var level = 0.0
  package var seed: UInt64 = 0

  package init() {}
}

/// A shader over a box in one frame, with all computed that is the same for its pixels.
package struct ShaderCall: Sendable {
  package let shader: Shader
  /// From the top left of the box.
  package private(set) var toCanvas: Transform
  /// From the origin.
  package let box: Rect
  let seed: Digest
  /// By node. Those that differ between pixels are 0.
  let values: [Double]
  /// Covers all but where it lies. Frames in which the pixels read equal values have the same.
  package let look: Digest

  /// `transform` takes `box` to the canvas.
  package init(_ shader: Shader, over box: Rect, transform: Transform, in setting: ShaderSetting) {
    let seed = Digest(setting.seed)
    var values = [Double](repeating: 0, count: shader.nodes.count)
    for position in shader.ofFrame {
      values[position] =
        switch shader.nodes[position] {
        case .constant(let value): value
        case .input(let input): setting.value(of: input, in: box)
        case .operation(let operation, let operands):
          operation.apply(to: operands.map { values[$0] }, seed: seed)
        }
    }
    var look = shader.digest
    for position in shader.uniforms { look.add(values[position]) }
    for side in [box.width, box.height] { look.add(side) }
    look.add(seed)
    self.shader = shader
    self.seed = seed
    self.values = values
    self.look = look
    self.box = Rect(x: 0, y: 0, width: box.width, height: box.height)
    toCanvas = transform * .translation(x: box.minX, y: box.minY)
  }

  /// In the box's units. It is not a number if its formula gives none.
  package var reach: Double { abs(values[shader.reach]) }

  package var digest: Digest {
    var digest = look
    digest.add(toCanvas)
    return digest
  }

  /// The same on another canvas.
  package func moved(by transform: Transform) -> ShaderCall {
    var moved = self
    moved.toCanvas = transform * toCanvas
    return moved
  }
}

extension ShaderSetting {
  fileprivate func value(of input: ShaderGraph.Input, in box: Rect) -> Double {
    switch input {
    case .width: box.width
    case .height: box.height
    case .em: em ?? min(box.width, box.height) / 8
    case .time: time
    case .frame: Double(frame)
    case .phase: phase
    case .progress: progress
    case .period: period
    case .level: level
    case .direction: direction
    case .leaving: isLeaving ? 1 : 0
    case .x, .y, .index, .pixel: 0
    }
  }
}

extension ShaderGraph.Operation {
  /// By the evaluator of effects.
  fileprivate func apply(to operands: [Double], seed: Digest) -> Double {
    switch self {
    case .function(let function): function.apply(to: operands, seed: seed)
    case .fbm(let octaves):
      Expression.Function.fbm.apply(to: operands + [Double(octaves)], seed: seed)
    case .ease(let easing): easing.value(at: operands[0], window: 1)
    // These differ between pixels.
    case .sample, .channel, .smooth: 0
    }
  }
}
