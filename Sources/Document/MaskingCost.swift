import Support

/// The work of drawing some layers. A mask is drawn once for each layer that it cuts, so masks
/// within masks would multiply without a limit.
struct MaskingCost: Sendable {
  private static let mostDrawings = 10_000
  private static let mostLevels = 8

  private var drawings = 0
  /// The longest chain of masks that are cut by masks.
  private var levels = 0

  private init() {}

  init(of layers: [Layer], masking: LayerGraph.Dependencies) throws {
    var costs = layers.map { $0.children?.maskingCost ?? MaskingCost() }
    for index in masking.order {
      costs[index].drawings += 1
      let link = masking.links[index]
      for target in link?.targets ?? [] {
        let mask = costs[target]
        costs[index].add(mask, levelsDown: 1)
      }
      add(costs[index], levelsDown: 0)
      try check(at: link?.place ?? layers[index].place)
    }
  }

  private mutating func add(_ other: MaskingCost, levelsDown: Int) {
    drawings += other.drawings
    levels = max(levels, other.levels + levelsDown)
  }

  private func check(at place: Place?) throws {
    guard levels <= Self.mostLevels else {
      throw Limits.exceeded(
        "a mask is nested too deeply", limit: "\(Self.mostLevels) levels", at: place)
    }
    guard drawings > Self.mostDrawings else { return }
    throw Limits.exceeded(
      "with a mask counted for each layer that it cuts, there are too many layers",
      limit: Self.mostDrawings.grouped, fix: "Put the layers in a group, and give that the mask.",
      at: place)
  }
}
