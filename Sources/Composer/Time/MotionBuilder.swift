import Document
import Effects
import Raster
import Rendering
import Support
import Typesetting

/// Gives a layer that has its frames what its `shader`, `blur`, `rotation` and `animate` ask for.
struct MotionBuilder {

  let measured: MeasuredLayer
  let context: ComposerContext

  private var style: Style { measured.style }

  func moving(_ given: TimedLayer) throws -> TimedLayer {
    var layer = given
    if let filters = try filters() { layer.filters = filters }
    let rotation = style.rotation?.value ?? .degrees(0)
    guard style.animate != nil || rotation.radians != 0 else { return layer }
    let tracks = try tracks(length: context.format.rate.time(ofFrame: layer.frames.count))
    var motion = LayerMotion(
      tracks, rotation: rotation, outline: outline,
      at: Point(x: measured.bounds.minX, y: measured.bounds.minY), direction: direction,
      seed: context.seed)

    motion.tintsFigures = measured.group == nil
    if tracks.animator.color != nil, measured.styled.layer.file != nil {
      throw Problem(
        "'color' cannot be animated on a picture or a video",
        fix: #"Use a "shader", such as duotone."#, at: style.animate?.place)
    }
    var moved = layer
    if let zoom = style.animate?.value.zoom {
      try requirePicture(at: zoom.place)
      motion.zoom = try self.zoom()
      let largest = motion.largestZoom(frameCount: layer.frames.count, seed: context.seed)
      // A picture that is cut to its ink has no margin to lose, so it grows up to its frame.
      let growsWhole = style.crop != nil && style.fit?.value != .cover
      if growsWhole { motion.zoom?.baseFactor = 1 / largest }
      moved.node = try sharpened(layer.node, by: growsWhole ? 1 : largest)
    }
    moved.motion = motion
    if tracks.displaces { moved.mover = style.animate?.place }
    return moved
  }

  private func filters() throws -> FilteredNode.Filters? {
    guard !measured.styled.shaders.isEmpty || style.blur != nil else { return nil }
    var filters = FilteredNode.Filters()
    filters.shaders = measured.styled.shaders
    filters.blur = try context.canvas.length(style.blur)?.pixels ?? 0
    try locating(at: style.blur?.place) { try Limits.check(blurRadius: filters.blur) }
    // A figure is drawn on whole pixels, which its bounds need not be.
    filters.box = measured.layout == nil && measured.pages == nil ? measured.box : measured.bounds
    filters.em = em
    filters.direction = direction.sign
    return filters
  }

  private func tracks(length: Double) throws -> LayerTracks {
    guard let animate = style.animate else { return LayerTracks(length: length) }
    // A layer's length is rounded to whole frames.
    if let last = animate.value.lastTime, last.value > length + 1 / context.format.rate.value {
      context.resources.findings.warn(
        "the motion goes on to \(last.value.text()) s, and the layer lasts \(length.text()) s",
        fix: "Times count from the layer's start. Use earlier ones, or a longer duration.",
        at: last.place)
    }
    return try animate.use { try $0.tracks(length: length, canvas: context.canvas.size) }
  }

  /// The layer as one figure, with its plate.
  private var outline: Figure {
    var look = Look()
    // A wipe must clear a stroke, and only a text's bounds hold theirs.
    if measured.layout == nil { look.stroke = measured.styled.looks.first?.stroke ?? .zero }
    return Figure(
      .rectangle(cornerRadius: 0), width: max(measured.bounds.width, 1),
      height: max(measured.bounds.height, 1), em: em, look: look)
  }

  private var em: Double {
    if case .figure(let figure) = measured.content { return figure.em }
    return measured.layout?.fontSize ?? measured.group?.outline.em ?? 1
  }

  private var direction: Direction {
    measured.layout?.data.lines.first?.direction ?? style.statedDirection ?? .ltr
  }

  // MARK: Zoom

  private func requirePicture(at place: Place?) throws {
    let kind = measured.styled.layer.kind
    guard !LayerKeys.keys.focus.layerKinds.contains(kind) else { return }
    throw Problem(
      "'zoom' does not apply to this \(kind.rawValue) layer",
      fix: #"Use "scale"; a zoom enlarges a picture inside its box."#, at: place)
  }

  /// Nil unless the layer shows a picture's file.
  private func fitter() throws -> PictureFitter? {
    guard case .picture(let path) = measured.styled.layer.content else { return nil }
    return try PictureFitter(path, in: style, width: measured.box.width, context: context)
  }

  private func zoom() throws -> Zoom {
    let radius = try context.canvas.length(style.radius)?.pixels ?? 0
    return Zoom(
      about: try fitter()?.focus(in: measured.box) ?? Focus(style.focus).point,
      cornerRadius: radius / measured.box.width)
  }

  /// The node with as many of the file's pixels as the zoom will show, and with square corners.
  private func sharpened(_ node: any Node, by largest: Double) throws -> any Node {
    guard var sharp = node as? FigureNode, let fitter = try fitter() else { return node }
    let box = measured.box
    sharp.figure = Figure(
      .picture(try fitter.picture(covering: box, zoomedBy: largest)), width: box.width,
      height: box.height, em: sharp.figure.em, look: measured.styled.looks.first ?? Look())
    return sharp
  }
}

extension TimedLayer {
  /// From where the layer is laid out to where it is seen at rest.
  package var turn: Transform { (outerTurn ?? .identity) * (motion?.turn ?? .identity) }

  /// The node under the layer's motion.
  var movingNode: any Node {
    let filtered = filters.map { FilteredNode(node, through: $0) } ?? node
    let own = motion?.moving(filtered) ?? filtered
    guard let outerTurn else { return own }
    return TurnedNode(own, by: outerTurn)
  }
}

extension Style {
  /// The seconds that `animate` would like. It never makes a clip shorter than a still one.
  var motionLength: Double {
    guard let animate = self.animate else { return 0 }
    return max(animate.value.lastTime?.value ?? 0, Defaults.stillDuration)
  }
}
