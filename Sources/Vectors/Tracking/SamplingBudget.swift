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
