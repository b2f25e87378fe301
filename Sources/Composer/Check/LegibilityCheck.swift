import Document
import Motion
import Raster
import Rendering
import Support
import Typesetting

extension ComposedScene {
  /// How the clip will be seen, which decides how much time its text needs.
  package enum Viewing {
    case still
    /// Text that stays all through can be read at leisure.
    case looping
    case once
  }

  /// Warns of what renders without fault and still fails its readers.
  package func checkLegibility(viewing: Viewing) throws {
    try LegibilityCheck(self, viewing: viewing).run()
  }
}

/// Looks at each layer at rest.
private struct LegibilityCheck {
  /// A layer with the ink of each of its lines.
  private struct Inked {
    let timed: TimedLayer
    /// As they are laid out, before any turn.
    let lines: [Rect]
    /// What its masks leave of `lines`.
    let seen: [Rect]
    let turn: Transform

    var styled: StyledLayer { timed.measured.styled }
    var isText: Bool { timed.layout != nil }
    var bounds: Rect { lines.reduce(.null) { $0.union(turn.bounds(of: $1)) } }

    /// What a message calls it.
    var name: String {
      let layer = styled.layer
      let kind = layer.kind == .group ? "a panel" : "a shape"
      let name = styled.description ?? layer.id ?? layer.file?.value ?? kind
      return name.quoted(limit: 40)
    }
  }

  /// WCAG's least ratio for large text.
  private static let leastContrast = 3.0
  /// Overlaps and overhangs of this many pixels are not seen.
  private static let slack = 2.0
  /// Contrast is measured on a drawing with letters of this size.
  private static let sampledFontSize = 16.0

  private let composed: ComposedScene
  private let viewing: ComposedScene.Viewing
  private let layers: [Inked]

  private var scene: Scene { composed.scene }
  private var canvas: Canvas { composed.context.canvas }

  init(_ composed: ComposedScene, viewing: ComposedScene.Viewing) {
    self.composed = composed
    self.viewing = viewing
    layers = composed.timed.inspectedLayers.filter(\.hasOwnInk).map {
      Inked(timed: $0, lines: Self.ink(of: $0), seen: Self.seenInk(of: $0), turn: $0.turn)
    }
  }

  func run() throws {
    for layer in layers where !layer.isText { checkIsOnCanvas(layer) }
    for (index, layer) in layers.enumerated() where !layer.bounds.isNull {
      guard let fontSize = layer.timed.layout?.fontSize else { continue }
      checkSafeArea(layer)
      checkIsNotClipped(layer)
      try checkSize(fontSize, of: layer)
      try checkContrast(ofLayerAt: index, fontSize: fontSize)
      checkCollisions(ofLayerAt: index)
      checkReadingTime(layer)
    }
  }

  private static func ink(of layer: TimedLayer) -> [Rect] {
    guard let data = layer.layout?.data else { return [layer.measured.bounds] }
    let origin = layer.origin
    if let bend = layer.measured.bend {
      return bend.ink(of: data).map { $0.offsetBy(dx: origin.x, dy: origin.y) }
    }
    let lines = data.lines.map { line in
      line.slices.reduce(Rect.null) { $0.union(data.ink(ofSlice: $1)) }
    }
    return lines.filter { !$0.isNull }.map { $0.offsetBy(dx: origin.x, dy: origin.y) }
  }

  /// Nothing of a mask is seen. One that has several parts lets through what lies round them all.
  private static func seenInk(of layer: TimedLayer) -> [Rect] {
    if layer.masking.isMask { return [] }
    let parts = layer.masking.masks.flatMap(\.family).filter(\.hasOwnInk)
    guard !layer.masking.masks.isEmpty else { return ink(of: layer) }
    let opening = parts.flatMap(ink).reduce(Rect.null) { $0.union($1) }
    return ink(of: layer).map { $0.intersection(opening) }
  }

