import Support

/// A change of colours: each new channel is a weighted sum of the old ones, plus an offset.
///
/// Channels are red, green, blue and alpha, not premultiplied, as in SVG's `feColorMatrix`.
package final class Recoloring: Sendable {
  /// The weights of each new channel.
  private let rows: [SIMD4<Double>]
  private let offsets: SIMD4<Double>
  /// What is done to the result.
  private let outer: Recoloring?

  package init(rows: [SIMD4<Double>], offsets: SIMD4<Double>, then outer: Recoloring? = nil) {
    self.rows = rows
    self.offsets = offsets
    self.outer = outer
  }

  package func followed(by next: Recoloring?) -> Recoloring {
    Recoloring(rows: rows, offsets: offsets, then: outer?.followed(by: next) ?? next)
  }

  package func apply(to color: Color) -> Color {
    let old = SIMD4(color.red, color.green, color.blue, color.alpha)
    var new = offsets
    for channel in new.indices { new[channel] += (rows[channel] * old).sum() }
    let changed = Color(red: new.x, green: new.y, blue: new.z, opacity: new.w)
    return outer?.apply(to: changed) ?? changed
  }

  package func apply(to paint: Paint) -> Paint {
    switch paint {
    case .color(let color):
      return .color(apply(to: color))
    case .gradient(let gradient):
      let stops = gradient.stops.map { Gradient.Stop(apply(to: $0.color), at: $0.position) }
      return .gradient(Gradient(gradient.form, stops: stops))
    case .shader(let paint):
      // It has no colours to change before it is run. Without its shader, drawing it is refused.
      return .shader(ShaderPaint(name: paint.name, arguments: paint.arguments))
    }
  }

  /// An emoji in other colours. An outline has none, and stays as it is.
  package func apply(to artwork: Artwork) -> Artwork {
    switch artwork.content {
    case .outline, .zoomed, .particles:
      return artwork
    case .colored(let drawing):
      return Artwork(.colored(drawing.changingColors(apply)))
    case .picture(let picture, let rect):
      var name = picture.digest
      add(to: &name)
      return Artwork(.picture(Picture(digest: name) { self.apply(to: picture.bitmap) }, in: rect))
    }
  }

  private func apply(to source: Bitmap) -> Bitmap {
    let result = Bitmap(source.bounds, format: .color)
    let old = source.pixels(x: 0, y: 0)
    let new = result.pixels(x: 0, y: 0)
    for index in 0..<source.byteCount / 4 where old[index] != 0 {
      new[index] = apply(to: Color(pixel: old[index])).pixel
    }
    return result
  }

  private func add(to digest: inout Digest) {
    for row in rows + [offsets] {
      for channel in row.indices { digest.add(row[channel]) }
    }
    outer?.add(to: &digest)
  }
}
