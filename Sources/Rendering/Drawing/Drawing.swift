import Raster
import Typesetting

/// How shapes and glyphs become marks in the recorder's passes.
extension GraphicsContext {
  private func ink(_ paint: Paint, over box: Rect, opacity factor: Double = 1) -> Ink {
    Ink(
      shader: paint.shader(over: box, transform: transform), opacity: min(opacity * factor, 1),
      blur: blur, clips: clips
    )
  }

  func draw(_ path: Path, pen: Pen, paint: Paint, box: Rect, in pass: Pass) {
    guard !paint.isInvisible else { return }
    let artwork = Artwork(.outline(path))
    drawShadows(shadows, firstDepth: 0, of: artwork, pen: pen, placement: transform, box: box)
    recorder.add(artwork, pen: pen, transform: transform, ink: ink(paint, over: box), in: pass)
  }

  package func draw(_ picture: Picture, in rect: Rect) {
    let artwork = Artwork(.picture(picture, in: rect))
    recorder.add(
      artwork, pen: .colors(foreground: 0), transform: transform,
      ink: ink(.color(.white), over: rect), in: .fills)
  }

  /// A copy in `pass`, if one is given, is a silhouette in one paint. Behind the text, it includes the stroke.
  func draw(_ glyphs: ArraySlice<LayoutData.Glyph>, look: RunLook, asCopyIn pass: Pass? = nil) {
    guard !(opacity <= 0) else { return }
    let fill = ink(look.fill, over: look.box, opacity: look.fillOpacity)
    let size = look.fontSize
    for glyph in glyphs {
      guard let artwork = glyph.artwork else { continue }
      let placement =
        transform * Transform.translation(x: glyph.position.x, y: glyph.position.y)
        * .scale(x: size, y: size)
      if let pass {
        let pen =
          pass == .behind && look.stroke > 0 ? Pen.dilated(radius: look.stroke / size) : .fill
        recorder.add(artwork, pen: pen, transform: placement, ink: fill, in: pass)
        continue
      }
      if look.isPlain, shadows.isEmpty, !artwork.hasOwnColors {
        recorder.add(artwork, pen: .fill, transform: placement, ink: fill, in: .fills)
      } else {
        drawDressed(artwork, placement: placement, look: look, fill: fill)
      }
    }
  }

  private func drawDressed(_ artwork: Artwork, placement: Transform, look: RunLook, fill: Ink) {
    let isStroked = look.stroke > 0 && !artwork.hasOwnColors
    let isHollow = look.fill.isInvisible && !artwork.hasOwnColors
    let body = isStroked ? Pen.dilated(radius: look.stroke / look.fontSize) : .fill
    var filled = self
    filled.opacity *= look.fillOpacity
    if isStroked || !isHollow {
      filled.drawShadows(
        look.shadows, scale: placement.aroundOrigin.meanScale / look.fontSize, firstDepth: 0,
        of: artwork, pen: body,
        placement: placement,
        box: look.box, isHollow: isHollow)
      filled.drawShadows(
        shadows, firstDepth: look.shadows.count, of: artwork, pen: body, placement: placement,
        box: look.box,
        isHollow: isHollow)
    }
    if isStroked {
      var stroke = filled.ink(look.strokePaint, over: look.box)
      let cover = fill.opacity * look.fill.leastAlpha
      if cover < 1 || blur > 0 || !clips.isEmpty { stroke.knockout = cover }
      recorder.add(artwork, pen: body, transform: placement, ink: stroke, in: .strokes)
    }
    if artwork.hasOwnColors {
      let ink = filled.ink(.color(.white), over: look.box)
      recorder.add(
        artwork, pen: .colors(foreground: look.fill.colors[0].pixel), transform: placement,
        ink: ink, in: .fills)
      return
    }
    if !isHollow { recorder.add(artwork, pen: .fill, transform: placement, ink: fill, in: .fills) }
    if let trace = look.trace {
      // Only the half outside the letter shows, which hides the contours that overlap inside it.
      let pen = Pen.line(radius: trace.width / look.fontSize, fraction: trace.fraction)
      var ink = ink(isHollow ? look.strokePaint : look.fill, over: look.box)
      ink.knockout = fill.opacity * look.fill.leastAlpha
      recorder.add(artwork, pen: pen, transform: placement, ink: ink, in: .front)
    }
  }

  private func drawShadows(
    _ shadows: [ResolvedShadow], scale: Double = 1, firstDepth: Int, of artwork: Artwork, pen: Pen,
    placement: Transform, box: Rect, isHollow: Bool = false
  ) {
    for (depth, unscaled) in shadows.enumerated() {
      let shadow = unscaled.scaled(by: scale)
      let shift = Transform.translation(x: shadow.x, y: shadow.y)
      var ink = ink(shadow.paint, over: box)
      ink.softness = shadow.sigma
      ink.clips = clips.map { Clip(shape: $0.shape, transform: shift * $0.transform) }
      if isHollow { ink.knockout = 0 }
      recorder.add(
        artwork, pen: pen, transform: shift * placement, ink: ink,
        in: .shadow(depth: firstDepth + depth))
    }
  }
}
