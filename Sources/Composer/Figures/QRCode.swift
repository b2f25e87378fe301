internal import COnDemand
import Document
import Raster
import Rendering
import Support

/// A QR code on white, in whole pixels, with its quiet zone.
struct QRKind: FigureKind {
  /// In modules on each side, as ISO 18004 demands.
  private static let quietZone = 4
  /// In pixels. A module of one does not outlive a video's or a JPEG's coding.
  private static let smallestModule = 2
  private static let naturalModule = 8
  private static let leastContrast = 4.5

  /// The squares of a code, row by row.
  private struct Modules {
    let side: Int
    let areDark: [UInt8]

    var sideWithQuietZone: Int { side + 2 * QRKind.quietZone }
  }

  func ownSize(of source: FigureSource) throws -> OwnSize? {
    let side = try modules(of: source).sideWithQuietZone * Self.naturalModule
    return OwnSize(natural: SIMD2(repeating: Double(side)), proportions: .one)
  }

  func content(of source: FigureSource, filling frame: Rect) throws -> Figure.Content {
    let modules = try modules(of: source)
    let bounds = PixelRect(maxX: Int(frame.width), maxY: Int(frame.height))
    let room = min(bounds.width, bounds.height)
    let size = room / modules.sideWithQuietZone
    guard size >= Self.smallestModule else {
      let needed = modules.sideWithQuietZone * Self.smallestModule
      throw Problem(
        "the QR code has \(room) px, which is too small to scan",
        fix: "Give it at least \(needed) px a side, or a shorter text.", at: source.layer.place)
    }
    let dark = try color(of: source.style).pixel
    let bitmap = Bitmap(unfilled: bounds, format: .color)
    bitmap.fill(bounds, with: .solid(Color.white.pixel))
    let left = (bounds.width - modules.side * size) / 2
    let top = (bounds.height - modules.side * size) / 2
    for (index, isDark) in modules.areDark.enumerated() where isDark == 1 {
      let x = left + index % modules.side * size
      let y = top + index / modules.side * size
      bitmap.fill(PixelRect(minX: x, minY: y, maxX: x + size, maxY: y + size), with: .solid(dark))
    }
    return .picture(Picture(bitmap))
  }

  private func color(of style: Style) throws -> Color {
    guard let given = style.color else { return .black }
    guard case .color(let color) = given.value, color.alpha == 1,
      color.contrast(with: .white) >= Self.leastContrast
    else {
      throw Problem(
        "a QR code in this paint may not scan", fix: "Use one dark colour.", at: given.place)
    }
    return color
  }

  private func modules(of source: FigureSource) throws -> Modules {
    guard tfx_qr_is_available() else {
      throw Problem(
        "a QR code needs libqrencode, which is not there", remedy: .installPackage("libqrencode4"))
    }
    let text = source.style.qr?.value.trimmed ?? ""
    let longest = Int(TFX_QR_LONGEST_SIDE)
    var areDark = [UInt8](repeating: 0, count: longest * longest)
    let side = Int(tfx_qr_encode(text, &areDark))
    guard side > 0 else {
      throw Limits.exceeded(
        "the QR code's text has \(text.utf8.count.grouped) bytes", limit: "2,331",
        at: source.style.qr?.place)
    }
    return Modules(side: side, areDark: Array(areDark.prefix(side * side)))
  }
}
