import Document
import Effects
import Raster
import Rendering
import Support
import Typesetting

/// Makes the node that draws a measured layer under its scheduled effects.
struct NodeBuilder {
  let layer: MeasuredLayer
  let frames: Range<Int>
  let schedule: Timeline.Schedule
  let isStill: Bool
  let context: ComposerContext

  private var effects: [ScheduledEffect] {
    layer.styled.decorations + schedule.effects + (layer.styled.speech.map { [$0] } ?? [])
  }

  func figure(_ figure: Figure) -> TimedLayer {
    let renderer = FigureEffectRenderer(effects, figure: figure, seed: context.seed)
    let origin = Point(x: layer.box.minX, y: layer.box.minY)
    return timedLayer(FigureNode(figure, at: origin, renderer: renderer), layout: nil)
  }

  func waveform(_ silent: Figure) throws -> TimedLayer {
    figure(try WaveformKind.playing(silent, of: layer.styled.layer, in: frames, context: context))
  }

  func nothing() -> TimedLayer { timedLayer(BoxNode(at: .zero, panel: []), layout: nil) }

  func group(_ group: MeasuredGroup, of children: [TimedLayer]) -> TimedLayer {
    let isClipped = layer.style.isOn(\.clip)
    let box = BoxNode(
      at: Point(x: layer.box.minX, y: layer.box.minY), panel: group.panel,
      children: children.map { $0.group(within: frames, rate: context.format.rate) },
      edge: isClipped ? Path(roundedRect: layer.box, cornerRadius: group.radius) : nil)
    var timed = timedLayer(box, layout: nil)
    timed.children = children
    if !effects.isEmpty {
      timed.node = MovingBoxNode(
        box, outline: group.outline, direction: layer.style.statedDirection ?? .ltr,
        effects: effects, seed: context.seed)
    }
    return timed
  }

  func text(_ layout: TextLayout, fitter: TextFitter) throws -> TimedLayer {
    if let drawing = layer.styled.layer.richText?.drawing {
      return try text(layout, fitter: fitter, drawnBy: drawing)
    }

    if let turns = layer.styled.layer.speakerTurns {
      return try text(layout, fitter: fitter, taking: turns)
    }
    if let content = layer.styled.text, let counter = content.counter, let time = schedule.count {
      let running = try RunningCounter(
        counter, in: content, during: time, restTime: schedule.restTime, effects: effects,
        fitter: fitter, fontSize: layout.fontSize, context: context)
      let node = TextNode(box: layer.box, alignment: layer.alignment, content: running.content)
      return textLayer(node, layout: try running.finalLayout())
    }

    if let content = layer.styled.text, let swap = content.swap {
      // Words wait for their card.
      let arrival = context.cardArrival - context.format.rate.time(ofFrame: frames.lowerBound)
      let rest = arrival.clamped(to: schedule.rest)...schedule.rest.upperBound
      let running = try RunningSwap(
        swap, in: content, base: layout, during: rest,
        leaves: effects.contains { $0.isExit && $0.styles == nil }, effects: effects,
        lengthSetter: schedule.lengthSetter, place: layer.styled.place, context: context)
      let node = TextNode(box: layer.box, alignment: layer.alignment, content: running.content)
      var timed = textLayer(node, layout: running.firstLayout)
      timed.wordTimes = running.wordTimes
      return timed
    }

    let renderer = EffectRenderer(effects, text: LookTable(layout), seed: context.seed)
    let node = TextNode(
      box: layer.box, alignment: layer.alignment, text: renderer.text, renderer: renderer)
    return textLayer(node, layout: layout)
  }

  private func text(
    _ layout: TextLayout, fitter: TextFitter, drawnBy drawing: CustomDrawing
  ) throws -> TimedLayer {
    let last = context.format.rate.time(ofFrame: frames.count - 1)
    let restTime = max(last - drawing.exitLength, 0)
    let sized = try RendererRoom(
      of: layer, layout: layout, fitter: fitter, rate: context.format.rate,
      renderer: drawing.renderer(restTime, last))
    if !layer.styled.decorations.isEmpty || effects.contains(where: { $0.styles != nil }) {
      context.resources.findings.warn(
        "a renderer draws \(layer.styled.layer.name) without its plates, lines and spans' effects",
        fix: "Remove them, or have the renderer draw them.", at: layer.styled.place)
    }

    let text = LookTable(sized.layout)
    var node = TextNode(box: sized.box, alignment: .zero) { moment in
      TextNode.Content(text: text, renderer: drawing.renderer(moment.time, last))
    }
    node.isCustom = true
    return textLayer(node, layout: sized.layout, restTime: restTime)
  }

  /// `layout` is that of the longest wording. One that is wider all the same is set smaller.
  private func text(_ layout: TextLayout, fitter: TextFitter, taking turns: SpeakerTurns) throws
    -> TimedLayer
  {
    let rate = context.format.rate
    let contents = try turns.texts.map { text in
      var worded = layer.styled.layer
      worded.content = .text(text)
      let styled = try StyledLayer(worded, context: context).text
      guard let styled, styled.counter == nil, styled.swap == nil else {
        throw Problem(
          "a text that names the speaker cannot count or swap", fix: "Make a layer for each.")
      }
      let typesetter = try styled.typesetterAtRest(alignment: 0, rate: rate)
      let size = fitter.largestSize(for: typesetter, upTo: layout.fontSize) ?? layout.fontSize
      let own = try fitter.layout(typesetter, size: size, overflow: .error)
      let renderer = EffectRenderer(effects, text: LookTable(own), seed: context.seed)
      return TextNode.Content(text: renderer.text, renderer: renderer)
    }
    let node = TextNode(box: layer.box, alignment: layer.alignment) { [frames] moment in
      contents[turns.text(at: rate.time(ofFrame: frames.lowerBound + moment.frame))]
    }
    return textLayer(node, layout: layout)
  }

  private func textLayer(_ plain: TextNode, layout: TextLayout, restTime: Double? = nil)
    -> TimedLayer
  {
    var node = plain
    node.bend = layer.bend
    node.label = label
    return timedLayer(node, layout: layout, restTime: restTime)
  }

  /// A page of captions is made anew whenever it is wanted, so its id follows from what it is.
  private var label: TextLabel {
    let text = layer.styled.text
    var id = Digest(of: text?.description ?? "")
    id.add(frames.lowerBound)
    for side in [layer.bounds.minX, layer.bounds.minY, layer.bounds.maxX] { id.add(side) }
    let changes =
      text?.counter != nil || text?.swap != nil || layer.styled.layer.speakerTurns != nil
    return TextLabel(
      id: id, words: changes ? nil : text?.description,
      mayBeCut: layer.style.overflow?.value == .clip)
  }

  /// `restTime` is on the layer's own clock. Nil for the schedule's.
  private func timedLayer(
    _ node: any Node, layout: TextLayout?, restTime: Double? = nil
  ) -> TimedLayer {
    let start = context.format.rate.time(ofFrame: frames.lowerBound)
    return TimedLayer(
      measured: layer, node: node, layout: layout, frames: frames,
      rest: start + schedule.rest.lowerBound...start + schedule.rest.upperBound,
      restTime: start + (restTime ?? schedule.restTime), isStill: isStill,
      opacity: layer.style.opacity?.value ?? 1)
  }
}
