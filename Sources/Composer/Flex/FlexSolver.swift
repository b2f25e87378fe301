import Document
import Raster
import Typesetting

/// What is still open about a tree before it can be laid out.
struct FlexChoices {
  /// For each box. Only those of texts mean anything.
  var texts: [FlexText.Choice]
  var isDropped: [Bool]
}

/// The room of a tree's outermost box, which may be infinite, and whether the box fills it.
struct FlexRoom {
  let width: Double
  let height: Double
  let fillsWidth: Bool
  let fillsHeight: Bool
}

/// Where each box of a tree lies, from the top left of the outermost, and what does not fit.
struct FlexSolution {
  /// The room that a box lacks for what it holds.
  struct Lack {
    /// Less than this is rounding.
    static let tolerance = 0.05

    var width = 0.0
    var height = 0.0

    var total: Double { width + height }
  }

  var frames: [Rect]
  var lacks: [Lack]
  /// False for a box that is dropped, or holds only such boxes.
  var isThere: [Bool]

  var totalLack: Double { lacks.reduce(0) { $0 + $1.total } }
  var fits: Bool { totalLack == 0 }

  func fits(in family: Range<Int>) -> Bool { lacks[family].allSatisfy { $0.total == 0 } }
}

/// Lays a tree out as CSS's flexbox does, in four passes that each look at a box once: the widths
/// that boxes want, those that they get, and then the same for heights.
struct FlexSolver {
  /// A width that follows from a height is right in the second round, unless it changes the height.
  private static let mostRounds = 3

  private let tree: FlexTree
  private let room: FlexRoom
  private let choices: FlexChoices
  private var solution: FlexSolution
  /// For each box, those of its children that are there.
  private var children: [[Int]]
  /// What each box's content wants, with its padding.
  private var contentWidths: [Stretch]
  private var contentHeights: [Stretch]
  private var widths: [Double]
  /// The heights of the round before, for boxes whose width follows from them.
  private var knownHeights: [Int: Double] = [:]

  static func solve(_ tree: FlexTree, in room: FlexRoom, with choices: FlexChoices) throws
    -> FlexSolution
  {
    var solver = FlexSolver(tree, in: room, with: choices)
    for _ in 0..<mostRounds {
      try solver.layOut()
      let heights = solver.heightsThatDecideWidths()
      let isSettled = heights.allSatisfy { index, height in
        abs(height - solver.knownHeights[index, default: -1]) < FlexSolution.Lack.tolerance
      }
      if isSettled { break }
      solver.knownHeights = heights
    }
    return solver.solution
  }

  private init(_ tree: FlexTree, in room: FlexRoom, with choices: FlexChoices) {
    let count = tree.boxes.count
    self.tree = tree
    self.room = room
    self.choices = choices
    let isThere = Self.presence(in: tree, isDropped: choices.isDropped)
    solution = FlexSolution(
      frames: Array(repeating: .null, count: count), lacks: [], isThere: isThere)
    children = tree.boxes.map { $0.children.filter { isThere[$0] } }
    contentWidths = Array(repeating: Stretch(), count: count)
    contentHeights = contentWidths
    widths = Array(repeating: 0, count: count)
  }

  private static func presence(in tree: FlexTree, isDropped: [Bool]) -> [Bool] {
    var isThere = isDropped.map { !$0 }
    for index in isThere.indices.dropFirst().reversed() where !tree[index].children.isEmpty {
      if !tree[index].children.contains(where: { isThere[$0] }) { isThere[index] = false }
    }
    for index in isThere.indices {
      if let parent = tree[index].parent, !isThere[parent] { isThere[index] = false }
    }
    return isThere
  }

  private mutating func layOut() throws {
    let present = tree.boxes.indices.filter { solution.isThere[$0] }
    solution.lacks = Array(repeating: .init(), count: tree.boxes.count)

    for index in present.reversed() { contentWidths[index] = try contentWidth(of: index) }
    widths[0] = room.fillsWidth ? room.width : min(contentWidths[0].wanted, room.width)
    for index in present { shareWidth(of: index) }

    for index in present.reversed() { contentHeights[index] = try contentHeight(of: index) }
    let height = room.fillsHeight ? room.height : min(contentHeights[0].wanted, room.height)
    solution.frames[0] = Rect(x: 0, y: 0, width: widths[0], height: height)
    for index in present { placeChildren(of: index) }
  }

  private mutating func note(lackOfWidth lack: Double, in index: Int) {
    guard lack > FlexSolution.Lack.tolerance else { return }
    solution.lacks[index].width = max(solution.lacks[index].width, lack)
  }

  private mutating func note(lackOfHeight lack: Double, in index: Int) {
    guard lack > FlexSolution.Lack.tolerance else { return }
    solution.lacks[index].height = max(solution.lacks[index].height, lack)
  }

