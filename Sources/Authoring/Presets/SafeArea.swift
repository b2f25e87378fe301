import Raster
import Support

/// The margins that a channel may cover or crop.
enum SafeArea {
  private static let sides = ["top", "right", "bottom", "left"]

  /// What is left of `canvas`.
  static func rect(_ file: PresetLibrary.File, in canvas: Rect) throws -> Rect {
    let json = try JSON(parsing: file.source, as: "safe area", version: 1)
    let fields = try json.fields(["version", "description"] + sides)
    func margin(_ side: String, of whole: Double) throws -> Double {
      try fields[side]?.setting().read { try Parse.pixels($0, percentOf: whole) } ?? 0
    }
    let margins = try zip(sides, [canvas.height, canvas.width, canvas.height, canvas.width]).map(
      margin)
    let rect = Rect(
      minX: margins[3], minY: margins[0], maxX: canvas.maxX - margins[1],
      maxY: canvas.maxY - margins[2])
    guard min(rect.width, rect.height) > 0 else {
      throw Problem(
        "these margins leave nothing of the canvas", fix: "Use smaller ones.", at: json.place)
    }
    return rect
  }
}
