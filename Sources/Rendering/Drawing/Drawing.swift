import Raster
import Typesetting

/// How paths, glyphs and figures become marks in the recorder's passes.
extension GraphicsContext {
  /// `box` is what a gradient spans.
  package func draw(_ path: Path, pen: Pen, paint: Paint, box: Rect, in pass: Pass) {
    guard !paint.isInvisible else { return }
    if let activeBend {
      return draw(path, pen: pen, paint: paint, box: box, in: pass, bentBy: activeBend)
    }
    let artwork = Artwork(.outline(path))
    drawShadows(shadows, of: Silhouette(artwork: artwork, pen: pen, transform: transform, box: box))
    recorder.add(artwork, pen: pen, transform: transform, ink: ink(paint, over: box), in: pass)
  }

  func draw(_ picture: Picture, in rect: Rect) {
    drawColors(of: Artwork(.picture(picture, in: rect)), in: .fills)
  }

  func drawColors(of artwork: Artwork, in pass: Pass) {
    let ink = ink(.color(.white), over: artwork.bounds)
    recorder.add(artwork, pen: .colors(foreground: 0), transform: transform, ink: ink, in: pass)
  }

  /// Blurs what lies behind a path, by a standard deviation of `radius`.
  package func frost(_ path: Path, radius: Double) {
    guard radius > 0 else { return }
    frost(Artwork(.outline(path)), pen: .fill, toCanvas: transform, radius: radius)
  }

  private func frost(_ artwork: Artwork, pen: Pen, toCanvas: Transform, radius: Double) {
    if recorder.isForVectors { return recorder.refuseInVectors("a backdrop blur") }
    var ink = ink(.color(.white), over: artwork.bounds)
    // In steps, so that letters which grow by themselves are still one pane.
    ink.frost = (radius * transform.meanScale * 4).rounded(.up) / 4
    recorder.add(artwork, pen: pen, transform: toCanvas, ink: ink, in: .frost)
  }

  /// With `copyPass`, draws a silhouette in one paint. Behind the text, it includes the stroke.
  package func draw(
    _ glyphs: ArraySlice<LayoutData.Glyph>, look: ResolvedLook, asCopyIn copyPass: Pass? = nil
  ) {
    // An opacity that is not a number goes on, so that it is reported.
    if opacity <= 0 { return }
    if let activeBend { return draw(glyphs, look: look, asCopyIn: copyPass, bentBy: activeBend) }
    if let tint {
      var tinted = self
      tinted.tint = nil
      return tinted.draw(glyphs, look: look.tinted(by: tint.tint), asCopyIn: copyPass)
    }
    let fill = fillInk(of: look)
    recorder.letters?.beginGlyphs(in: look)
    defer { recorder.letters?.endGlyphs() }
    for glyph in glyphs {
      guard let artwork = glyph.artwork else { continue }
      draw(
        artwork, at: glyph.position, pose: glyph.pose, look: look, fill: fill, asCopyIn: copyPass)
    }
  }

  /// Draws a figure with its top left at the origin. `copyPass` is as for glyphs.
  package func draw(_ figure: Figure, look: ResolvedLook, asCopyIn copyPass: Pass? = nil) {
    if opacity <= 0 { return }
    if let tint, tint.reachesFigures {
      var tinted = self
      tinted.tint = nil
      return tinted.draw(figure, look: look.tinted(by: tint.tint), asCopyIn: copyPass)
    }
    let figure = figure.shown(at: moment)
    if figure.isLine { return drawLine(figure, look: look, asCopyIn: copyPass) }
    let bottomLeft = Point(x: 0, y: figure.bounds.maxY)
    let artwork = figure.artwork.zoomed(by: zoom)
    draw(artwork, at: bottomLeft, look: look, fill: fillInk(of: look), asCopyIn: copyPass)
  }

  /// An open path with its stroke along it. A trace draws that stroke, and no line of its own.
  private func drawLine(_ figure: Figure, look: ResolvedLook, asCopyIn copyPass: Pass?) {
    let artwork = figure.artwork
    let toCanvas =
      transform * .translation(x: 0, y: figure.bounds.maxY) * .scale(x: look.em, y: look.em)
    let pen = Pen.line(radius: look.stroke / look.em / 2, fraction: look.trace?.fraction ?? 1)
    let fill = fillInk(of: look)
    if let copyPass {
      return recorder.add(artwork, pen: pen, transform: toCanvas, ink: fill, in: copyPass)
    }
    if look.frost > 0 { frost(artwork, pen: pen, toCanvas: toCanvas, radius: look.frost) }
    var line = look
    if look.trace != nil { line.fillOpacity = 1 }
    let box = look.gradientBox.insetBy(dx: -look.stroke / 2, dy: -look.stroke / 2)
    drawAllShadows(
      of: Silhouette(artwork: artwork, pen: pen, transform: toCanvas, box: box), look: line)
    if !look.fill.isInvisible {
      let body = Silhouette(artwork: artwork, pen: .fill, transform: toCanvas, box: box)
      drawAllShadows(of: body, look: look)
      recorder.add(artwork, pen: .fill, transform: toCanvas, ink: fill, in: .fills)
    }
    let stroke = ink(look.strokePaint, over: box, opacity: line.fillOpacity)
    recorder.add(artwork, pen: pen, transform: toCanvas, ink: stroke, in: .fills)
  }

  /// Draws an artwork that is in the look's ems, about the origin.
  package func draw(_ artwork: Artwork, look: ResolvedLook) {
    draw(artwork, at: .zero, look: look, fill: fillInk(of: look), asCopyIn: nil)
  }

