import Raster

/// A layer that goes through its shaders, one after another, and then through its blur.
package struct FilteredNode: Node {
  /// What a layer's `shader` and `blur` say.
  package struct Filters: Sendable {
    package var shaders: [Shader] = []
    package var blur = 0.0
    /// On the canvas.
    package var box = Rect.null
    package var em = 1.0
    /// -1 for right to left.
    package var direction = 1.0

    package init() {}
  }

  private let content: any Node
  private let filters: Filters

  package init(_ content: any Node, through filters: Filters) {
    self.content = content
    self.filters = filters
  }

  package func draw(in context: GraphicsContext) throws {
    guard filters.blur > 0 else { return try draw(through: filters.shaders[...], in: context) }
    try context.draw(blurredBy: filters.blur) { try draw(through: filters.shaders[...], in: $0) }
  }

  private func draw(through shaders: ArraySlice<Shader>, in context: GraphicsContext) throws {
    guard let last = shaders.last else { return try content.draw(in: context) }
    var setting = context.recorder.setting(for: last, em: filters.em)
    setting.direction = filters.direction
    try context.draw(through: last, over: filters.box, in: setting) {
      try draw(through: shaders.dropLast(), in: $0)
    }
  }

  package func isAlike(at first: Moment, and second: Moment) throws -> Bool {
    try !filters.shaders.contains(where: \.moves) && content.isAlike(at: first, and: second)
  }
}
