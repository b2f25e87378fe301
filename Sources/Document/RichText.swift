import Rendering
import Support
import Typesetting

/// Text in spans, with what was said about each span.
///
/// The spans' styles form a tree. Its root is style 0, which takes the layer's style and stands
/// for the text as a whole.
package struct RichText: Sendable {
  /// What is said about some of the text.
  package struct SpanStyle: Sendable {
    package var parent: Int?
    package var style = Style()
    /// The number of the word that this is, for text whose words are known beforehand.
    package var word: Int?
    /// A library user's own tags.
    package var attributes = AttributeSet()

    package init(parent: Int? = nil) { self.parent = parent }
  }

  /// Stands for the number in a counter's text. It is a noncharacter, which no text may hold.
  package static let countMark = String(decoding: [0xFDD0], as: UTF16.self)

  package var spans: [StyledText.Span]
  /// A parent comes before its children.
  package var styles: [SpanStyle]
  /// What to blame for a fault of the text.
  package var place: Place?
  /// Turns optional ligatures off, as an effect that goes letter by letter does.
  package var separatesLetters = false
  /// A counter's text may lack its number, as the plural form "no orders" does.
  package var mayOmitCount = false
  /// A library user's own renderer, which draws the text in the place of effects.
  package var drawing: CustomDrawing?

  package init(
    spans: [StyledText.Span], styles: [SpanStyle] = [SpanStyle()], at place: Place? = nil
  ) {
    self.spans = spans
    self.styles = styles
    self.place = place
  }

  package var string: String { spans.map(\.text).joined() }

  package var isBlank: Bool { string.isBlank }
}

extension String {
  /// Nothing of it would be drawn.
  package var isBlank: Bool {
    unicodeScalars.allSatisfy {
      $0.properties.isWhitespace || $0.properties.isDefaultIgnorableCodePoint
    }
  }
}

/// Renderers written in Swift, as they change over a layer's time.
package struct CustomDrawing: Sendable {
  /// The renderer for a time, given the time of the last frame.
  package typealias Renderers = @Sendable (_ time: Double, _ last: Double) -> any TextRenderer

  package let renderer: Renderers
  /// The seconds that the text takes to leave. It is at rest just before.
  package let exitLength: Double

  package init(exitLength: Double, renderer: @escaping Renderers) {
    self.exitLength = exitLength
    self.renderer = renderer
  }
}
