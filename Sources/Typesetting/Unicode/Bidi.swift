internal import CICU

/// The Unicode bidirectional algorithm (UAX 9), by ICU.
package enum Bidi {
  /// The embedding level of each code unit, and the paragraph's own. Without `direction`, rules P2 and P3 find it.
  static func levels(of text: [UInt16], direction: Direction?) -> (levels: [UInt8], base: UInt8) {
    var levels = [UInt8](repeating: 0, count: text.count)
    let base = tfx_bidi_levels(
      text, Int32(text.count), direction.map { $0 == .ltr ? 0 : 1 } ?? -1, &levels)
    return (levels, UInt8(clamping: base))
  }

  /// Rule L2: the logical index of each position from left to right.
  package static func visualOrder(of levels: [UInt8]) -> [Int] {
    var order = [Int32](repeating: 0, count: levels.count)
    tfx_bidi_reorder(levels, Int32(levels.count), &order)
    return order.map(Int.init)
  }
}

extension Direction {
  /// Amid right-to-left text, a line may well open with a Latin name. Nil where its first letter is to decide.
  package static func imposed(on text: [UInt16], amid surroundings: Direction?) -> Direction? {
    surroundings == .rtl && text.split(separator: 32).contains { Direction(of: Array($0)) == .rtl }
      ? .rtl : nil
  }
}
