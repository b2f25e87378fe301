import Document

/// The styles of a layer's spans. A picture or a shape has just one.
struct SpanTree {
  private let layerStyle: Style
  private let spans: [RichText.SpanStyle]
  /// For each span, those directly inside it.
  private let children: [[Int]]

  init(layerStyle: Style, spans: [RichText.SpanStyle]) {
    self.layerStyle = layerStyle
    self.spans = spans
    var children = [[Int]](repeating: [], count: spans.count)
    for (index, span) in spans.enumerated() {
      if let parent = span.parent { children[parent].append(index) }
    }
    self.children = children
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
  func family(of root: Int) -> [Int] { [root] + children[root].flatMap(family) }

  /// The styles that an effect of a span applies to. Nil for all.
  func reach(of index: Int) -> Set<Int>? { index == 0 ? nil : Set(family(of: index)) }
}
