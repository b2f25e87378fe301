import Raster
import Support

extension ResolvedLook {
  /// The look that lies `amount` of the way to another, for artwork of the size `em`.
  package func mixed(
    with other: ResolvedLook, by amount: Double, em: Double, gradientBox: Rect
  ) -> ResolvedLook {
    let amount = amount.clamped(to: 0...1)
    var look = Look()
    look.fill = fill.mixed(with: other.fill, by: amount)
    look.stroke = Length(pixels: mix(stroke, other.stroke, amount))
    // A stroke that grows from nothing has its colour from the start.
    let firstStroke = stroke > 0 ? strokePaint : other.strokePaint
    let lastStroke = other.stroke > 0 ? other.strokePaint : strokePaint
    look.strokePaint = firstStroke.mixed(with: lastStroke, by: amount)
    look.shadows = (0..<max(shadows.count, other.shadows.count)).map { depth in
      let from = depth < shadows.count ? shadows[depth] : other.shadows[depth].unseen
      let to = depth < other.shadows.count ? other.shadows[depth] : from.unseen
      return from.mixed(with: to, by: amount)
    }
    return ResolvedLook(look, em: em, gradientBox: gradientBox)
  }

  /// The same look, with its gradients over another box.
  package func spanning(_ box: Rect) -> ResolvedLook {
    mixed(with: self, by: 0, em: em, gradientBox: box)
  }
}

extension ResolvedShadow {
  fileprivate var unseen: ResolvedShadow {
    ResolvedShadow(x: x, y: y, sigma: sigma, paint: .color(.clear))
  }

  fileprivate func mixed(with other: ResolvedShadow, by amount: Double) -> Look.Shadow {
    Look.Shadow(
      x: Length(pixels: mix(x, other.x, amount)), y: Length(pixels: mix(y, other.y, amount)),
      blur: Length(pixels: 2 * mix(sigma, other.sigma, amount)),
      paint: paint.mixed(with: other.paint, by: amount))
  }
}
