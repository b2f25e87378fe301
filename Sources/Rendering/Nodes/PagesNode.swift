import Support

/// Many nodes that follow one another. Each is made when its time comes, so neither memory nor the
/// time for a frame grows with their number.
package struct PagesNode: Node {
  private let starts: [Int]
  private let makePage: @Sendable (Int) throws -> GroupNode?
  private let madePages = Memo<Int, GroupNode?>(capacity: 16)

  /// `starts` are the pages' first frames, in order. A page's own frames are on the same clock.
  package init(starts: [Int], make: @escaping @Sendable (_ page: Int) throws -> GroupNode?) {
    self.starts = starts
    makePage = make
  }

  package func draw(in context: GraphicsContext) throws {
    guard let number = latestPage(at: context.moment) else { return }
    try page(number)?.draw(in: context)
  }

  package func isAlike(at first: Moment, and second: Moment) throws -> Bool {
    let number = latestPage(at: first)
    guard number == latestPage(at: second) else { return false }
    guard let number, let page = try page(number) else { return true }
    return try page.isAlike(at: first, and: second)
  }

  private func page(_ number: Int) throws -> GroupNode? {
    try madePages.value(for: number) { try makePage(number) }
  }

  /// The number of the last page that has begun.
  private func latestPage(at moment: Moment) -> Int? {
    let begun = starts.partitionPoint { $0 > moment.frame }
    return begun > 0 ? begun - 1 : nil
  }
}
