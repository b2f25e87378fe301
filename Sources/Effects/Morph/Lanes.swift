/// Keeps clusters that change their order out of each other's way.
enum Lanes {
  /// More than this many would be too close together to help.
  private static let mostLanes = 6
  /// How far the outermost lane is from the line, in arcs.
  private static let widestSwerve = 2.0

  /// For each match, how many arcs above its line it flies. `matches` are in the new text's order,
  /// and all go from one line to one line.
  static func swerves(of matches: [Match]) -> [Double] {
    let formerOrder = matches.map(\.old).sorted()
    var swerves: [Double] = []
    var latest = -1
    for (index, match) in matches.enumerated() {
      latest = max(latest, match.old)
      // Nothing up to here crosses anything after it.
      if latest == formerOrder[index] { swerves += ofTangle(matches[swerves.count...index]) }
    }
    return swerves
  }

  /// Each takes the lowest lane in which it crosses nothing, as in patience sorting.
  private static func ofTangle(_ matches: ArraySlice<Match>) -> [Double] {
    var lastInLane: [Int] = []
    let lanes = matches.map { match in
      let free = lastInLane.firstIndex { $0 < match.old }
      if free == nil, lastInLane.count < mostLanes { lastInLane.append(match.old) }
      let lane = free ?? lastInLane.count - 1
      lastInLane[lane] = match.old
      return Double(lane)
    }
    let middle = Double(lastInLane.count - 1) / 2
    let spacing = widestSwerve / max(middle, 1)
    return lanes.map { ($0 - middle) * spacing }
  }
}
