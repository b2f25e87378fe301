import Platform
import Raster
import Support

/// Premultiplied red, green, blue and alpha, each from 0 to 1.
private typealias Channels = SIMD4<Double>

/// How well some letters stand out from what is behind them.
package struct Contrast {
  /// So that rounding, in a colour's digits and in painting, cannot undo a proposal.
  private static let margin = 1.02

  /// WCAG's contrast ratio. A fifth of the ink is worse.
  package let ratio: Double
  /// What lies behind each pixel of the ink.
  fileprivate let backings: [Channels]
  /// Of the letters where they are fullest.
  fileprivate let alpha: Double

  fileprivate static func judge(_ ratios: [Double]) -> Double { ratios.sorted()[ratios.count / 5] }

  /// The least that `color` must be lightened or darkened for the letters to reach a ratio. Nil if
  /// neither white nor black would.
  package func color(nearest color: Color, reaching least: Double) -> Color? {
    let opaque = Color(red: color.red, green: color.green, blue: color.blue)
    func passes(_ color: Color) -> Bool {
      let ink = color.premultiplied * alpha
      return Self.judge(backings.map { ink.over($0).contrast(with: $0) }) >= least * Self.margin
    }
    func distance(to other: Color) -> Double {
      let difference = other.premultiplied - opaque.premultiplied
      return (difference * difference).sum()
    }
    let candidates = [Color.white, .black].filter(passes).map { extreme in
      var failing = 0.0
      var passing = 1.0
      while passing - failing > 1.0 / 255 {
        let middle = (failing + passing) / 2
        if passes(opaque.mixed(with: extreme, by: middle)) {
          passing = middle
        } else {
          failing = middle
        }
      }
      return opaque.mixed(with: extreme, by: passing)
    }
    return candidates.min { distance(to: $0) < distance(to: $1) }?.opacity(color.alpha)
  }
}

extension Scene {
  /// With less alpha behind them, the contrast of letters depends on where the clip is shown.
  private static let leastBackingAlpha = 0.9

  /// Between `letters` and all that is `behind` them, in `area` at `time`. Nil if the letters stand
  /// on nothing opaque.
  ///
  /// The letters' own plate, stroke and shadow are the group in `behind` that draws only the parts
  /// `behindLetters`. All is drawn small, at `scale`, for speed.
  package func contrast(
    of letters: GroupNode, behind: [any Node], in area: Rect, scale: Double, at time: Double
  ) throws -> Contrast? {
    var small = layers(in: area, scale: scale)
    guard !small.canvas.isEmpty else { return nil }
    let moment = Moment(time: time, frame: frame(at: time), isAtRest: true)
    let front = try small.bitmap(of: [letters], at: moment)
    // What blends needs the background under it.
    small.background = try sampledBackground(inFrame: moment.frame, for: small, in: area, scale)
    let back = try small.bitmap(of: behind, at: moment)
    let otherNodes = behind.filter { ($0 as? GroupNode)?.parts != .behindLetters }
    let blend = letters.compositing.blend
    let showsOthers = letters.opacity < 1 || blend != .normal
    let others = showsOthers ? try small.bitmap(of: otherNodes, at: moment) : back

    // The fullest pixel shows the letters' opacity; less than that is the edge of a small drawing.
    let strongest = front.greatestAlpha
    var ratios: [Double] = []
    var backings: [Channels] = []
    for y in small.canvas.rows {
      for x in 0..<small.canvas.width where front.alpha(x: x, y: y) > strongest / 2 {
        let backing = back.channels(x: x, y: y)
        guard backing.w > Self.leastBackingAlpha else { continue }
        backings.append(backing)

        var ink = front.channels(x: x, y: y)
        ink *= Double(strongest) / 255 / ink.w
        guard blend == .normal else {
          let letter = ink.blended(into: others.channels(x: x, y: y), mode: blend)
          ratios.append(letter.contrast(with: backing))
          continue
        }
        // In a faded group the letters hide more of their own plate than their alpha says.
        let hidden = min(ink.w / letters.opacity, 1) - ink.w
        let ownBacking = backing - others.channels(x: x, y: y)
        let letter = ink.over(backing) - ownBacking * hidden
        ratios.append(letter.contrast(with: backing))
      }
    }
    guard !ratios.isEmpty else { return nil }
    return Contrast(
      ratio: Contrast.judge(ratios), backings: backings, alpha: Double(strongest) / 255)
  }

  /// The background as it lies under `small`, which shows `area` at `scale`.
  private func sampledBackground(
    inFrame frame: Int, for small: Scene, in area: Rect, _ scale: Double
  ) throws -> Background {
    let ground = try background.changed(forFrame: frame) ?? background
    if case .color = ground { return ground }
    let sampled = Bitmap(small.canvas, format: .color)
    for y in small.canvas.rows {
      let row = Int(area.minY + Double(y) / scale).clamped(to: 0...canvas.height - 1)
      for x in 0..<small.canvas.width {
        let column = Int(area.minX + Double(x) / scale).clamped(to: 0...canvas.width - 1)
        sampled.pixels(x: x, y: y).pointee = ground.pixel(x: column, y: row)
      }
    }
    return .bitmap(sampled, isOpaque: ground.isOpaque)
  }

  private func bitmap(of nodes: [any Node], at moment: Moment) throws -> Bitmap {
    var scene = self
    scene.nodes = nodes
    let compositor = Compositor(scene)
    _ = compositor.paint(try scene.record(at: moment))
    try films?.check()
    return compositor.bitmap
  }
}

extension Bitmap {
  fileprivate var greatestAlpha: UInt8 {
    (0..<byteCount / 4).reduce(0) { max($0, bytes[$1 * 4 + 3]) }
  }

  fileprivate func alpha(x: Int, y: Int) -> UInt8 { address(x: x, y: y)[3] }

  fileprivate func channels(x: Int, y: Int) -> Channels {
    Channels(pixel: pixels(x: x, y: y).pointee)
  }
}

/// The light that each level of an sRGB channel stands for.
let linearLight = (0...255).map { level in
  let value = Double(level) / 255
  return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4)
}

extension Channels {
  fileprivate init(pixel: UInt32) {
    let bytes = SIMD4<UInt32>(pixel, pixel >> 8, pixel >> 16, pixel >> 24) & 255
    self = Channels(bytes) / 255
  }

  fileprivate func over(_ below: Channels) -> Channels { self + below * (1 - w) }

  fileprivate func blended(into below: Channels, mode: BlendMode) -> Channels {
    let result = below.asBitmap
    result.draw(asBitmap, mode: mode, opacity: 1, within: result.bounds)
    return result.channels(x: 0, y: 0)
  }

  /// One pixel.
  private var asBitmap: Bitmap {
    let bitmap = Bitmap(PixelRect(maxX: 1, maxY: 1), format: .color)
    for index in indices { bitmap.bytes[index] = UInt8(clamping: Int(self[index] * 255 + 0.5)) }
    return bitmap
  }

  /// WCAG 2's contrast ratio.
  fileprivate func contrast(with other: Channels) -> Double {
    let flare = 0.05
    let first = luminance + flare
    let second = other.luminance + flare
    return Swift.max(first / second, second / first)
  }

  /// WCAG 2's relative luminance.
  private var luminance: Double {
    0.2126 * light(of: x) + 0.7152 * light(of: y) + 0.0722 * light(of: z)
  }
}

private func light(of channel: Double) -> Double {
  linearLight[Int(channel * 255 + 0.5).clamped(to: 0...255)]
}
