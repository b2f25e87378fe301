import Raster

/// A still as PNG, written in the way that suits what it shows and what it may weigh.
final class StillPNGBuffer: FrameBuffer {
  /// A picture that a quick deflate shrinks by more is no photograph. libpng is fast on it, and
  /// finds its repeats.
  private static let mostPhotoCompression = 20

  private let job: OutputJob
  private var file: [UInt8] = []
  private var source: FrameSource { job.source }

  init(_ job: OutputJob) {
    self.job = job
  }

  func update(from bitmap: Bitmap, damage: Damage) throws {
    file = job.output.budget == nil ? try quickFile(of: bitmap) : try smallestFile(of: bitmap)
  }

  private func quickFile(of bitmap: Bitmap) throws -> [UInt8] {
    let quality = job.settings.quality
    if source.hasPictures, quality != .high {
      let file = try PNG.photo(bitmap, of: source, tolerance: 0, holding: .picture)
      if quality == .draft || isPhoto(file, of: bitmap) { return file }
    }
    // Flat colour compresses well enough unfiltered.
    let isFast = quality == .draft || (quality == .standard && !source.hasSmoothAreas)
    return try PNG.whole(bitmap, of: source, isFast: isFast)
  }

  private func smallestFile(of bitmap: Bitmap) throws -> [UInt8] {
    let tolerance = job.output.reduction.level ?? 0
    var smallest = try PNG.photo(bitmap, of: source, tolerance: tolerance, holding: .runs)
    func consider(_ file: [UInt8]) {
      if file.count < smallest.count { smallest = file }
    }
    if tolerance == 0, !isPhoto(smallest, of: bitmap) {
      consider(try PNG.whole(bitmap, of: source, isFast: false))
    }
    // A palette's steps would show as bands in a gradient.
    let paletteTolerance = source.hasSmoothAreas ? min(tolerance, 2) : tolerance
    if let indexed = IndexedStill(bitmap, tolerance: paletteTolerance) {
      consider(try PNG.whole(indexed, of: source))
    }
    return smallest
  }

  private func isPhoto(_ file: [UInt8], of bitmap: Bitmap) -> Bool {
    source.hasPictures && file.count * Self.mostPhotoCompression > bitmap.byteCount
  }

  func withBytes(_ body: (UnsafeRawBufferPointer) throws -> Void) throws {
    try file.withUnsafeBytes(body)
  }
}
