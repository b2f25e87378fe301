import Raster
import Support

/// What is done to a group's finished bitmap. Any pixel of the result may depend on any of the group.
struct GroupFilter {
  /// What it does.
  enum Kind {
    case blur(sigma: Double)
    case shader(ShaderCall)
  }

  let kind: Kind
  /// The result is cut to this.
  let viewport: PixelRect

  var digest: Digest {
    var digest = Digest()
    switch kind {
    case .blur(let sigma): digest.add(sigma)
    case .shader(let call): digest.add(call.digest)
    }
    for side in [viewport.minX, viewport.minY, viewport.maxX, viewport.maxY] { digest.add(side) }
    return digest
  }

  /// Where the result may have ink. A shader may draw anywhere in its box.
  func bounds(ofInk ink: PixelRect) -> PixelRect {
    guard !ink.isEmpty else { return .empty }
    var area = ink
    if case .shader(let call) = kind {
      area = area.union(PixelRect(covering: call.toCanvas.bounds(of: call.box)))
    }
    return area.expanded(by: kind.reach).intersection(viewport)
  }

  func apply(to bitmap: Bitmap, in area: PixelRect) -> Bitmap {
    switch kind {
    case .blur(let sigma): Blur(sigma: sigma).apply(to: bitmap, area: area)
    case .shader(let call): bitmap.shaded(by: call, in: area)
    }
  }
}

extension GroupFilter.Kind {
  /// How far it spreads ink, in pixels of the canvas.
  var reach: Int {
    switch self {
    case .blur(let sigma):
      return Blur.reach(sigma: sigma)
    case .shader(let call):
      let box = call.toCanvas.bounds(of: call.box)
      let wider = call.toCanvas.bounds(of: call.box.insetBy(dx: -call.reach, dy: -call.reach))
      let ways = [
        box.minX - wider.minX, box.minY - wider.minY, wider.maxX - box.maxX, wider.maxY - box.maxY,
      ]
      return Int((ways.max() ?? 0).held(within: Shader.longestReach).magnitude.rounded(.up))
    }
  }

  /// How far off the canvas it may read. One that samples and states no reach stays in its box.
  var sight: Int {
    guard case .shader(let call) = self, call.shader.sampleCount > 0 else { return reach }
    return reach > 0 ? reach + 1 : Int(Shader.longestReach / 2)
  }
}

extension DisplayList {
  func filtered(by kind: GroupFilter.Kind, within viewport: PixelRect) -> DisplayList {
    var result = DisplayList()
    result.append(
      IsolatedGroup(self, filter: GroupFilter(kind: kind, viewport: viewport)), opacity: 1)
    return result
  }
}