  private func ink(_ paint: Paint, over box: Rect, em: Double? = nil, opacity factor: Double = 1)
    -> Ink
  {
    let upright = isInColumns ? Transform.quarterTurn.bounds(of: box) : box
    let toCanvas = isInColumns ? transform * .quarterTurnBack : transform
    let brush = paint.brush(over: upright, transform: toCanvas) {
      recorder.setting(for: $0, em: em)
    }
    if case .shader(let written) = paint { recorder.admit(brush, of: written) }
    return Ink(brush: brush, opacity: min(opacity * factor, 1), blur: blur, clips: clips)
  }

  private func fillInk(of look: ResolvedLook) -> Ink {
    ink(look.fill, over: look.gradientBox, em: look.em, opacity: look.fillOpacity)
  }

  /// `artwork` is in ems. Inlined, since it is the body of the loop over glyphs.
  @inline(__always) private func draw(
    _ artwork: Artwork, at position: Point, pose: GlyphPose? = nil, look: ResolvedLook, fill: Ink,
    asCopyIn copyPass: Pass?
  ) {
    var toCanvas =
      transform * Transform.translation(x: position.x, y: position.y)
      * Transform.scale(x: look.em, y: look.em)
    if let pose { toCanvas = toCanvas * pose.transform }
    if look.frost > 0, copyPass == nil {
      frost(artwork.silhouette, pen: .fill, toCanvas: toCanvas, radius: look.frost)
    }
    if let copyPass {
      let includesStroke = copyPass == .behind && look.stroke > 0
      let pen = includesStroke ? Pen.dilated(radius: look.stroke / look.em) : .fill
      recorder.add(artwork, pen: pen, transform: toCanvas, ink: fill, in: copyPass)
    } else if look.isPlain, shadows.isEmpty, !artwork.hasOwnColors {
      recorder.add(artwork, pen: .fill, transform: toCanvas, ink: fill, in: .fills)
    } else if artwork.hasOwnColors {
      drawInOwnColors(artwork, toCanvas: toCanvas, look: look)
    } else {
      drawDressed(artwork, toCanvas: toCanvas, look: look, fill: fill)
    }
  }

  /// An emoji or a picture casts shadows, but takes no paint and no stroke.
  private func drawInOwnColors(_ artwork: Artwork, toCanvas: Transform, look: ResolvedLook) {
    let body = Silhouette(
      artwork: artwork.silhouette, pen: .fill, transform: toCanvas, box: look.gradientBox)
    drawAllShadows(of: body, look: look)
    let pen = Pen.colors(foreground: (look.fill.colors.first ?? .white).pixel)
    let ink = ink(.color(.white), over: look.gradientBox, opacity: look.fillOpacity)
    recorder.add(artwork, pen: pen, transform: toCanvas, ink: ink, in: .fills)
  }

  /// An outline with its shadows, stroke, fill and trace.
  private func drawDressed(_ artwork: Artwork, toCanvas: Transform, look: ResolvedLook, fill: Ink) {
    let isStroked = look.stroke > 0
    let isHollow = look.fill.isInvisible
    let fillAlpha = fill.opacity * look.fill.leastAlpha
    let bodyPen = isStroked ? Pen.dilated(radius: look.stroke / look.em) : .fill

    if isStroked || !isHollow {
      let body = Silhouette(
        artwork: artwork, pen: bodyPen, transform: toCanvas, box: look.gradientBox,
        isHollow: isHollow)
      drawAllShadows(of: body, look: look)
    }
    if isStroked {
      var stroke = ink(look.strokePaint, over: look.gradientBox, opacity: look.fillOpacity)
      if fillAlpha < 1 || blur > 0 || !clips.isEmpty { stroke.knockout = fillAlpha }
      recorder.add(artwork, pen: bodyPen, transform: toCanvas, ink: stroke, in: .strokes)
    }
    if !isHollow {
      recorder.add(artwork, pen: .fill, transform: toCanvas, ink: fill, in: .fills)
    }
    if let trace = look.trace {
      // Only the half outside the letter shows, which hides the contours that overlap inside it.
      let pen = Pen.line(radius: trace.width / look.em, fraction: trace.fraction)
      var line = ink(look.ownPaint, over: look.gradientBox)
      line.knockout = fillAlpha
      recorder.add(artwork, pen: pen, transform: toCanvas, ink: line, in: .front)
    }
  }

  /// The look's shadows, which grow with the artwork, and behind them the context's.
  private func drawAllShadows(of body: Silhouette, look: ResolvedLook) {
    let scale = body.transform.aroundOrigin.meanScale / look.em
    drawShadows(look.shadows, of: body, scale: scale, opacity: look.fillOpacity)
    drawShadows(shadows, of: body, firstDepth: look.shadows.count, opacity: look.fillOpacity)
  }

  private func drawShadows(
    _ shadows: [ResolvedShadow], of body: Silhouette, scale: Double = 1, firstDepth: Int = 0,
    opacity: Double = 1
  ) {
    for (depth, unscaled) in shadows.enumerated() {
      let shadow = unscaled.scaled(by: scale)
      let shift = Transform.translation(x: shadow.x, y: shadow.y)
      var ink = ink(shadow.paint, over: body.box, opacity: opacity)
      ink.softness = shadow.sigma
      ink.clips = clips.map { $0.forShadow(at: shift) }
      if body.isHollow { ink.knockout = 0 }
      recorder.add(
        body.artwork, pen: body.pen, transform: shift * body.transform, ink: ink,
        in: .shadow(depth: firstDepth + depth))
    }
  }
}

/// What casts a shadow.
private struct Silhouette {
  let artwork: Artwork
  let pen: Pen
  /// To the canvas.
  let transform: Transform
  /// What a gradient spans.
  let box: Rect
  /// Only the stroke casts a shadow, and not the letter inside it.
  var isHollow = false
}
