internal import CICU
import Synchronization

/// Text segmentation by ICU: UAX 29 for graphemes and words, UAX 14 for lines, and dictionaries
/// where no spaces help.
package enum Boundaries: Sendable {
  case grapheme, word, line, sentence
  /// Line breaks that keep a Japanese word with its particles and endings. It needs ICU 71.
  case phrase

  /// What an iterator is opened for.
  private struct Rules: Hashable {
    let kind: Boundaries
    let locale: String
  }

  /// One of ICU's iterators. It serves one thread at a time.
  private struct BreakIterator: @unchecked Sendable {
    let pointer: OpaquePointer?
  }

  /// Opening an iterator loads its rules, so idle ones are kept.
  private static let idle = Mutex<[Rules: [BreakIterator]]>([:])

  package static var libraryVersion: String { String(cString: tfx_icu_version) }

  /// For each offset from 0 to the text's length, whether a boundary lies there.
  package func marks(in text: [UInt16], language: Language?) -> [Bool] {
    var marks = [Bool](repeating: false, count: text.count + 1)
    withIterator(for: language) { tfx_breaks_mark($0, text, Int32(text.count), &marks) }
    return marks
  }

  /// Lends out one of ICU's iterators.
  func withIterator<Result>(for language: Language?, _ body: (OpaquePointer?) -> Result) -> Result {
    let rules = Rules(kind: self, locale: locale(for: language))
    let reused = Self.idle.withLock { $0[rules]?.popLast() }
    let iterator = reused ?? BreakIterator(pointer: tfx_breaks_open(iteratorType, rules.locale))
    defer { Self.idle.withLock { $0[rules, default: []].append(iterator) } }
    return body(iterator.pointer)
  }

  private var iteratorType: Int32 {
    switch self {
    case .grapheme: tfx_UBRK_CHARACTER
    case .word: tfx_UBRK_WORD
    case .sentence: tfx_UBRK_SENTENCE
    case .line, .phrase: tfx_UBRK_LINE
    }
  }

  private func locale(for language: Language?) -> String {
    if self == .phrase { return "ja@lb=strict;lw=phrase" }
    // No sentence ends at one of the language's usual abbreviations.
    if self == .sentence { return "\(language?.subtags[0] ?? "en")@ss=standard" }
    guard self == .line, let language else { return "root" }
    // Strict Japanese rules keep small kana and the long vowel mark off the start of a line.
    return "\(language.subtags[0])@lb=strict"
  }
}