  /// Whether a box without a size across its parent's flow takes all there is.
  private func stretches(_ box: FlexBox, in flow: Flow) -> Bool {
    guard flow.axis != nil else { return box.isFigure && (box.ratio == nil || box.isUnsized) }
    let hasOnlyOwnRatio = box.picture != nil && box.style.ratio == nil
    let fillsAcross = box.grow > 0 ? hasOnlyOwnRatio : box.isUnsized
    return flow.alignItems == .stretch || fillsAcross
  }

  // MARK: Widths

  private func contentWidth(of index: Int) throws -> Stretch {
    switch tree[index].content {
    case .text(let text):
      return try text.widths(of: choices.texts[index])
    case .figure(let own):
      return Stretch(wanted: min(own?.rect.width ?? 0, tree[index].widest))
    case .group(let flow):
      let claims = children[index].map { claimedWidth(of: $0, in: nil) }
      let all =
        flow.axis == .row
        ? claims.reduce(.fixed(flow.gaps(between: claims.count)), +)
        : claims.reduce(Stretch()) { $0.covering($1) }
      return all + .fixed(flow.paddingAcross)
    }
  }

  /// `room` is that inside the parent, once it is known.
  private func claimedWidth(of index: Int, in room: Double?) -> Stretch {
    let box = tree[index]
    let padding = box.flow?.paddingAcross ?? 0
    if let given = box.width.length(in: room) {
      return .fixed(max(min(given, box.widest), padding))
    }
    let content = contentWidths[index]
    guard let ratio = box.ratio, box.width == .automatic,
      let height = box.height.length(in: nil) ?? knownHeights[index]
    else { return decidesWidthByHeight(index) && box.isFigure ? Stretch() : content }

    let width = max(min(height * ratio, box.widest), padding)
    if box.isUnsized { return Stretch(least: width / 3, wanted: width) }
    return hugs(index) ? content.covering(.fixed(width)) : .fixed(width)
  }

  private mutating func shareWidth(of index: Int) {
    guard let flow = tree[index].flow else { return }
    let room = widths[index] - flow.paddingAcross
    let held = children[index]
    guard flow.axis != .row else {
      let items = held.map { child in
        item(
          child, claim: claimedWidth(of: child, in: room), content: contentWidths[child],
          padding: tree[child].flow?.paddingAcross ?? 0)
      }
      let available = room - flow.gaps(between: held.count)
      let lengths = items.lengths(in: available)
      for (child, length) in zip(held, lengths) { widths[child] = length }
      return note(lackOfWidth: lengths.reduce(0, +) - available, in: index)
    }

    for child in held {
      let box = tree[child]
      let claim = claimedWidth(of: child, in: room)
      if box.width == .automatic, stretches(box, in: flow) {
        widths[child] = min(max(room, 0), box.widest)
      } else if box.width == .automatic, box.ratio == nil || box.picture != nil {
        // What it holds then finds that it lacks room, or a picture gets smaller.
        widths[child] = min(claim.wanted, max(room, 0))
      } else {
        widths[child] = claim.wanted.clamped(to: claim.least...max(room, claim.least))
      }
      note(lackOfWidth: widths[child] - room, in: index)
    }
  }

  /// A growing box starts from nothing but its padding, as under `flex: N`.
  private func item(_ index: Int, claim: Stretch, content: Stretch, padding: Double) -> FlexItem {
    let box = tree[index]
    guard box.grow > 0 else {
      let shrink = claim.least < claim.wanted ? claim.wanted - padding : 0
      return FlexItem(basis: claim.wanted, least: claim.least, shrink: shrink)
    }
    let isBareShape = box.isFigure && box.ratio == nil
    let least = box.isFigure && !isBareShape ? claim.least : min(claim.least, content.least)
    return FlexItem(basis: padding, least: max(least, padding), grow: box.grow)
  }

  // MARK: Widths that follow from heights

  /// Whether nothing but its content gives a box its size.
  private func hugs(_ index: Int) -> Bool {
    let box = tree[index]
    guard !box.isFigure, box.width == .automatic, box.height == .automatic, box.grow == 0,
      let flow = box.parent.flatMap({ tree[$0].flow })
    else { return false }
    return !stretches(box, in: flow)
  }

  private func decidesWidthByHeight(_ index: Int) -> Bool {
    let box = tree[index]
    guard box.ratio != nil, box.width == .automatic,
      let flow = box.parent.flatMap({ tree[$0].flow })
    else { return false }
    let isStretched = stretches(box, in: flow)
    if flow.axis == .row ? box.grow > 0 : isStretched { return false }
    switch box.height {
    case .pixels: return box.grow > 0
    case .share: return true
    case .automatic: return isStretched || box.grow > 0 || hugs(index)
    }
  }

  private func heightsThatDecideWidths() -> [Int: Double] {
    var heights: [Int: Double] = [:]
    for index in tree.boxes.indices where solution.isThere[index] && decidesWidthByHeight(index) {
      heights[index] = solution.frames[index].height
    }
    return heights
  }

  // MARK: Heights

