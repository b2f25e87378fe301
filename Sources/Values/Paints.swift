import Raster
import Support

/// One shadow, as CSS's `text-shadow` has it.
package struct Shadow: Sendable {
  package let x: Dimension
  package let y: Dimension
  package let blur: Dimension
  /// Nil for the text's own paint.
  package let paint: Paint?
}

extension Grammar where Value == Paint {
  /// A colour, a gradient or a shader.
  package static let paint = Grammar("PAINT") { text in
    if FunctionCall(text)?.name == "shader" { return try ShaderSyntax.paint(text) }
    guard let call = FunctionCall(text), call.name.contains("grad") else {
      return .color(try Grammar<Color>.color.read(text))
    }
    return .gradient(try GradientSyntax.gradient(call))
  }
}

extension Grammar where Value == Paint? {
  /// Nil for `text` and `currentColor`, which stand for the text's own paint.
  package static let paintOrOwn = Grammar("PAINT") { text in
    ["text", "currentcolor"].contains(text.folded) ? nil : try Grammar<Paint>.paint.read(text)
  }
}

extension Grammar where Value == [Shadow] {
  /// `X Y [BLUR] [COLOUR]`, several with commas between them, or `none`.
  package static let shadows = Grammar("'X Y BLUR COLOUR'") { text in
    try text.fieldsBetweenCommas.filter { $0.folded != "none" }.map(shadow)
  }

  private static func shadow(_ text: String) throws -> Shadow {
    let words = text.fieldsBetweenSpaces
    let lengths = words.filter(startsLikeNumber)
    let paints = words.filter { !startsLikeNumber($0) }
    guard (2...3).contains(lengths.count), paints.count <= 1 else {
      let fix = "Write X Y BLUR COLOUR in quotes, such as '0 4 12 #0008'."
      throw Problem.wrong(text, is: "a shadow", fix: fix)
    }
    return Shadow(
      x: try Grammar<Dimension>.signedLength.read(lengths[0]),
      y: try Grammar<Dimension>.signedLength.read(lengths[1]),
      blur: try Grammar<Dimension>.blurRadius.read(lengths.count == 3 ? lengths[2] : "0"),
      paint: try Grammar<Paint?>.paintOrOwn.read(paints.first ?? "#00000099"))
  }

  private static func startsLikeNumber(_ word: String) -> Bool {
    word.first.map("0123456789+-.".contains) ?? false
  }
}
