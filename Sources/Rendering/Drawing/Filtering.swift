import Raster
import Support

/// How a finished drawing goes through a shader or a blur.
extension GraphicsContext {
  /// Draws what a shader makes of `content`, among the letters and over their plates. `box` is in the
  /// context's coordinates.
  package func draw(
    through shader: Shader, over box: Rect, in setting: ShaderSetting,
    _ content: (GraphicsContext) throws -> Void
  ) rethrows {
    let call = ShaderCall(shader, over: box, transform: transform, in: setting)
    guard recorder.admit(call) else { return }
    guard let flatPictures = recorder.flatPictures else {
      recorder.letters?.shaders.append(call)
      defer { recorder.letters?.shaders.removeLast() }
      return try draw(through: .shader(call), content)
    }
    let flat = try flattened(near: box) {
      try $0.draw(through: shader, over: box, in: setting, content)
    }
    guard let flat else { return }
    do {
      draw(try flatPictures.shared(flat), in: flat.rect)
    } catch {
      recorder.fail(Problem(error))
    }
  }

  /// Draws `content` blurred as one, paints and all. Vector formats blur each mark.
  package func draw(blurredBy radius: Double, _ content: (GraphicsContext) throws -> Void) rethrows
  {
    guard recorder.flatPictures == nil else {
      var blurred = self
      blurred.addFilter(.blur(radius: radius))
      return try content(blurred)
    }
    let sigma = (radius * transform.meanScale).held(within: Limits.blur).magnitude
    try draw(through: .blur(sigma: sigma), content)
  }

  package func draw(
    particles shader: Shader, shaped shape: ParticleField.Shape, from homes: ParticleHomes,
    over box: Rect, in setting: ShaderSetting
  ) {
    let call = ShaderCall(shader, over: box, transform: .identity, in: setting)
    if recorder.isForVectors {
      return recorder.refuseInVectors("the particles of \(shader.label.name.quoted)")
    }
    guard recorder.admit(call) else { return }
    drawColors(of: Artwork(.particles(ParticleField(call, shape: shape, homes: homes))), in: .front)
  }

  /// The context's blur, clips and opacity come after the filter.
  private func draw(through filter: GroupFilter.Kind, _ content: (GraphicsContext) throws -> Void)
    rethrows
  {
    let viewport = recorder.viewport
    let ownBlur = GroupFilter.Kind.blur(sigma: min(blur, Limits.blur))
    let beforeBlur = viewport.expanded(by: ownBlur.sight)
    var plain = uncut
    plain.blur = 0
    var drawing = try recorder.recordAside(within: beforeBlur.expanded(by: filter.sight)) {
      try content(plain)
    }
    drawing = drawing.filtered(by: filter, within: beforeBlur)
    if blur > 0 { drawing = drawing.filtered(by: ownBlur, within: viewport) }
    guard let group = drawing.items.first?.group else { return }
    let cut = clips.isEmpty ? group : IsolatedGroup(drawing, mask: window(over: drawing.bounds))
    recorder.add(cut, opacity: min(opacity, 1), in: .fills)
  }

  /// What the clips leave of `area`.
  private func window(over area: PixelRect) -> DisplayList {
    recorder.recordAside(within: area) {
      recorder.add(
        Artwork(.outline(Path(area.rect))), pen: .fill, transform: .identity,
        ink: Ink(brush: .white, opacity: 1, clips: clips), in: .fills)
    }
  }
}

extension Recorder {
  /// False, with the problem noted, for a call that cannot be drawn.
  func admit(_ call: ShaderCall) -> Bool {
    let label = call.shader.label
    if call.shader.moves {
      hasMovingShader = true
      if isForVectors { refuseInVectors("the shader \(label.name.quoted), which moves") }
    }
    guard call.reach <= Shader.longestReach else {
      let reach = call.reach.isFinite ? "\(call.reach.text(places: 0)) px" : "no number"
      fail(
        Limits.exceeded(
          "in frame \(moment.frame), the reach of \(label.name.quoted) is \(reach)",
          limit: "\(Int(Shader.longestReach).grouped) px",
          fix: "Lower it, or the parameter behind it.", at: label.place))
      return false
    }
    guard call.toCanvas.isFinite else {
      failForNumber()
      return false
    }
    return true
  }

  func admit(_ brush: Brush, of paint: ShaderPaint) {
    guard case .shader(let shader) = brush else {
      return fail(
        Problem(
          "the shader \(paint.name.quoted) cannot paint this", fix: "Use a colour or a gradient."))
    }
    _ = admit(shader.call)
  }

  func refuseInVectors(_ feature: String) {
    fail(
      Problem(
        "vector formats cannot hold \(feature)",
        fix: "Leave that out, or write a video or a GIF, such as clip.mp4."))
  }
}
