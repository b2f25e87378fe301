import Support

/// What an output gives up to stay under a size. The canvas and the duration are never among it.
package struct Reduction: Sendable, Equatable {
  /// For a GIF the number of colours, for MP4 the CRF, for WebP the lossy quality. Nil to give up nothing.
  var level: Int?
  /// One frame in this many is kept.
  var stride = 1

  /// What to try, from the best to the smallest. Nil for a format that has no budget.
  static func steps(for kind: Output.Kind, hasSmoothAreas: Bool) -> [Reduction]? {
    let steps: [(level: Int?, stride: Int)]
    switch kind {
    // The edges of letters need few shades, so they go before frames do. Pictures need many.
    case .gif where hasSmoothAreas:
      steps = [(128, 1), (64, 1), (128, 2), (64, 2), (32, 2), (32, 3), (16, 3), (16, 5)]
    case .gif: steps = [(32, 1), (16, 1), (8, 1), (16, 2), (8, 2), (8, 3), (4, 3), (4, 5)]
    case .mp4: steps = [18, 22, 26, 30, 34, 38, 42, 46, 51].map { ($0, 1) }
    case .webp: steps = [(80, 1), (60, 1), (60, 2), (40, 2), (40, 3), (20, 5)]
    case .apng: steps = [(nil, 2), (nil, 3), (nil, 5)]
    default: return nil
    }
    return [Reduction()] + steps.map { Reduction(level: $0.level, stride: $0.stride) }
  }
}

extension OutputReport {
  /// What was given up for the budget, in words.
  package var concession: String? {
    let reduction = output.reduction
    let level = reduction.level.map {
      output.kind == .gif
        ? "at most \($0) colours"
        : output.kind == .mp4 ? "x264's CRF \($0)" : "a lossy quality of \($0)"
    }
    let parts = [level, reduction.stride > 1 ? "\(frameRate.value.text(places: 1)) fps" : nil]
      .compactMap { $0 }
    guard let budget = output.budget, !parts.isEmpty else { return nil }
    return
      "to stay under \(budget.grouped) bytes, \(output.path.quoted) has \(parts.listed(with: "and"))"
  }
}
