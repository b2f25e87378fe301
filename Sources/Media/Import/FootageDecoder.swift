import Platform
import Raster
import Support
import Synchronization

/// Footage as bitmaps, decoded as they are asked for.
package final class FootageDecoder: BackdropSource {
  /// One decoding, which runs forwards only.
  private struct Playback {
    var process: Subprocess?
    var nextFrame = 0
    /// Frames that were passed on the way to a later one, for the workers that are about to ask for them.
    var passed: [Int: Bitmap] = [:]
  }

  /// Further ahead than this, starting again is quicker than reading the frames between.
  private static let longestSkip = 150

  package let footage: Footage
  private let lookBack: Int
  private let playback = Mutex(Playback())

  /// Up to `jobs` workers ask for frames at once.
  package init(_ footage: Footage, jobs: Int) { (self.footage, lookBack) = (footage, 2 * jobs) }

  deinit { playback.withLock { _ = $0.process?.finish(killing: true) } }

  package func bitmap(forFrame frame: Int) throws -> Bitmap {
    // A still may ask for the very end, where no frame starts.
    let frame = min(frame, footage.frameCount - 1)
    return try playback.withLock { playback in
      if let passed = playback.passed.removeValue(forKey: frame) { return passed }
      if playback.process == nil || frame < playback.nextFrame
        || frame > playback.nextFrame + Self.longestSkip
      {
        playback.process?.finish(killing: true)
        let first = max(frame - lookBack, 0)
        playback = Playback(process: try decode(from: first), nextFrame: first)
      }
      while true {
        let bitmap = Bitmap(footage.canvas, format: .color)
        guard
          try playback.process?.read(
            into: UnsafeMutableRawBufferPointer(start: bitmap.bytes, count: bitmap.byteCount))
            == true
        else {
          let words = playback.process?.finish().lastWords ?? ""
          throw Problem(
            "cannot read frame \(playback.nextFrame) of \(footage.frameCount) from \(footage.path.quoted): \(words)",
            fix: "Check that it plays to its end.", kind: .failure)
        }
        playback.nextFrame += 1
        if playback.nextFrame > frame { return bitmap }
        playback.passed = playback.passed.filter { $0.key >= frame - lookBack }
        playback.passed[playback.nextFrame - 1] = bitmap
      }
    }
  }

  private func decode(from frame: Int) throws -> Subprocess {
    let decoding = footage.decoding(frame..<footage.frameCount, as: .rgb)
    let output = ["-r", "\(footage.frameRate)", "-pix_fmt", "rgba", "-f", "rawvideo", "pipe:1"]
    return try footage.ffmpeg.start(
      decoding.input + ["-map", "0:\(footage.streamIndex)", "-vf", decoding.filters] + output,
      outputLimit: nil)
  }
}