  private func warn(_ code: FindingCode, of layer: Inked, _ fault: String, fix: String) {
    warn(Problem("\(layer.name) \(fault)", fix: fix, at: layer.styled.place).coded(code), of: layer)
  }

  private func warn(_ problem: Problem, of inked: Inked) {
    let layer = inked.styled.layer
    guard let code = problem.code, !layer.allows(code) else { return }
    var finding = layer.blamed(for: problem, in: inked.bounds)
    finding.details.time = inked.timed.rest.upperBound
    composed.resources.warnings.add(finding)
  }

  // MARK: Position and size

  private func checkIsOnCanvas(_ figure: Inked) {
    guard canvas.size != nil, PixelRect(covering: figure.bounds).intersection(scene.canvas).isEmpty
    else { return }
    let cause = "the layer lies outside the canvas"
    warn(Problem(cause, fix: "Move its box.", at: figure.styled.place).coded(.safeArea), of: figure)
  }

  private func checkSafeArea(_ text: Inked) {
    guard let safe = canvas.safe, text.styled.layer.style.overflow?.value != .clip,
      !safe.insetBy(dx: -Self.slack, dy: -Self.slack).contains(text.bounds)
    else { return }
    let area = canvas.hasSafeArea ? "safe area" : "canvas"
    warn(
      .safeArea, of: text, "reaches outside the \(area)", fix: "Move its box, or make it smaller.")
  }