  private mutating func contentHeight(of index: Int) throws -> Stretch {
    switch tree[index].content {
    case .text(let text):
      return .fixed(try height(of: text, at: index))
    case .figure:
      return Stretch()
    case .group(let flow):
      let claims = children[index].map { child in
        var claim = claimedHeight(of: child, in: nil)
        // A layer that grows down a column can do without its height.
        if flow.axis == .column { claim.least = heightItem(child, claim: claim).least }
        return claim
      }
      let all =
        flow.axis == .column
        ? claims.reduce(.fixed(flow.gaps(between: claims.count)), +)
        : claims.reduce(Stretch()) { $0.covering($1) }
      return all + .fixed(flow.paddingDown)
    }
  }

  private mutating func height(of text: FlexText, at index: Int) throws -> Double {
    let choice = choices.texts[index]
    let extent = try text.extent(of: choice, within: widths[index])
    guard !text.mayOverflow else { return extent.height }
    // A text with a width of its own gains nothing if its neighbours shrink.
    let blamed = tree[index].width == .automatic ? tree[index].parent ?? index : index
    note(lackOfWidth: extent.width - widths[index], in: blamed)
    note(lackOfWidth: extent.surplus, in: blamed)
    note(lackOfWidth: try text.excessWidth(of: extent, at: choice), in: index)
    return extent.height
  }

  private func claimedHeight(of index: Int, in room: Double?) -> Stretch {
    let box = tree[index]
    let padding = box.flow?.paddingDown ?? 0
    if let given = box.height.length(in: room) { return .fixed(max(given, padding)) }
    let content = contentHeights[index]
    guard let ratio = box.ratio, box.height == .automatic else { return content }

    let height = max(widths[index] / ratio, padding)
    if hugs(index) { return content.covering(.fixed(height)) }
    if decidesWidthByHeight(index) { return content }
    let isYielding = box.isUnsized && (box.picture != nil || box.grow == 0)
    return isYielding ? Stretch(least: height / 3, wanted: height) : .fixed(height)
  }

  private func heightItem(_ index: Int, claim: Stretch) -> FlexItem {
    let padding = tree[index].flow?.paddingDown ?? 0
    return item(index, claim: claim, content: contentHeights[index], padding: padding)
  }

  private mutating func placeChildren(of index: Int) {
    guard let flow = tree[index].flow else { return checkHeight(ofLeaf: index) }
    let frame = solution.frames[index]
    let inside = flow.inside(frame)
    let held = children[index]
    let heights = shareHeight(frame.height - flow.paddingDown, of: index, in: flow)
    let lengths = flow.axis == .row ? held.map { widths[$0] } : heights
    let starts = flow.starts(of: lengths, in: flow.axis == .row ? inside.width : inside.height)

    for (position, child) in held.enumerated() {
      let size = Point(x: widths[child], y: heights[position])
      var corner = Point(
        x: (inside.width - size.x) * flow.shareBefore,
        y: (inside.height - size.y) * flow.shareBefore)
      if flow.axis == .row { corner.x = starts[position] }
      if flow.axis == .column { corner.y = starts[position] }
      if flow.direction == .rtl { corner.x = inside.width - corner.x - size.x }
      let lined = Rect(
        x: inside.minX + corner.x, y: inside.minY + corner.y, width: size.x, height: size.y)
      solution.frames[child] = flow.axis == nil ? overlaid(child, size: size, in: inside) : lined
    }
  }

  private mutating func shareHeight(_ room: Double, of index: Int, in flow: Flow) -> [Double] {
    let held = children[index]
    guard flow.axis != .column else {
      let items = held.map { heightItem($0, claim: claimedHeight(of: $0, in: room)) }
      let available = room - flow.gaps(between: held.count)
      let lengths = items.lengths(in: available)
      note(lackOfHeight: lengths.reduce(0, +) - available, in: index)
      return lengths
    }

    return held.map { child in
      if tree[child].height == .automatic, stretches(tree[child], in: flow) { return max(room, 0) }
      let claim = claimedHeight(of: child, in: room)
      note(lackOfHeight: claim.least - room, in: index)
      return claim.wanted.clamped(to: claim.least...max(room, claim.least))
    }
  }

  private mutating func checkHeight(ofLeaf index: Int) {
    guard let text = tree[index].text, !text.mayOverflow else { return }
    let blamed = tree[index].height == .automatic ? tree[index].parent ?? index : index
    note(lackOfHeight: contentHeights[index].least - solution.frames[index].height, in: blamed)
  }

  /// In a group without a layout, each layer goes by its own alignment.
  private func overlaid(_ index: Int, size: Point, in room: Rect) -> Rect {
    let style = tree[index].style
    let direction = tree[index].parent.flatMap { tree[$0].flow?.direction } ?? .ltr
    let alignment = Point(
      x: style.align?.value.fraction(in: direction) ?? 0.5, y: style.valign?.value.fraction ?? 0.5)
    return room.placing(width: size.x, height: size.y, at: alignment)
  }
}
