import Raster
import Support

/// What opens a radial gradient: a shape and a size in either order, and `at` a position.
struct RadialSyntax {
  /// A side of the box, from which a position may be measured.
  private enum Side: String {
    case left, right, top, bottom

    var isHorizontal: Bool { self == .left || self == .right }

    /// The point `offset` inwards from this side.
    func position(_ offset: Gradient.Measure) -> Gradient.Measure {
      guard self == .right || self == .bottom else { return offset }
      return Gradient.Measure(fraction: 1 - offset.fraction, pixels: -offset.pixels)
    }
  }

  private static let shapes = ["circle", "ellipse"]
  private static let extents: [String: Gradient.Radial.Size] = [
    "closest-side": .closestSide, "farthest-side": .farthestSide,
    "closest-corner": .closestCorner, "farthest-corner": .farthestCorner,
  ]

  private let words: [String]

  /// Nil if the words are a colour stop.
  init?(words: [String]) {
    guard let first = words.first else { return nil }
    let isKeyword = first == "at" || Self.shapes.contains(first) || Self.extents[first] != nil
    // A number of three or six digits is more likely a colour that lacks its #.
    let isLength = Dimension(first).map { $0.unit != .bare || first == "0" } ?? false
    guard isKeyword || isLength else { return nil }
    self.words = words
  }

  private var wrong: Problem {
    .wrong(
      words.joined(separator: " "), is: "a radial gradient's shape",
      fix: "Write one such as circle, 50% 30%, or ellipse closest-side at 30% 40%.")
  }

  func radial() throws -> Gradient.Radial {
    let outline = words.prefix { $0 != "at" }
    var radial = try shapeAndSize(Array(outline))
    try moveCenter(of: &radial, to: Array(words.dropFirst(outline.count + 1)))
    return radial
  }

  private func shapeAndSize(_ outline: [String]) throws -> Gradient.Radial {
    let shapes = outline.filter(Self.shapes.contains)
    let sizes = outline.filter { !Self.shapes.contains($0) }
    guard shapes.count <= 1, sizes.count <= 2 else { throw wrong }
    var radial = Gradient.Radial()
    radial.isCircle = shapes.first == "circle"
    guard let firstSize = sizes.first else { return radial }
    if sizes.count == 1, let extent = Self.extents[firstSize] {
      radial.size = extent
      return radial
    }

    // One radius makes a circle, which has no side for a percentage to be of.
    radial.isCircle = sizes.count == 1
    let radii = try sizes.map(measure)
    let fitsShape = shapes.isEmpty || (shapes[0] == "circle") == radial.isCircle
    guard fitsShape, !(radial.isCircle && firstSize.hasSuffix("%")),
      radii.allSatisfy({ $0.fraction >= 0 && $0.pixels >= 0 })
    else { throw wrong }
    radial.size = .radii(x: radii[0], y: radii[radii.count - 1])
    return radial
  }

  /// Of two words, a length stands for itself. Of more, it is an offset from the side before it.
  private func moveCenter(of radial: inout Gradient.Radial, to position: [String]) throws {
    let takesOffsets = position.count > 2 || ["top", "bottom"].contains(position.first)
    var x: Gradient.Measure?
    var y: Gradient.Measure?
    var rest = position[...]
    var coordinates = 0
    while let word = rest.popFirst() {
      coordinates += 1
      guard coordinates <= 2 else { throw wrong }
      if word == "center" { continue }

      var isHorizontal = coordinates == 1
      let coordinate: Gradient.Measure
      if let side = Side(rawValue: word) {
        let hasOffset = takesOffsets && rest.first.flatMap { Dimension($0) } != nil
        coordinate = side.position(hasOffset ? try measure(rest.removeFirst()) : .init())
        isHorizontal = side.isHorizontal
      } else {
        coordinate = try measure(word)
      }
      guard (isHorizontal ? x : y) == nil else { throw wrong }
      if isHorizontal { x = coordinate } else { y = coordinate }
    }
    radial.x = x ?? radial.x
    radial.y = y ?? radial.y
  }

  private func measure(_ word: String) throws -> Gradient.Measure {
    guard let dimension = Dimension(word), abs(dimension.amount) <= 1e4 else { throw wrong }
    switch dimension.unit {
    case .percent: return Gradient.Measure(fraction: dimension.amount / 100)
    case .pixels, .bare: return Gradient.Measure(pixels: dimension.amount)
    default: throw Problem.wrong(word, is: "a place in a gradient", fix: "Give it in % or px.")
    }
  }
}
