import Raster
import Typesetting

/// How a style's letters are painted. Lengths are in ems of the run's own font size.
package struct Look: TextAttribute {
  package struct Shadow: Sendable {
    package var x = Length.zero
    package var y = Length.zero
    /// As in CSS, twice the Gaussian's standard deviation.
    package var blur = Length.zero
    /// Nil for the text's own paint.
    package var paint: Paint?

    package init(x: Length, y: Length, blur: Length, paint: Paint?) {
      (self.x, self.y, self.blur, self.paint) = (x, y, blur, paint)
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

  package init() {}
}

struct ResolvedShadow: Sendable {
  let x: Double
  let y: Double
  let sigma: Double
  let paint: Paint

  func scaled(by scale: Double) -> ResolvedShadow {
    ResolvedShadow(x: x * scale, y: y * scale, sigma: sigma * scale, paint: paint)
  }

  /// One blur alone reads as haze. A bright core inside wider halos reads as light.
  static func glow(radius: Double, paint: Paint) -> [ResolvedShadow] {
    radius > 0
      ? [0.15, 0.45, 1].map { ResolvedShadow(x: 0, y: 0, sigma: radius * $0, paint: paint) } : []
  }
}

/// A look in pixels, for one run, as an effect may then change it.
struct RunLook: Sendable {
  let fontSize: Double
  var fill: Paint
  /// What gradients span.
  var box: Rect
  let stroke: Double
  var strokePaint: Paint
  var shadows: [ResolvedShadow]
  var fillOpacity = 1.0
  /// A line along the first part of each contour.
  var trace: (width: Double, fraction: Double)?

  var isPlain: Bool { stroke == 0 && shadows.isEmpty && trace == nil }
}

/// A layout with the look of each of its runs.
package final class LookTable: Sendable {
  package let layout: TextLayout
  let runs: [RunLook]
  /// What the bare letters cover at rest.
  let ink: Rect
  /// How far a bare letter gets from the origin of its slice.
  let letterReach: Double
  /// How far strokes and shadows get from their letter.
  let dressingReach: Double

  package init(_ layout: TextLayout) {
    let data = layout.data
    let looks = data.styles.map { $0.attributes[Look.self] ?? Look() }
    // Gradients span the ink and not the line boxes, so that their end colours show.
    var boxes: [Int: Rect] = [:]
    var aroundOrigin = Rect(x: 0, y: 0, width: 0, height: 0)
    for run in data.runs {
      var ink = Rect.null
      for slice in run.slices {
        let own = data.ink(ofSlice: slice)
        ink = ink.union(own)
        aroundOrigin = aroundOrigin.union(
          own.offsetBy(dx: -data.slices[slice].x, dy: -data.lines[run.line].baseline))
      }
      for group in [0, looks[run.style].fillGroup] {
        boxes[group] = boxes[group, default: .null].union(ink)
      }
    }
    self.layout = layout
    runs = data.runs.map { run in
      let (look, em) = (looks[run.style], run.fontSize)
      let own = look.fill.isInvisible ? look.strokePaint : look.fill
      let shadows = look.shadows.map {
        ResolvedShadow(
          x: $0.x.resolved(em: em), y: $0.y.resolved(em: em), sigma: $0.blur.resolved(em: em) / 2,
          paint: $0.paint ?? own)
      }
      return RunLook(
        fontSize: em, fill: look.fill, box: boxes[look.fillGroup] ?? data.bounds,
        stroke: look.stroke.resolved(em: em),
        strokePaint: look.strokePaint,
        shadows: shadows
          + ResolvedShadow.glow(radius: look.glow.resolved(em: em), paint: look.glowPaint ?? own))
    }
    ink = boxes[0] ?? .null
    letterReach = Point.zero.distance(to: Point(x: aroundOrigin.width, y: aroundOrigin.height))
    dressingReach = runs.reduce(0) { reach, run in
      max(
        reach, run.stroke + run.shadows.reduce(0) { max($0, abs($1.x) + abs($1.y) + 3 * $1.sigma) })
    }
  }
}
