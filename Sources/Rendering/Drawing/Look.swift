import Raster
import Typesetting

/// How a style's letters, or a figure, are painted. Ems are the run's or the figure's own.
package struct Look: TextAttribute {
  /// A blurred silhouette behind the drawing.
  package struct Shadow: Sendable {
    package var x: Length
    package var y: Length
    /// As in CSS, twice the Gaussian's standard deviation.
    package var blur: Length
    /// Nil for the text's own paint.
    package var paint: Paint?

    package init(x: Length, y: Length, blur: Length, paint: Paint?) {
      self.x = x
      self.y = y
      self.blur = blur
      self.paint = paint
    }
  }

  /// With a glow, as many as the recorder has passes for.
  package static let mostShadows = 8

  package var fill = Paint.color(.white)
  /// Styles with the same number share one gradient, which spans all their text.
  package var fillGroup = 0
  /// How far the stroke reaches outside the letter.
  package var stroke = Length.zero
  package var strokePaint = Paint.color(.black)
  /// The first lies on top.
  package var shadows: [Shadow] = []
  package var glow = Length.zero
  package var glowPaint: Paint?
  /// How strongly what lies behind is blurred: a Gaussian's standard deviation in pixels.
  package var frost = 0.0

  package init() {}
}

/// A shadow in pixels.
struct ResolvedShadow: Sendable {
  let x: Double
  let y: Double
  let sigma: Double
  var paint: Paint

  func scaled(by scale: Double) -> ResolvedShadow {
    ResolvedShadow(x: x * scale, y: y * scale, sigma: sigma * scale, paint: paint)
  }
}

/// A look in pixels, for one run or figure, as an effect may then change it.
package struct ResolvedLook: Sendable {
  /// A line along the first part of each contour.
  package struct Trace: Sendable {
    let width: Double
    let fraction: Double

    package init(width: Double, fraction: Double) {
      self.width = width
      self.fraction = fraction
    }
  }

  /// One blur alone reads as haze. A bright core inside wider halos reads as light.
  private static let glowSpreads = [0.15, 0.45, 1]

  /// The pixels in one unit of the artwork: for text, the font size.
  package let em: Double
  package var fill: Paint
  /// What gradients span.
  package let gradientBox: Rect
  package let stroke: Double
  let frost: Double
  package var strokePaint: Paint
  package var fillOpacity = 1.0
  package var trace: Trace?
  private(set) var shadows: [ResolvedShadow] = []

  init(_ look: Look, em: Double, gradientBox: Rect) {
    self.em = em
    self.gradientBox = gradientBox
    fill = look.fill
    frost = look.frost
    stroke = look.stroke.resolved(em: em)
    strokePaint = look.strokePaint
    shadows = look.shadows.map { shadow in
      ResolvedShadow(
        x: shadow.x.resolved(em: em),
        y: shadow.y.resolved(em: em),
        sigma: shadow.blur.resolved(em: em) / 2,
        paint: shadow.paint ?? ownPaint)
    }
    addGlow(radius: look.glow.resolved(em: em), paint: look.glowPaint ?? ownPaint)
  }

  /// The paint that one would call the text's own: for hollow letters, that of their stroke.
  package var ownPaint: Paint { fill.isInvisible ? strokePaint : fill }

  /// How far the stroke and the shadows get from their letter.
  package var reach: Double {
    let shadowReaches = shadows.map { abs($0.x) + abs($0.y) + 3 * $0.sigma }
    return stroke + (shadowReaches.max() ?? 0)
  }

  var isPlain: Bool { stroke == 0 && shadows.isEmpty && trace == nil }

  func recolored(by recoloring: Recoloring) -> ResolvedLook {
    var look = self
    look.fill = recoloring.apply(to: fill)
    look.strokePaint = recoloring.apply(to: strokePaint)
    for index in shadows.indices {
      look.shadows[index].paint = recoloring.apply(to: shadows[index].paint)
    }
    return look
  }

  /// Adds a glow behind the shadows.
  package mutating func addGlow(radius: Double, paint: Paint) {
    guard radius > 0 else { return }
    for spread in Self.glowSpreads {
      shadows.append(ResolvedShadow(x: 0, y: 0, sigma: radius * spread, paint: paint))
    }
  }
}

/// A layout with the look of each of its runs.
package final class LookTable: Sendable {
  package let layout: TextLayout
  package let runs: [ResolvedLook]

  /// `steady` is a layout of the same styles, for text that changes under gradients that do not.
  package init(_ layout: TextLayout, gradientsOver steady: TextLayout? = nil) {
    let data = layout.data
    let looks = data.styles.map { $0.attributes[Look.self] ?? Look() }
    let boxes = Self.gradientBoxes(in: steady?.data ?? data, looks: looks)
    self.layout = layout
    runs = data.runs.map { run in
      let look = looks[run.style]
      return ResolvedLook(look, em: run.fontSize, gradientBox: boxes[look.fillGroup] ?? data.bounds)
    }
  }

  /// By fill group. Gradients span the ink and not the line boxes, so that their end colours show.
  private static func gradientBoxes(in data: LayoutData, looks: [Look]) -> [Int: Rect] {
    let wholeText = 0
    var boxes: [Int: Rect] = [:]
    for run in data.runs {
      let ink = run.slices.reduce(Rect.null) { $0.union(data.ink(ofSlice: $1)) }
      for group in [wholeText, looks[run.style].fillGroup] {
        boxes[group] = boxes[group, default: .null].union(ink)
      }
    }
    return boxes
  }
}

/// A colour that is laid on all fills of a layer.
package final class LayerTint {
  let tint: Tint
  /// A group's colour is for its texts.
  let reachesFigures: Bool

  package init(_ tint: Tint, reachesFigures: Bool) {
    self.tint = tint
    self.reachesFigures = reachesFigures
  }
}

extension ResolvedLook {
  /// Hollow letters stay hollow, and have their stroke tinted.
  func tinted(by tint: Tint) -> ResolvedLook {
    var look = self
    if fill.isInvisible {
      look.strokePaint = tint.apply(to: strokePaint)
    } else {
      look.fill = tint.apply(to: fill)
    }
    return look
  }
}
