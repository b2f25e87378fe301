import Support

/// What is known of a face without opening its file.
package struct FaceRecord: Sendable {
  package let path: String
  package let index: Int
  /// The preferred name first, then older and translated ones.
  package let families: [String]
  package let style: String
  package let weights: ClosedRange<Double>
  package let widths: ClosedRange<Double>
  package let isItalic: Bool
  package let isVariable: Bool
  package let hasColor: Bool
  /// A quick test that is false only if the face lacks the character.
  let mayCover: @Sendable (Unicode.Scalar) -> Bool

  package var family: String { families[0] }
}

extension FaceRecord {
  init(_ file: FontFile) {
    let font = Font(file: file, coordinates: file.axes.map(\.standard))
    func range(_ tag: FontTag) -> ClosedRange<Double> {
      file.axis(tag)?.range ?? font.value(of: tag)...font.value(of: tag)
    }
    self.init(
      path: file.path, index: file.index, families: [file.family], style: file.style,
      weights: range("wght"),
      widths: range("wdth"), isItalic: font.value(of: "ital") >= 0.5 || font.value(of: "slnt") != 0,
      isVariable: !file.axes.isEmpty, hasColor: file.hasColor,
      mayCover: { font.glyph(for: $0) != nil })
  }

  /// How far the face is from a style, in the order of CSS font matching: width, then slant, then weight.
  func distance(weight: Double, width: Double, isItalic wantsItalic: Bool) -> Double {
    let nearest = weight.clamped(to: weights)
    // Bold requests prefer heavier faces and light ones lighter; 400 and 500 stand in for each other first.
    let isWrongWay = weight > 500 ? nearest < weight : nearest > (weight >= 400 ? 500 : weight)
    return abs(width.clamped(to: widths) - width) * 1e5 + (isItalic == wantsItalic ? 0 : 1e4)
      + abs(nearest - weight) + (isWrongWay ? 1000 : 0)
      // A static face has no overlapping contours, so it wins a tie.
      + (isVariable ? 0.5 : 0)
  }
}
