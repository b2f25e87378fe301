import Typesetting

/// Where the values of placeholders stand in a text. It is an attribute of the text's first style.
package struct FilledValues: TextAttribute {
  /// In bytes of UTF-8, in the order of the text.
  package let ranges: [Range<Int>]

  package init(ranges: [Range<Int>]) { self.ranges = ranges }
}
