/// Finds the largest font sizes at which a tree fits.
///
/// The texts of a group that lacks room shrink by one factor. Inner groups come first, so that a
/// full badge does not shrink the headline beside it.
struct TextScaler {
  /// Texts that share one font size.
  private struct SizeClass {
    var members: [Int]
    var wanted: Double
    var least: Double
  }

  /// The search for one group's factor.
  private struct Search {
    let family: Range<Int>
    var fitting = 0.0
    var tooLarge = 1.0

    var middle: Double { (fitting + tooLarge) / 2 }
  }

  /// Finds a factor to within 1%.
  private static let halvings = 7
  /// Sizes in steps let the rows of a batch share their glyphs.
  private static let stepsPerPixel = 4.0

  private let tree: FlexTree
  private let room: FlexRoom
  private var classes: [SizeClass] = []

  init(_ tree: FlexTree, in room: FlexRoom) {
    self.tree = tree
    self.room = room
    var sharing = 0..<0
    var sharedClass: Int?
    for (index, box) in tree.boxes.enumerated() {
      if !sharing.contains(index) {
        sharing = box.flow != nil && box.style.isOn(\.sameSize) ? box.family : 0..<0
        sharedClass = nil
      }
      guard let text = box.text else { continue }
      if let sharedClass {
        join(sharedClass, with: text, at: index)
      } else {
        if sharing.contains(index) { sharedClass = classes.count }
        classes.append(SizeClass(members: [index], wanted: text.wantedSize, least: text.leastSize))
      }
    }
  }

  private mutating func join(_ shared: Int, with text: FlexText, at index: Int) {
    classes[shared].members.append(index)
    classes[shared].least = max(classes[shared].least, text.leastSize)
    classes[shared].wanted = max(
      min(classes[shared].wanted, text.wantedSize), classes[shared].least)
  }

  func atWantedSizes(_ choices: FlexChoices) -> FlexChoices { sized(choices) { $0.wanted } }
  func atLeastSizes(_ choices: FlexChoices) -> FlexChoices { sized(choices) { $0.least } }

  /// `choices` must fit at the least sizes.
  func largestSizes(for choices: FlexChoices) throws -> FlexChoices {
    var current = atWantedSizes(choices)
    // Each round settles at least one level of groups.
    for _ in 0...depth {
      let solution = try solve(current)
      if solution.fits { return current }
      let families = try curableFamilies(from: innermostCrowded(in: solution), in: current)
      current = try shrink(families, in: current)
    }
    return try solve(current).fits ? current : atLeastSizes(choices)
  }

  private var depth: Int {
    var depths: [Int] = []
    for box in tree.boxes { depths.append(box.parent.map { depths[$0] + 1 } ?? 0) }
    return depths.max() ?? 0
  }

  private func solve(_ choices: FlexChoices) throws -> FlexSolution {
    try FlexSolver.solve(tree, in: room, with: choices)
  }

  private func innermostCrowded(in solution: FlexSolution) -> [Int] {
    let crowded = tree.boxes.indices.filter { solution.lacks[$0].total > 0 }
    let following = crowded.dropFirst() + [.max]
    return zip(crowded, following).filter { !tree[$0].family.contains($1) }.map(\.0)
  }

  /// A group whose own texts cannot shrink enough needs those of the group round it too.
  private func curableFamilies(from crowded: [Int], in choices: FlexChoices) throws -> [Range<Int>]
  {
    var groups = crowded
    while true {
      let families = groups.map { tree[$0].family }
      let smallest = try solve(scaled(choices, by: families.map { Search(family: $0) }) { _ in 0 })
      let next = groups.map { smallest.fits(in: tree[$0].family) ? $0 : tree[$0].parent ?? $0 }
      if next == groups { return families }
      groups = outermost(among: next)
    }
  }

  private func outermost(among groups: [Int]) -> [Int] {
    var kept: [Int] = []
    for group in groups.sorted() where kept.last.map({ tree[$0].family.contains(group) }) != true {
      kept.append(group)
    }
    return kept
  }

  /// The families lie apart, so one layout tries a factor for each.
  private func shrink(_ families: [Range<Int>], in choices: FlexChoices) throws -> FlexChoices {
    var searches = families.map { Search(family: $0) }
    for _ in 0..<Self.halvings {
      let solution = try solve(scaled(choices, by: searches, factor: \.middle))
      for (index, search) in searches.enumerated() {
        if solution.fits(in: search.family) {
          searches[index].fitting = search.middle
        } else {
          searches[index].tooLarge = search.middle
        }
      }
    }
    return scaled(choices, by: searches, factor: \.fitting)
  }

  private func scaled(
    _ choices: FlexChoices, by searches: [Search], factor: (Search) -> Double
  ) -> FlexChoices {
    var factors = tree.boxes.map { _ in 1.0 }
    for search in searches {
      for index in search.family { factors[index] = factor(search) }
    }
    return sized(choices) { sizeClass in
      let size = choices.texts[sizeClass.members[0]].size
      guard let factor = sizeClass.members.map({ factors[$0] }).min(), factor < 1 else {
        return size
      }
      let steps = (size * factor * Self.stepsPerPixel).rounded(.down)
      return max(steps / Self.stepsPerPixel, sizeClass.least)
    }
  }

  private func sized(_ choices: FlexChoices, _ size: (SizeClass) -> Double) -> FlexChoices {
    var sized = choices
    for sizeClass in classes {
      let shared = size(sizeClass)
      for member in sizeClass.members { sized.texts[member].size = shared }
    }
    return sized
  }
}
