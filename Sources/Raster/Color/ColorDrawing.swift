import Support

/// What a colour glyph shows, in ems: OpenType's graph of paints, with its transforms applied.
package indirect enum ColorDrawing: Sendable {
  /// It has no edge of its own.
  case fill(GlyphFill)
  case clipped(ColorDrawing, by: Path)
  /// From the back to the front.
  case stack([ColorDrawing])
  /// The two are mixed by themselves, and the result is laid over what lies behind.
  case mixed(source: ColorDrawing, backdrop: ColorDrawing, by: Mixing)

  /// How a source meets its backdrop.
  package enum Mixing: Equatable, Sendable {
    case mode(BlendMode)
    case rule(CompositeRule)
  }

  /// Nil if it has no end.
  package var bounds: Rect? {
    switch self {
    case .fill:
      return nil
    case .clipped(let content, let path):
      return path.bounds.intersection(content.bounds ?? path.bounds)
    case .stack(let layers):
      return layers.reduce(Rect.null as Rect?) { all, layer in
        layer.bounds.flatMap { all?.union($0) }
      }
    case .mixed(let source, let backdrop, let mixing):
      return Self.bounds(ofSource: source.bounds, backdrop: backdrop.bounds, mixedBy: mixing)
    }
  }

  private static func bounds(ofSource source: Rect?, backdrop: Rect?, mixedBy mixing: Mixing)
    -> Rect?
  {
    switch mixing {
    case .rule(.sourceIn), .rule(.destinationIn):
      guard let source, let backdrop else { return source ?? backdrop }
      return source.intersection(backdrop)
    case .rule(.sourceOut), .rule(.destinationAtop): return source
    case .rule(.destinationOut), .rule(.sourceAtop): return backdrop
    default: return source.flatMap { backdrop?.union($0) }
    }
  }

  func add(to digest: inout Digest) {
    switch self {
    case .fill(let fill):
      fill.add(to: &digest)
    case .clipped(let content, let path):
      digest.add(path)
      content.add(to: &digest)
    case .stack(let layers):
      digest.add(layers.count)
      for layer in layers { layer.add(to: &digest) }
    case .mixed(let source, let backdrop, let mixing):
      digest.add(Digest(of: "\(mixing)"))
      source.add(to: &digest)
      backdrop.add(to: &digest)
    }
  }

  package func changingColors(_ change: (Color) -> Color) -> ColorDrawing {
    switch self {
    case .fill(var fill):
      for index in fill.stops.indices {
        fill.stops[index].color = fill.stops[index].color.map(change)
      }
      return .fill(fill)
    case .clipped(let content, let path):
      return .clipped(content.changingColors(change), by: path)
    case .stack(let layers):
      return .stack(layers.map { $0.changingColors(change) })
    case .mixed(let source, let backdrop, let mixing):
      return .mixed(
        source: source.changingColors(change), backdrop: backdrop.changingColors(change), by: mixing
      )
    }
  }
}

// MARK: Painting

extension ColorDrawing {
  /// Paints it over `target`. `foreground` is the text's own colour.
  package func paint(
    transform: Transform, foreground: Color, with rasterizer: Rasterizer, over target: Bitmap
  ) {
    func paint(_ part: ColorDrawing, over bitmap: Bitmap) {
      part.paint(transform: transform, foreground: foreground, with: rasterizer, over: bitmap)
    }
    func apart(_ part: ColorDrawing, in area: PixelRect) -> Bitmap {
      let bitmap = Bitmap(area, format: .color)
      paint(part, over: bitmap)
      return bitmap
    }

    switch self {
    case .fill:
      let everywhere = transform.inverse?.bounds(of: target.bounds.expanded(by: 1).rect) ?? .null
      if !everywhere.isNull { paint(.clipped(self, by: Path(everywhere)), over: target) }
    case .stack(let layers):
      for layer in layers { paint(layer, over: target) }
    case .clipped(let content, let path):
      let outline = path.applying(transform)
      guard !outline.bounds.isNull else { return }
      let area = PixelRect(covering: outline.bounds).intersection(target.bounds)
      let coverage = Bitmap(area, format: .coverage)
      rasterizer.fill(outline, into: coverage)
      if case .fill(let fill) = content {
        let brush = fill.brush(transform: transform, foreground: foreground)
        return target.draw(Stamp(coverage), brush: brush, opacity: 1, within: area)
      }
      let inside = apart(content, in: area)
      inside.multiply(by: coverage)
      target.draw(inside, mode: .normal, opacity: 1, within: area)
    case .mixed(let source, let backdrop, let mixing):
      let area = target.bounds
      let result = apart(backdrop, in: area)
      switch mixing {
      case .mode(let mode):
        result.draw(apart(source, in: area), mode: mode, opacity: 1, within: area)
      case .rule(let rule): result.draw(apart(source, in: area), by: rule, opacity: 1, within: area)
      }
      target.draw(result, mode: .normal, opacity: 1, within: area)
    }
  }
}
