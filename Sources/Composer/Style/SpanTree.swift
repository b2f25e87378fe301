import Document

/// The styles of a layer's spans. A picture or a shape has just one.
struct SpanTree {
  private let layerStyle: Style
  private let spans: [RichText.SpanStyle]

  init(layerStyle: Style, spans: [RichText.SpanStyle]) {
    self.layerStyle = layerStyle
    self.spans = spans
  }

  /// A parent comes before its children.
  var indices: Range<Int> { spans.indices }

  /// Those spans that say anything.
  var styledIndices: [Int] {
    indices.filter { spans[$0].parent == nil || !spans[$0].style.isEmpty }
  }

  /// What a span says itself. One without a parent says all that the layer does.
  func own(_ index: Int) -> Style {
    let span = spans[index]
    return span.parent == nil ? layerStyle.overridden(by: span.style) : span.style
  }

  /// What a span says, over what the spans round it do.
  func inherited(_ index: Int) -> Style {
    guard let parent = spans[index].parent else { return own(index) }
    return inherited(parent).overridden(by: spans[index].style)
  }

  /// A span and all the spans inside it.
  func family(of root: Int) -> Set<Int> {
    var family: Set = [root]
    for index in indices.dropFirst(root + 1) {
      if let parent = spans[index].parent, family.contains(parent) { family.insert(index) }
    }
    return family
  }

  /// The styles that an effect of a span applies to. Nil for all.
  func reach(of index: Int) -> Set<Int>? { index == 0 ? nil : family(of: index) }
}
