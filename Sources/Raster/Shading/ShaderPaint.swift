import Support

/// A paint that a shader computes.
package final class ShaderPaint: Hashable, Sendable {
  /// The name or the path that was written, with the values that stood beside it.
  package let name: String
  package let arguments: [String: String]
  /// Nil until the composer has found it.
  package let shader: Shader?
  let tint: Tint

  package init(
    name: String, arguments: [String: String], shader: Shader? = nil, tint: Tint = Tint()
  ) {
    self.name = name
    self.arguments = arguments
    self.shader = shader
    self.tint = tint
  }

  var isOpaque: Bool { shader?.isOpaque == true && tint.weighted.w >= tint.amount }

  func tinted(by other: Tint) -> ShaderPaint {
    ShaderPaint(name: name, arguments: arguments, shader: shader, tint: tint.then(other))
  }

  package static func == (left: ShaderPaint, right: ShaderPaint) -> Bool {
    left.name == right.name && left.arguments == right.arguments && left.shader == right.shader
      && left.tint == right.tint
  }

  package func hash(into hasher: inout Hasher) { hasher.combine(shader) }
}

/// A shader's paint as it lies on the canvas in one frame.
package final class ShaderBrush: Sendable {
  package let call: ShaderCall
  let paint: ShaderPaint

  init(_ call: ShaderCall, of paint: ShaderPaint) {
    self.call = call
    self.paint = paint
  }

  /// Covers all but where it lies.
  package var look: Digest {
    var digest = call.look
    for index in paint.tint.weighted.indices { digest.add(paint.tint.weighted[index]) }
    digest.add(paint.tint.amount)
    return digest
  }

  var digest: Digest {
    var digest = look
    digest.add(call.toCanvas)
    return digest
  }

  func stages(opacity: Double) -> Brush.Stages {
    RunShader(call, tint: paint.tint, opacity: opacity).paint
  }
}
