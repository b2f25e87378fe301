import Support

/// What keeps a vector file smaller than a video, and light enough to play.
enum VectorLimits {
  static let frames = 3600
  static let shapes = 20_000
  /// Shapes, counted in each frame in which their layer changes.
  static let movingShapes = 400_000
  /// Shapes, counted in each frame.
  static let shownShapes = 10_000_000
  static let keyframes = 30_000
  static let pictures = 500

  static func exceeded(_ fact: String, limit: Int) -> Problem {
    Limits.exceeded(
      "for a vector format, the clip has too many \(fact)", limit: limit.grouped,
      fix: "Write a video, such as clip.mp4 or clip.webm, or move fewer things for less time.")
  }
}

/// Counts what is sampled, so that a clip which is too much is refused early.
struct SamplingBudget {
  private var shapes = 0
  private var moving = 0
  private var shown = 0

  mutating func spend(isNew: Bool, hasChanged: Bool) throws {
    if isNew { shapes += 1 }
    if hasChanged { moving += 1 }
    shown += 1
    if shapes > VectorLimits.shapes {
      throw VectorLimits.exceeded("shapes", limit: VectorLimits.shapes)
    }
    if moving > VectorLimits.movingShapes {
      throw VectorLimits.exceeded("moving shapes over all frames", limit: VectorLimits.movingShapes)
    }
    if shown > VectorLimits.shownShapes {
      throw VectorLimits.exceeded("shapes over all frames", limit: VectorLimits.shownShapes)
    }
  }
}
