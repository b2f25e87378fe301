internal import CICU

/// The way that text is read.
package enum Direction: String, Sendable {
  case ltr, rtl

  /// Odd embedding levels run from right to left.
  init(level: UInt8) {
    self = level.isMultiple(of: 2) ? .ltr : .rtl
  }

  /// By the first letter that has a direction.
  package init(of text: [UInt16]) {
    self.init(level: Bidi.levels(of: text, direction: nil).base)
  }

  /// 1 if reading goes towards greater x, else -1.
  package var sign: Double { self == .ltr ? 1 : -1 }

  /// The direction that a line takes from its surroundings, or nil if its first letter is to
  /// decide. Amid right-to-left text, a line may well open with a Latin name.
  package static func imposed(on text: [UInt16], amid surroundings: Direction?) -> Direction? {
    guard surroundings == .rtl else { return nil }
    let words = text.split(separator: CodeUnit.space)
    let hasRightToLeftWord = words.contains { Direction(of: Array($0)) == .rtl }
    return hasRightToLeftWord ? .rtl : nil
  }
}

/// The Unicode bidirectional algorithm (UAX 9), by ICU.
package enum Bidi {
  /// The embedding levels of a paragraph.
  struct Levels {
    /// One for each code unit.
    let units: [UInt8]
    /// The paragraph's own.
    let base: UInt8
  }

  /// Without `direction`, rules P2 and P3 find it.
  static func levels(of text: [UInt16], direction: Direction?) -> Levels {
    let requested: Int32 =
      switch direction {
      case .ltr: 0
      case .rtl: 1
      case nil: -1
      }
    var units = [UInt8](repeating: 0, count: text.count)
    let base = tfx_bidi_levels(text, Int32(text.count), requested, &units)
    return Levels(units: units, base: UInt8(clamping: base))
  }

  /// Rule L2: the logical index of each position from left to right.
  package static func visualOrder(of levels: [UInt8]) -> [Int] {
    var order = [Int32](repeating: 0, count: levels.count)
    tfx_bidi_reorder(levels, Int32(levels.count), &order)
    return order.map(Int.init)
  }
}
