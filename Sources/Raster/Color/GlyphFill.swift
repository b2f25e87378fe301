import Support

/// A colour or a gradient in a colour glyph.
package struct GlyphFill: Sendable {
  /// A colour at a position.
  package struct Stop: Sendable {
    /// Nil for the text's own.
    var color: Color?
    let alpha: Double
    let position: Double

    package init(_ color: Color?, alpha: Double = 1, at position: Double = 0) {
      self.color = color
      self.alpha = alpha
      self.position = position
    }
  }

  /// One makes a plain colour.
  var stops: [Stop]
  private let course: GradientCourse
  /// From the course's own space.
  private let toGlyph: Transform

  package init(
    _ stops: [Stop], course: GradientCourse = .init(.linear), toGlyph: Transform = .identity
  ) {
    self.stops = stops.sorted { $0.position < $1.position }
    self.course = course
    self.toGlyph = toGlyph
  }

  func add(to digest: inout Digest) {
    course.add(to: &digest)
    digest.add(toGlyph)
    for stop in stops {
      digest.add(stop.color.map { Int($0.pixel) } ?? -1)
      digest.add(stop.alpha)
      digest.add(stop.position)
    }
  }

  /// `transform` takes the glyph to the canvas.
  package func brush(transform: Transform, foreground: Color) -> Brush {
    let colors = stops.map { ($0.color ?? foreground).opacity($0.alpha) }
    guard stops.count > 1 else { return .solid(colors.first?.pixel ?? 0) }
    guard course.extend == .pad || hasPeriod else { return .solid(0) }
    let plain = plainForm
    let positions = plain?.positions ?? stops.map(\.position)
    let toCanvas = transform * toGlyph * (plain?.toCourse ?? .identity)
    guard let fromCanvas = toCanvas.inverse else { return .solid(0) }
    let form: Gradient.Form = course.shape == .linear ? .linear(.degrees(90)) : .radial(.init())
    let gradient = Gradient(form, stops: zip(colors, positions).map(Gradient.Stop.init))
    return .gradient(
      GradientBrush(gradient, fromCanvas: fromCanvas, course: plain == nil ? course : nil))
  }

  /// A gradient without a length has nothing to repeat, and shows nothing.
  private var hasPeriod: Bool {
    if case .sweep(let start, let end) = course.shape, start == end { return false }
    return stops.first?.position != stops.last?.position
  }

  /// Whether it is a colour, or a gradient that CSS and the vector formats have too.
  package var isPlain: Bool { stops.count <= 1 || plainForm != nil }

  /// The same gradient along x or round the origin, with its stops between 0 and 1.
  private struct PlainForm {
    let positions: [Double]
    let toCourse: Transform
  }

  private var plainForm: PlainForm? {
    guard course.extend == .pad, let first = stops.first?.position, let last = stops.last?.position,
      last > first
    else { return nil }
    switch course.shape {
    case .linear:
      return PlainForm(
        positions: stops.map { ($0.position - first) / (last - first) },
        toCourse: .translation(x: first, y: 0) * .scale(x: last - first, y: 1))
    case .cone(let drift, let start, let end) where drift == .zero && end > start:
      let radii = stops.map { start + $0.position * (end - start) }
      guard radii[0] >= 0, let outer = radii.last else { return nil }
      return PlainForm(positions: radii.map { $0 / outer }, toCourse: .scale(x: outer, y: outer))
    default:
      return nil
    }
  }
}