  /// To cut some of a text off may well be the design.
  private func checkIsNotClipped(_ text: Inked) {
    guard let window = text.timed.window,
      PixelRect(covering: window).intersection(PixelRect(covering: text.bounds)).isEmpty
    else { return }
    warn(
      .safeArea, of: text, "is wholly cut off by its group", fix: #"Move it, or leave out "clip"."#)
  }

  /// An automatic size has been warned of already.
  private func checkSize(_ size: Double, of text: Inked) throws {
    guard size < Defaults.smallestLegibleSize,
      size == (try canvas.fontSize(of: text.styled.layer.style))
    else { return }
    warn(
      .smallText, of: text, "is only \(size.text(places: 1)) px tall",
      fix: "Use a larger font size or canvas.")
  }

  // MARK: Contrast

  private func checkContrast(ofLayerAt index: Int, fontSize: Double) throws {
    func node(_ layer: Inked, parts: Moment.Parts) -> GroupNode {
      layer.timed.group(inClipOf: scene.frameCount, rate: scene.frameRate, parts: parts)
    }
    let text = layers[index]
    guard !text.styled.layer.allows(.contrast) else { return }
    var letters = node(text, parts: .letters)
    var behind =
      layers[..<index].map { node($0, parts: .all) } + [node(text, parts: .behindLetters)]
    if let id = text.timed.masking.maskID {
      // The letters of a mask are read in the colours of what shows through them.
      guard let user = onlyUser(ofMask: id, over: text) else { return }
      letters = node(layers[user], parts: .all)
      behind = layers[..<user].map { node($0, parts: .all) }
    }
    let contrast = try scene.contrast(
      of: letters, behind: composed.backdrops + behind,
      in: text.bounds.intersection(scene.canvas.rect),
      scale: min(Self.sampledFontSize / fontSize, 1), at: text.timed.rest.upperBound)
    guard let contrast, contrast.ratio < Self.leastContrast else { return }

    let roundedDown = (contrast.ratio * 10).rounded(.down) / 10
    let fault =
      "has a contrast of \(roundedDown.text()):1 with what is behind it, "
      + "where 3:1 is the least that reads well"
    let better = Self.onlyColor(of: text).flatMap {
      contrast.color(nearest: $0, reaching: Self.leastContrast)
    }
    let change = better.map { "Use the colour \($0.hexadecimal)" } ?? "Change a colour"
    warn(.contrast, of: text, fault, fix: "\(change), or add a plate or a stroke.")
  }

  /// Nil if the letters have several colours, or take them from elsewhere.
  private static func onlyColor(of text: Inked) -> Color? {
    let fills = text.styled.looks.map(\.fill).uniqued()
    guard fills.count == 1, case .color(let color) = fills[0], text.timed.masking.isPlain else {
      return nil
    }
    return color
  }

  /// The position of the one layer that shows through a mask's text at rest. Nil if there are none,
  /// or several, which cannot be judged one by one.
  private func onlyUser(ofMask id: String, over text: Inked) -> Int? {
    let users = layers.indices.filter { index in
      let timed = layers[index].timed
      return timed.masking.masks.contains { $0.measured.styled.layer.id == id }
        && timed.rest.overlaps(text.timed.rest) && timed.card == text.timed.card
    }
    return users.count == 1 ? users[0] : nil
  }

  // MARK: Collisions

  private func checkCollisions(ofLayerAt index: Int) {
    let text = layers[index]
    let rival = layers.indices.first { other in
      other != index && !layers[other].styled.layer.allows(.collision)
        && mustStayClear(of: text, layers[other], isInFront: other > index)
        && overlap(text, layers[other])
    }
    guard let rival else { return }
    warn(
      .collision, of: text, "collides with \(layers[rival].name)",
      fix: #"Move one, or place it with "below"."#)
  }

  /// Text may stand on a shape or inside a picture. It may not share its place with other text, or
  /// be covered.
  private func mustStayClear(of text: Inked, _ other: Inked, isInFront: Bool) -> Bool {
    let restTogether = text.timed.rest.overlaps(other.timed.rest)
    guard restTogether, text.timed.frames.overlaps(other.timed.frames) else { return false }
    // Layers that `animate` moves apart, or shows in turn, may share a place.
    guard text.timed.mover == other.timed.mover else { return false }
    // Of two texts, the later one is blamed.
    if other.isText { return !isInFront }
    let isOutline =
      !other.styled.layer.showsPicture && other.styled.looks.allSatisfy(\.fill.isInvisible)
    if isOutline, other.bounds.contains(text.bounds) { return false }
    // What blends tints the text, and does not cover it.
    if isInFront { return other.timed.masking.blend == .normal }
    return other.styled.layer.file != nil && !other.bounds.contains(text.bounds)
  }

  private func overlap(_ first: Inked, _ second: Inked) -> Bool {
    func meet(_ rect: Rect, _ other: Rect) -> Bool {
      let shared = rect.intersection(other)
      return min(shared.width, shared.height) > Self.slack
    }
    // Two turned rectangles are apart if they are so along the sides of either.
    let toFirst = (first.turn.inverse ?? .identity) * second.turn
    let toSecond = toFirst.inverse ?? .identity
    return first.seen.contains { line in
      second.seen.contains { other in
        meet(line, toFirst.bounds(of: other)) && meet(other, toSecond.bounds(of: line))
      }
    }
  }

  // MARK: Time

  private func checkReadingTime(_ text: Inked) {
    // A caption's time is the speaker's.
    guard viewing != .still, scene.frameCount > 1, text.styled.speech == nil,
      let needed = text.styled.text?.readingTime
    else { return }
    let rate = scene.frameRate
    let frames = text.timed.frames
    let rest = text.timed.rest
    let stays =
      frames.count == scene.frameCount && rest.lowerBound == 0
      && rest.upperBound >= rate.time(ofFrame: scene.frameCount - 1)
    if stays, viewing == .looping { return }

    // Half of an entrance or exit counts, since words arrive one by one.
    let start = rate.time(ofFrame: frames.lowerBound)
    let end = rate.time(ofFrame: frames.upperBound)
    let given = (rest.upperBound + end - rest.lowerBound - start) / 2
    guard given < needed - 0.01 else { return }
    warn(
      .readingTime, of: text,
      "can be read for \(given.text(places: 2)) s, and takes \(needed.text(places: 2)) s to read",
      fix: "Show it for longer, or shorten it.")
  }
}
