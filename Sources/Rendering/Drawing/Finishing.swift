import Raster
import Support

/// What is done to each thing that a renderer written in Swift draws, once it is complete.
package struct Finishing {
  /// A drawing whose alpha cuts others.
  fileprivate struct Mask {
    let list: DisplayList
    let isInverted: Bool
  }

  /// A shader, and what was to be blurred when it was added.
  fileprivate struct Stage {
    let shader: Shader
    let blur: Double
  }

  package var mode = BlendMode.normal
  /// Takes the place of the mode.
  package var rule: CompositeRule?
  fileprivate var masks: [Mask] = []
  /// In the order in which they are run, each with the blur that follows it.
  fileprivate var stages: [Stage] = []

  var isPlain: Bool { mode == .normal && rule == nil && masks.isEmpty && stages.isEmpty }

  fileprivate func group(of content: DisplayList, within viewport: PixelRect) -> IsolatedGroup {
    let shaded = stages.reduce(content) { drawing, stage in
      let call = ShaderCall(
        stage.shader, over: drawing.bounds.rect, transform: .identity, in: ShaderSetting())
      let result = drawing.filtered(by: .shader(call), within: viewport)
      return stage.blur > 0
        ? result.filtered(by: .blur(sigma: stage.blur), within: viewport) : result
    }
    let cut = masks.reduce(shaded) { drawing, mask in
      var result = DisplayList()
      if mask.isInverted {
        result = drawing
        result.append(IsolatedGroup(mask.list, rule: .destinationOut), opacity: 1)
      } else {
        result.append(IsolatedGroup(drawing, mask: mask.list), opacity: 1)
      }
      return result
    }
    return IsolatedGroup(cut, blend: mode, rule: rule)
  }
}

extension GraphicsContext {
  /// Runs `draw`, and finishes what it has drawn as one.
  func finish(_ draw: () -> Void) {
    guard let finishing, !finishing.isPlain else { return draw() }
    recorder.add(
      finishing.group(of: recorder.recordApart(draw), within: recorder.viewport), opacity: 1)
  }

  /// Has `content` draw on a clear layer, which then takes this context's opacity and finishing.
  package func drawIsolated(_ content: (inout GraphicsContext) throws -> Void) rethrows {
    var inner = self
    inner.opacity = 1
    inner.finishing = nil
    let drawing = try recorder.recordApart { try content(&inner) }
    if opacity.isNaN { recorder.failForNumber() }
    let group = (finishing ?? Finishing()).group(of: drawing, within: recorder.viewport)
    recorder.add(group, opacity: min(opacity, 1))
  }

  /// A blur that was added before works on the shader's result.
  mutating func finishThrough(_ shader: Shader) {
    var changed = finishing ?? Finishing()
    changed.stages.insert(Finishing.Stage(shader: shader, blur: min(blur, Limits.blur)), at: 0)
    finishing = changed
    blur = 0
  }

  package mutating func blend(in mode: BlendMode, by rule: CompositeRule?) {
    var changed = finishing ?? Finishing()
    changed.mode = mode
    changed.rule = rule
    finishing = changed
  }

  /// Keeps later drawing where `content` has ink, or where it has none.
  package mutating func mask(
    isInverted: Bool, by content: (inout GraphicsContext) throws -> Void
  ) rethrows {
    var plain = GraphicsContext(recorder: recorder)
    plain.transform = transform
    plain.activeBend = activeBend
    plain.looks = looks
    let list = try recorder.recordApart { try content(&plain) }
    var changed = finishing ?? Finishing()
    changed.masks.append(Finishing.Mask(list: list, isInverted: isInverted))
    finishing = changed
  }

  /// Has a user's renderer draw. What it erases is its own drawing, and never the layers behind.
  func drawOwn(_ content: (inout GraphicsContext) -> Void) {
    var inner = self
    recorder.textSpace = transform
    let drawing = recorder.recordApart { content(&inner) }
    if drawing.items.contains(where: { $0.group?.rule?.isCutting == true }) {
      recorder.add(IsolatedGroup(drawing), opacity: 1)
    } else {
      recorder.add(drawing)
    }
  }

  /// The canvas in the context's coordinates.
  package var canvasArea: Rect { transform.inverse?.bounds(of: recorder.viewport.rect) ?? .null }

  /// The transform as a renderer sees it, from the top left of its text.
  package var textTransform: Transform {
    get { (recorder.textSpace.inverse ?? .identity) * transform }
    set { transform = recorder.textSpace * newValue }
  }
}
