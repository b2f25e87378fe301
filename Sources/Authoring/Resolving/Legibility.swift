import Motion
import Raster
import Rendering
import Support
import Typesetting

/// Warns of what renders without fault and still fails its readers.
extension ResolvedScene {
  /// WCAG's least ratio for large text.
  private static let leastContrast = 3.0

  /// Stills need no time to read, and neither does text that stays all through a clip that loops.
  func checkLegibility(isStill: Bool, isLooping: Bool) throws {
    let inks = layers.map(Self.ink)
    for layer in layers where !layer.isText && canvas.size != nil {
      guard PixelRect(covering: layer.placed.bounds).intersection(scene.canvas).isEmpty else {
        continue
      }
      resources.warnings.add(
        "the layer lies outside the canvas", fix: "Move its box.", at: layer.placed.place)
    }
    for (index, layer) in layers.enumerated() {
      guard let size = layer.layout?.fontSize else { continue }
      let name = layer.placed.content.description.prefix(40).quoted
      func warn(_ cause: String, fix: String) {
        resources.warnings.add("\(name) \(cause)", fix: fix, at: layer.placed.place)
      }
      let bounds = inks[index].reduce(Rect.null) { $0.union($1) }
      guard !bounds.isNull else { continue }
      if let safe = canvas.safe, !safe.insetBy(dx: -2, dy: -2).contains(bounds),
        try layer.placed.document.settings.choice(.overflow) != Overflow.clip
      {
        warn(
          "reaches outside the \(canvas.hasSafeArea ? "safe area" : "canvas")",
          fix: "Move its box, or make it smaller."
        )
      }
      // An automatic size has been warned of already.
      if size < PlacedLayer.smallestLegibleSize,
        try size == TextBox.fontSize(layer.placed.document.settings, canvas: canvas.size)
      {
        warn("is only \(size.text(places: 1)) px tall", fix: "Use a larger font size or canvas.")
      }
      if let ratio = try contrast(
        of: index, fontSize: size, in: bounds.intersection(scene.canvas.rect)),
        ratio < Self.leastContrast
      {
        warn(
          "has a contrast of \(((ratio * 10).rounded(.down) / 10).text()):1 with what is behind it, where 3:1 is the least that reads well",
          fix: "Change a colour, or add a plate or a stroke.")
      }
      if let other = layers.indices.first(where: {
        collides(index, with: $0, inks: inks, bounds: bounds)
      }).map({
        layers[$0].placed
      }) {
        let otherName =
          other.document.isText
          ? other.content.description
          : other.document.id ?? other.document.settings[.image]?.text ?? "a shape"
        warn(
          "collides with \(otherName.prefix(40).quoted)",
          fix: #"Move one, or place it with "below"."#)
      }
      if !isStill, captions == nil,
        let (needed, given) = readingTime(of: layer, isLooping: isLooping),
        given < needed - 0.01
      {
        warn(
          "can be read for \(given.text(places: 2)) s, and takes \(needed.text(places: 2)) s to read",
          fix: "Show it for longer, or shorten it.")
      }
    }
  }

  /// The ink of each line.
  private static func ink(of layer: ResolvedLayer) -> [Rect] {
    let origin = layer.origin
    let data: LayoutData
    switch layer.drawing {
    case .text(_, let layout): data = layout.data
    case .figure(let node): return [node.figure.bounds.offsetBy(dx: origin.x, dy: origin.y)]
    }
    return data.lines.map {
      $0.slices.reduce(Rect.null) { $0.union(data.ink(ofSlice: $1)) }.offsetBy(
        dx: origin.x, dy: origin.y)
    }.filter { !$0.isNull }
  }

  private func contrast(of index: Int, fontSize: Double, in area: Rect) throws -> Double? {
    let layer = layers[index]
    let behind =
      backdrops + layers[..<index].map { $0.timed(in: scene) } + [
        layer.timed(in: scene, parts: .behindLetters)
      ]
    return try scene.contrast(
      of: layer.timed(in: scene, parts: .letters), behind: behind, in: area,
      scale: min(16 / fontSize, 1),
      at: layer.rest.upperBound)
  }

  /// Text may stand on a shape or inside a picture. It may not share its place with other text, or be covered.
  private func collides(_ index: Int, with otherIndex: Int, inks: [[Rect]], bounds: Rect) -> Bool {
    let (layer, other) = (layers[index], layers[otherIndex])
    guard otherIndex != index, layer.rest.overlaps(other.rest), layer.frames.overlaps(other.frames)
    else {
      return false
    }
    let isPicture = other.placed.document.settings[.image] != nil
    guard
      other.isText
        ? otherIndex < index
        : otherIndex > index
          || isPicture && !inks[otherIndex].contains(where: { $0.contains(bounds) })
    else { return false }
    return inks[index].contains { line in
      inks[otherIndex].contains {
        min(line.intersection($0).width, line.intersection($0).height) > 2
      }
    }
  }

  /// Half of an entrance or exit counts, since words arrive one by one.
  private func readingTime(of layer: ResolvedLayer, isLooping: Bool) -> (
    needed: Double, given: Double
  )? {
    let (start, end) = (
      scene.frameRate.time(ofFrame: layer.frames.lowerBound),
      scene.frameRate.time(ofFrame: layer.frames.upperBound)
    )
    let stays =
      layer.frames.count == scene.frameCount && layer.rest.lowerBound == 0
      && layer.rest.upperBound >= scene.frameRate.time(ofFrame: scene.frameCount - 1)
    guard !(stays && isLooping), scene.frameCount > 1 else { return nil }
    return (
      layer.placed.content.readingTime,
      (layer.rest.upperBound + end - layer.rest.lowerBound - start) / 2
    )
  }
}

extension TextContent {
  /// The fastest rate that subtitle guides allow, and the time that the eye needs to find the text.
  private static let charactersPerSecond = 20.0
  private static let glance = 0.2

  /// In seconds. An ideograph says as much as a few letters.
  var readingTime: Double {
    let length = description.reduce(0.0) {
      $0 + ($1.unicodeScalars.first?.properties.isIdeographic == true ? 2.5 : 1)
    }
    return Self.glance + length / Self.charactersPerSecond
  }
}
