/// The largest inputs that are accepted.
///
/// They keep a mistake from costing hours or all of the memory.
package enum Limits {
  package static let characters = 100_000
  package static let canvasSide = 8192
  package static let picturePixels = 100_000_000
  package static let frameRate = 240
  package static let frames = 1_000_000
  package static let fontSize = 4096.0
  package static let blur = 1000.0
  package static let backdropBlur = 250.0
  package static let nesting = 64
  /// In one scene, with its cards and all copies.
  package static let layers = 1000
  /// Counted in the same way. Each takes an ffmpeg of its own while it plays.
  package static let videoLayers = 32
  package static let fileBytes = 256_000_000

  /// The problem of going past a limit: "the canvas is 9,000 px wide; the limit is 8,192 px".
  package static func exceeded(
    _ fact: String, limit: String, fix: String? = nil, at place: Place? = nil
  ) -> Problem {
    Problem("\(fact); the limit is \(limit)", fix: fix, at: place)
  }

  package static func checkNesting(_ depth: Int, of what: String, at place: Place? = nil) throws {
    if depth > nesting {
      throw exceeded("\(what) is nested too deeply", limit: "\(nesting) levels", at: place)
    }
  }
}
