internal import CKernels
import Support

/// A paint as it lies on the canvas. It gives each pixel its colour.
package enum Brush: Sendable {
  /// What colours a run, and writes its pixels with a dither, so that slow ramps show no bands.
  typealias Stages = (PixelRun, UnsafeMutablePointer<UInt32>) -> Void

  /// A premultiplied pixel.
  case solid(UInt32)
  case gradient(GradientBrush)
  case shader(ShaderBrush)

  package var isOpaque: Bool {
    switch self {
    case .solid(let pixel): pixel >> 24 == 255
    case .gradient(let brush): brush.gradient.leastAlpha == 1
    case .shader(let brush): brush.paint.isOpaque
    }
  }

  package var digest: Digest {
    switch self {
    case .solid(let pixel): Digest(UInt64(pixel))
    case .gradient(let brush): brush.digest
    case .shader(let brush): brush.digest
    }
  }

  /// Whether only pixels can show it, since vector formats have nothing of the kind.
  package var needsPixels: Bool {
    switch self {
    case .solid: false
    case .gradient(let brush): brush.gradient.isConic
    case .shader: true
    }
  }

  /// The same colours on another canvas, from which `toOwnCanvas` leads to this one.
  package func seen(through toOwnCanvas: Transform) -> Brush {
    switch self {
    case .solid:
      return self
    case .gradient(let brush):
      let fromCanvas = brush.fromCanvas * toOwnCanvas
      return .gradient(GradientBrush(brush.gradient, fromCanvas: fromCanvas, course: brush.course))
    case .shader(let brush):
      let call = brush.call.moved(by: toOwnCanvas.inverse ?? .identity)
      return .shader(ShaderBrush(call, of: brush.paint))
    }
  }
}

/// A gradient as it lies on the canvas.
package final class GradientBrush: Sendable {
  /// Between these, no slope or offset overflows a float.
  private static let shortestRamp: Float = 1e-20
  private static let farthestStop = 1e20

  package let gradient: Gradient
  let digest: Digest
  package let fromCanvas: Transform

  fileprivate let course: GradientCourse

  /// Without a `course`, it has the one of its form.
  init(_ gradient: Gradient, fromCanvas: Transform, course: GradientCourse? = nil) {
    self.course = course ?? GradientCourse(gradient.form.shape)
    self.gradient = gradient
    self.fromCanvas = fromCanvas
    var digest = gradient.digest
    digest.add(fromCanvas)
    self.course.add(to: &digest)
    self.digest = digest
  }

  func stages(opacity: Double) -> Brush.Stages {
    let ramps = ramps(opacity: opacity)
    let stops = gradient.stops[0].position...gradient.stops[gradient.stops.count - 1].position
    return { [fromCanvas, course] run, pixels in
      run.map(by: fromCanvas)
      run.follow(course, stops: stops)
      run.color(by: ramps)
      if case .cone = course.shape { run.clearOutsideCone() }
      run.dither(into: pixels)
    }
  }

  /// A flat ramp before the stops, and one from each stop on.
  private func ramps(opacity: Double) -> [tfx_ramp] {
    func ramp(from low: Gradient.Stop, to high: Gradient.Stop) -> tfx_ramp {
      let scale = 255 * opacity
      let color = SIMD4<Float>(low.color.premultiplied * scale)
      let rise = SIMD4<Float>(high.color.premultiplied * scale) - color
      let length = Float(high.position) - Float(low.position)
      let slope = length > Self.shortestRamp ? rise / length : .zero
      return tfx_ramp(
        from: Float(low.position.held(within: Self.farthestStop)),
        color: (color.x, color.y, color.z, color.w),
        slope: (slope.x, slope.y, slope.z, slope.w))
    }
    let stops = gradient.stops
    let own = stops.indices.map { ramp(from: stops[$0], to: stops[min($0 + 1, stops.count - 1)]) }
    return [ramp(from: stops[0], to: stops[0])] + own
  }
}
