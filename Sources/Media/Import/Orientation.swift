import Raster

/// Exif's tag 274: how a camera's pixels are to be turned or mirrored, from 1 to 8.
struct Orientation {
  static let upright = Orientation(value: 1)

  fileprivate let value: Int
}

extension Orientation {
  /// Reads the TIFF structure that follows `marker` in a file. Upright if there is none.
  init(in file: some RandomAccessCollection<UInt8>, after marker: String) {
    let tiff =
      file.firstRange(of: marker.utf8).map { Array(file[$0.upperBound...].prefix(1 << 16)) } ?? []
    func number(at offset: Int, size: Int) -> Int {
      let bytes = Array(tiff.dropFirst(offset).prefix(size))
      return (tiff.first == UInt8(ascii: "I") ? bytes.reversed() : bytes).reduce(0) {
        $0 << 8 | Int($1)
      }
    }
    let directory = number(at: 4, size: 4)
    let entries = (0..<(number(at: 2, size: 2) == 42 ? number(at: directory, size: 2) : 0)).lazy.map
    {
      directory + 2 + 12 * $0
    }
    value =
      entries.first { number(at: $0, size: 2) == 274 }.map { number(at: $0 + 8, size: 2) } ?? 1
  }
}

extension Bitmap {
  func turned(_ orientation: Orientation) -> Bitmap {
    let value = orientation.value
    guard (2...8).contains(value) else { return self }
    let (isTransposed, flipsX, flipsY) = (
      value >= 5, [2, 3, 7, 8].contains(value), [3, 4, 6, 7].contains(value)
    )
    let result = Bitmap(
      isTransposed ? PixelRect(maxX: bounds.height, maxY: bounds.width) : bounds, format: .color)
    for y in result.bounds.rows {
      let row = result.pixels(x: 0, y: y)
      for x in 0..<result.bounds.width {
        let (across, down) = isTransposed ? (y, x) : (x, y)
        row[x] =
          pixels(
            x: flipsX ? bounds.width - 1 - across : across,
            y: flipsY ? bounds.height - 1 - down : down
          ).pointee
      }
    }
    return result
  }
}
