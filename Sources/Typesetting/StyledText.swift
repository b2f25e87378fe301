import Raster
import Support

/// A typed tag on a range of text, which a renderer looks up on a run. It never changes how the text is shaped.
public protocol TextAttribute: Sendable {}

/// At most one attribute of each type.
package struct AttributeSet: Sendable {
  private var attributes: [ObjectIdentifier: any TextAttribute] = [:]

  package init() {}

  package subscript<Attribute: TextAttribute>(type: Attribute.Type) -> Attribute? {
    get { attributes[ObjectIdentifier(type)] as? Attribute }
    set { attributes[ObjectIdentifier(type)] = newValue }
  }
}

package struct TextStyle: Sendable {
  package var font = FontRequest()
  /// In ems of the whole text's font size.
  package var size = Length(ems: 1)
  /// In ems of this style's size.
  package var letterSpacing = Length.zero
  /// OpenType features. Later ones win.
  package var features: [FontFeature] = []
  /// Turns optional ligatures off, so that each letter can move alone.
  package var separatesLetters = false
  /// The number of the word that this style is, for text whose words are known beforehand.
  package var word: Int?
  package var attributes = AttributeSet()

  package init() {}
}

package struct FontFeature: Hashable, Sendable {
  package let tag: FontTag
  package let value: UInt32

  package init(_ tag: FontTag, value: UInt32) {
    self.tag = tag
    self.value = value
  }
}

/// Text in spans, each with one of the styles.
package struct StyledText: Sendable {
  package struct Span: Hashable, Sendable {
    package var text: String
    package var style: Int

    package init(_ text: String, style: Int = 0) {
      self.text = text
      self.style = style
    }
  }

  package var spans: [Span]
  /// The first is the style of the text as a whole, which gives empty lines their height.
  package var styles: [TextStyle]

  package init(spans: [Span], styles: [TextStyle]) {
    self.spans = spans
    self.styles = styles
  }

  package var string: String { spans.map(\.text).joined() }
}

package enum Direction: String, Sendable {
  case ltr, rtl

  init(level: UInt8) { self = level & 1 == 0 ? .ltr : .rtl }

  /// By the first letter that has a direction.
  package init(of text: [UInt16]) { self.init(level: Bidi.levels(of: text, direction: nil).base) }

  /// 1 if reading goes towards greater x, else -1.
  package var sign: Double { self == .ltr ? 1 : -1 }
}

package enum MissingGlyphPolicy: String, CaseIterable, Sendable {
  case error, box, skip
}
