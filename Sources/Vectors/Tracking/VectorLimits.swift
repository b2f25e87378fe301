import Support

/// What keeps a vector file smaller than a video, and light enough to play.
package enum VectorLimits {
  static let frames = 3600
  static let shapes = 20_000
  /// Shapes, counted in each frame in which their layer changes.
  static let movingShapes = 400_000
  /// Shapes, counted in each frame.
  static let shownShapes = 10_000_000
  static let keyframes = 30_000
  static let pictures = 2000
  /// Of the pictures that stand for blurs, perspective and shaders.
  private static let paintedPixels = 32_000_000

  package static func check(frameCount: Int) throws {
    if frameCount > frames { throw exceeded("frames", limit: frames) }
  }

  package static func check(paintedPixels count: Double) throws {
    guard count <= Double(paintedPixels) else {
      throw exceeded("pixels that are blurred, shaded or in perspective", limit: paintedPixels)
    }
  }

  static func exceeded(_ fact: String, limit: Int) -> Problem {
    Limits.exceeded(
      "for a vector format, the clip has too many \(fact)", limit: limit.grouped,
      fix: "Write a video, such as clip.mp4 or clip.webm, or move fewer things for less time.")
  }
}
