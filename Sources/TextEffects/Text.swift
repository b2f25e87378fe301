import Authoring
import Support

/// Styled text. Join pieces with `+`. As in SwiftUI, a modifier nearer to the text wins over one further out.
public struct Text: Sendable {
  /// Lines, runs and slices, under the name that SwiftUI gives them.
  public typealias Layout = TextLayout

  private struct Piece: Sendable {
    let string: String
    /// The outermost first.
    var modifiers: [@Sendable (inout TextStyle, inout Look) -> Void] = []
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

  private func modified(_ modifier: @escaping @Sendable (inout TextStyle, inout Look) -> Void)
    -> Text
  {
    var copy = self
    for index in pieces.indices { copy.pieces[index].modifiers.insert(modifier, at: 0) }
    return copy
  }

  /// Uses a font, by its family's name or its file's path.
  public func font(_ nameOrPath: String) -> Text {
    modified { style, _ in style.font.names = [.init(nameOrPath)] }
  }
  /// Uses a weight from 1 to 1000.
  public func fontWeight(_ weight: Double) -> Text {
    modified { style, _ in style.font.weight = weight }
  }
  /// Uses the weight 700.
  public func bold() -> Text { fontWeight(700) }
  /// Uses the italic face.
  public func italic() -> Text { modified { style, _ in style.font.isItalic = true } }
  /// Paints the letters in a colour.
  public func foregroundColor(_ color: Color) -> Text {
    modified { _, look in look.fill = .color(color) }
  }

  /// Tags the text, so that a renderer finds the attribute on its runs.
  public func customAttribute<Attribute: TextAttribute>(_ attribute: Attribute) -> Text {
    modified { style, _ in style.attributes[Attribute.self] = attribute }
  }

  func styled(language: Language?, separatesLetters: Bool, fonts: FontLibrary) -> StyledText {
    let styles = pieces.map { piece in
      var (style, look) = (TextStyle(), Look())
      for modify in piece.modifiers { modify(&style, &look) }
      style.attributes[Look.self] = look
      (style.font.language, style.separatesLetters) = (language, separatesLetters)
      style.features = Defaults.features(for: style.font, in: fonts)
      return style
    }
    return StyledText(
      spans: pieces.enumerated().map { .init($1.string, style: $0) }, styles: styles)
  }
}
