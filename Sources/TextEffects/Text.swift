import Document
import Raster
import Typesetting
import Values

/// Styled text. Join pieces with `+`. As in SwiftUI, a modifier nearer to the text wins over one
/// further out.
public struct Text: Sendable {
  /// Lines, runs and slices, under the name that SwiftUI gives them.
  public typealias Layout = TextLayout

  private typealias Modifier = @Sendable (inout RichText.SpanStyle) -> Void

  /// A stretch of the text with all that was said about it.
  private struct Piece: Sendable {
    let string: String
    /// The outermost first.
    var modifiers: [Modifier] = []
  }

  private var pieces: [Piece]

  /// Text that is drawn literally.
  public init(_ string: String) { pieces = [Piece(string: string)] }

  /// One text after the other.
  public static func + (left: Text, right: Text) -> Text {
    var sum = left
    sum.pieces += right.pieces
    return sum
  }

  /// Uses a font, by its family's name or its file's path.
  public func font(_ nameOrPath: String) -> Text {
    modified { $0.style.font = [Located(nameOrPath)] }
  }

  /// Uses a weight from 1 to 1000.
  public func fontWeight(_ weight: Double) -> Text {
    modified { $0.style.weight = Located(.exactly(weight)) }
  }

  /// Uses the weight 700.
  public func bold() -> Text { fontWeight(700) }

  /// Uses the italic face.
  public func italic() -> Text { modified { $0.style.italic = Located(true) } }

  /// Paints the letters in a colour.
  public func foregroundColor(_ color: Color) -> Text {
    modified { $0.style.color = Located(.color(color)) }
  }

  /// Tags the text, so that a renderer finds the attribute on its runs.
  public func customAttribute<Attribute: TextAttribute>(_ attribute: Attribute) -> Text {
    modified { $0.attributes[Attribute.self] = attribute }
  }

  private func modified(by modifier: @escaping Modifier) -> Text {
    var copy = self
    for index in pieces.indices { copy.pieces[index].modifiers.insert(modifier, at: 0) }
    return copy
  }

  /// Each piece is a span with a style of its own.
  var richText: RichText {
    let spans = pieces.indices.map { StyledText.Span(pieces[$0].string, style: $0) }
    let styles = pieces.map { piece in
      var style = RichText.SpanStyle()
      for modify in piece.modifiers { modify(&style) }
      return style
    }
    return RichText(spans: spans, styles: styles)
  }
}
