internal import COnDemand
import Raster
import Support

/// Reads an AVIF through libavif. Of an animation it reads the first frame.
package struct AVIFDecoder: PictureDecoder {
  package let header: PictureHeader
  private let bytes: [UInt8]
  private let name: String

  package init(_ bytes: [UInt8], name: String) throws {
    guard tfx_avif_is_available() else {
      throw Problem(
        "\(name.quoted) needs libavif, which is not there", remedy: .installPackage("libavif-bin"))
    }
    let stored = tfx_avif_read_header(bytes, bytes.count)
    defer { stored.profile?.deallocate() }
    if let cause = stored.failure {
      throw Problem(damaged: "AVIF", at: name, detail: String(cString: cause))
    }
    var header = try PictureHeader(width: Int(stored.width), height: Int(stored.height), name: name)
    header.mayHaveAlpha = stored.has_alpha
    header.orientation = Orientation(
      quarterTurns: Int(stored.quarter_turns), swapsLeftAndRight: stored.swaps_left_and_right,
      swapsTopAndBottom: stored.swaps_top_and_bottom)
    header.profile = Array(UnsafeBufferPointer(start: stored.profile, count: stored.profile_size))
    if header.profile.isEmpty {
      header.profile = try DescribedColors.profile(
        primaries: stored.primaries, transfer: stored.transfer, of: name)
    }
    self.header = header
    self.bytes = bytes
    self.name = name
  }

  package func pixels(shrunkBy _: Int) throws -> Bitmap {
    let bounds = header.bounds
    let bitmap = Bitmap(bounds, format: .color)
    let failure = tfx_avif_decode(
      bytes, bytes.count, bitmap.bytes, UInt32(bounds.width), UInt32(bounds.height))
    if let failure { throw Problem(damaged: "AVIF", at: name, detail: String(cString: failure)) }
    return bitmap
  }
}
