import Document
import Support

/// Makes the composition of a bound scene. Every fault of a value's own ends here.
struct CompositionBuilder {
  private static let mostWordings = 8

  let scene: WrittenScene
  let binder: Binder
  let captions: CaptionsRequest?
  /// Layers whose faults are passed over.
  let excused: Set<Problem.LayerMark>
  let isLiteral: Bool

  private var findings: Findings { binder.findings }

  func build() throws -> Composition {
    let clip: ClipOptions = try scene.clip.values()
    findings.waive(clip.allow.map(\.value))
    let own = try graph(of: scene.layers)
    var graphs = [own]
    var cards: [Card] = []
    for card in scene.cards {
      let graph = try graph(of: card.children ?? [])
      let keys = graph.isEmptied ? withoutExcusedFaults(card.keys) : card.keys
      graphs.append(graph)
      var built = Card(clip: try keys.values(), layers: graph.layers)
      built.transition = TransitionChoice(try keys.values())
      cards.append(built)
    }

    let composition = Composition(clip: clip, layers: own.layers, cards: cards)
    if !graphs.contains(where: \.showsText) { try refuseEmptyText(in: composition) }
    binder.usage?.report(to: findings)
    return composition
  }

  /// The keys of a card that is left out, where an empty or a lenient value may be wrong.
  private func withoutExcusedFaults(_ keys: Declarations) -> Declarations {
    keys.changed { declaration in
      guard case .failure(let problem) = declaration.values, let term = declaration.terms.last
      else { return declaration }
      if term.text.isBlank { return nil }
      guard term.isLenient else { return declaration }
      findings.add(problem)
      return nil
    }
  }

  /// Whether a wrong value counts depends on whether its layer is shown, and that on the others.
  private func graph(of written: [WrittenLayer]) throws -> LayerGraph {
    var readers = written.map { _ in StyleReader() }
    let layers = try written.indices.mapGatheringErrors { index in
      try locating(at: written[index].place) { try layer(written[index], reader: &readers[index]) }
    }
    let graph = try LayerGraph(layers)
    let checked = layers.indices.filter { !excused.contains(layers[$0].mark) }
    try checked.mapGatheringErrors { index in
      try layers[index].blaming {
        try readers[index].reportFaults(
          of: layers[index], isShown: graph.isShown[index], to: findings)
      }
    }
    return graph
  }

  private func layer(_ written: WrittenLayer, reader: inout StyleReader) throws -> Layer {
    let keys = written.keys
    let contents =
      [keys.hasText, written.isGroup, written.isCaptions] + Option.figureMakers.map(keys.has)
    guard written.isText || contents.count(where: { $0 }) == 1 else {
      throw Problem(
        "a layer has only one of \(Option.contentKeys(joinedBy: "and"))",
        fix: "Make a layer for each.")
    }
    if written.isCaptions {
      let builder = CaptionBuilder(
        request: captions, presets: binder.presets, downloads: binder.downloads, findings: findings)
      return try builder.layer(written, reader: &reader)
    }

    let style = reader.style(keys)
    if written.isText { return try text(written, style: style, reader: &reader) }
    if let children = written.children {
      return Layer(.group(try graph(of: children)), style: style, at: written.place)
    }
    if let image = style.image { return Layer(.picture(image), style: style, at: written.place) }
    if let video = style.video { return Layer(.video(video), style: style, at: written.place) }
    // A wrong shape is among the reader's faults.
    return Layer(.drawn(written.possibleKinds[0]), style: style, at: written.place)
  }

  private func text(_ written: WrittenLayer, style: Style, reader: inout StyleReader) throws
    -> Layer
  {
    let builder = TextBuilder(scene: scene, keys: written.keys, binder: binder)
    let text = try builder.text(of: written.keys.term(.layer.text), reader: &reader)
    var layer = Layer(.text(text), style: style, at: written.place)
    if let filling = written.keys.term(.layer.text)?.filling, filling.scope.speaker != nil,
      let speakers = try SpeakerTexts(in: scene, at: written.place, read: unreportedCaptions)
    {
      let turns = try speakers.turns(of: filling) { try builder.text(of: $0, reader: &reader) }
      layer.content = .text(turns.longest)
      if turns.texts.count > 1 { layer.speakerTurns = turns }
    }
    let wordings = written.keys.terms(.layer.shorter)
    guard wordings.count <= Self.mostWordings else {
      throw Limits.exceeded(
        "the layer has \(wordings.count.grouped) shorter texts", limit: "\(Self.mostWordings)")
    }
    for wording in wordings {
      let shorter = try builder.wording(of: wording, reader: &reader)
      if let shorter { layer.shorter.append(shorter) }
    }
    return layer
  }

  /// Their findings come when their own layer is built.
  private func unreportedCaptions(_ written: WrittenLayer) throws -> Layer {
    var reader = StyleReader()
    let builder = CaptionBuilder(
      request: captions, presets: binder.presets, downloads: binder.downloads, findings: Findings())
    return try builder.layer(written, reader: &reader)
  }

  /// A scene may have no text layer at all. One whose every text is empty has lost its message.
  private func refuseEmptyText(in composition: Composition) throws {
    guard let index = scene.allLayers.mainText else { return }
    // They say better which value is to blame.
    try findings.throwErrors()
    let place = composition.mainText?.richText?.place
    let giveText = "Give it as an argument, or with --text or --text-file."
    guard scene.allLayers[index].keys.hasText else {
      throw Problem("there is no text", fix: giveText, at: place)
    }
    let fix = isLiteral ? giveText : "Give its variables some text."
    throw Problem("the text is empty", fix: fix, at: place)
  }
}
