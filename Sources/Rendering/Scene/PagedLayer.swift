import Support

/// Many layers that follow one another. Each is made when its time comes, so neither memory nor the time for a frame
/// grows with their number.
package struct PagedLayer: Layer {
  private let starts: [Int]
  private let make: @Sendable (Int) throws -> TimedLayer?
  private let made = Memo<Int, TimedLayer?>(capacity: 16)

  /// `starts` are the pages' first frames, in order.
  package init(starts: [Int], make: @escaping @Sendable (_ page: Int) throws -> TimedLayer?) {
    (self.starts, self.make) = (starts, make)
  }

  package func draw(in context: GraphicsContext) throws {
    var (begun, unknown) = (0, starts.count)
    while begun < unknown {
      let middle = (begun + unknown) / 2
      if starts[middle] <= context.moment.frame { begun = middle + 1 } else { unknown = middle }
    }
    if begun > 0 { try made.value(for: begun - 1) { try make(begun - 1) }?.draw(in: context) }
  }
}
