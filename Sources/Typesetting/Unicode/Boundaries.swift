internal import CICU
import Support
import Synchronization

/// Text segmentation by ICU: UAX 29 for graphemes and words, UAX 14 for lines, and dictionaries where no spaces help.
package enum Boundaries: Sendable {
  case grapheme, word, line

  private struct Key: Hashable {
    let kind: Boundaries
    let locale: String
  }

  /// Opening an iterator loads its rules, so idle ones are kept, by their addresses.
  private static let idle = Mutex<[Key: [UInt]]>([:])

  /// For each offset from 0 to the text's length, whether a boundary lies there.
  package func marks(in text: [UInt16], language: Language?) -> [Bool] {
    // Strict Japanese rules keep small kana and the long vowel mark off the start of a line.
    let locale = self == .line ? language.map { "\($0.subtags[0])@lb=strict" } ?? "root" : "root"
    let key = Key(kind: self, locale: locale)
    let type = self == .grapheme ? UBRK_CHARACTER : self == .word ? UBRK_WORD : UBRK_LINE
    let iterator =
      Self.idle.withLock { $0[key]?.popLast() }.flatMap(OpaquePointer.init)
      ?? tfx_breaks_open(type, locale)
    defer { Self.idle.withLock { $0[key, default: []].append(UInt(bitPattern: iterator)) } }
    var marks = [Bool](repeating: false, count: text.count + 1)
    tfx_breaks_mark(iterator, text, Int32(text.count), &marks)
    return marks
  }

  package static var libraryVersion: String { String(cString: tfx_icu_version) }
}
