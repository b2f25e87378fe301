import CICU
import Platform
import Support
import Testing
import Typesetting

/// Unicode's own test files, through our layout code and through ICU alone. docs/scripts.md gives the counts.
@Suite struct ConformanceTests {
  func rows(of file: String) throws -> [Substring] {
    try Files.read("/usr/share/unicode/\(file)").split(separator: 10)
      .map { String(decoding: $0.prefix { $0 != UInt8(ascii: "#") }, as: UTF8.self)[...] }.filter {
        $0.utf8.count > 2
      }
  }

  func string(_ codes: some Sequence<Substring>) -> String {
    String(
      String.UnicodeScalarView(
        codes.compactMap { UInt32($0, radix: 16).flatMap(Unicode.Scalar.init) }))
  }

  func styled(_ text: String) -> StyledText {
    StyledText(spans: [.init(text)], styles: [TextStyle()])
  }

  @Test(arguments: [
    ("auxiliary/LineBreakTest.txt", Boundaries.line),
    ("auxiliary/GraphemeBreakTest.txt", .grapheme),
  ])
  func boundaries(file: String, kind: Boundaries) throws {
    let iterator = tfx_breaks_open(kind == .line ? UBRK_LINE : UBRK_CHARACTER, "root")
    var (ours, theirs, cases) = (0, 0, 0)
    for row in try rows(of: file) {
      var (text, expected): (String, [Int]) = ("", [])
      for word in row.split(whereSeparator: \.isWhitespace) {
        if word == "÷", !text.isEmpty { expected.append(text.utf16.count) }
        text += string([word])
      }
      let units = Array(text.utf16)
      var marks = [Bool](repeating: false, count: units.count + 1)
      tfx_breaks_mark(iterator, units, Int32(units.count), &marks)
      if marks.indices.dropFirst().filter({ marks[$0] }) != expected { theirs += 1 }
      if breaks(in: units, kind: kind) != expected { ours += 1 }
      cases += 1
    }
    print("\(file): \(cases) cases, \(ours) differ; with ICU alone \(theirs)")
    #expect(cases > 600 && ours <= theirs)
    #expect(ours == (kind == .line ? 22 : 0))
  }

  /// The paragraphs' boundaries as offsets in the whole text. A paragraph's end lies after its line break character.
  func breaks(in units: [UInt16], kind: Boundaries) -> [Int] {
    var (found, start): ([Int], Int) = ([], 0)
    for paragraph in Paragraph.split(
      styled(String(decoding: units, as: UTF16.self)), direction: nil)
    {
      let (marks, end) = (
        kind == .line ? paragraph.lineBreaks : paragraph.graphemeBreaks,
        start + paragraph.text.count
      )
      found += marks.indices.dropFirst().filter {
        marks[$0] && (kind == .grapheme || start + $0 < end)
      }.map {
        start + $0
      }
      start = min(end + (units[end...].starts(with: [13, 10]) ? 2 : 1), units.count)
      found.append(start)
    }
    return found.uniqued()
  }

  /// Four slices of the file, so that they run side by side.
  @Test(arguments: 0..<4) func bidi(part: Int) throws {
    var (ours, theirs, cases) = (0, 0, 0)
    let all = try Files.read("/usr/share/unicode/BidiCharacterTest.txt").split(separator: 10).filter
    {
      $0.first != UInt8(ascii: "#")
    }
    for row in all[all.count * part / 4..<all.count * (part + 1) / 4] {
      let fields = row.split(separator: UInt8(ascii: ";")).map {
        $0.split(separator: 32).map { Substring(decoding: $0, as: UTF8.self) }
      }
      let (text, direction) = (string(fields[0]), Int(fields[1][0])!)
      let expected = (level: Int(fields[2][0])!, order: fields[4].map { Int($0)! })
      // Characters that rule X9 removes have no place in the expected order.
      func matches(level: Int, order: [Int]) -> Bool {
        level == expected.level && order.filter { fields[3][$0] != "x" } == expected.order
      }

      let paragraph = Paragraph.split(
        styled(text), direction: direction == 2 ? nil : direction == 0 ? .ltr : .rtl)[0]
      if !matches(level: Int(paragraph.baseLevel), order: Bidi.visualOrder(of: paragraph.levels)) {
        ours += 1
      }
      let units = Array(text.utf16)
      var (levels, order) = (
        [UInt8](repeating: 0, count: units.count), [Int32](repeating: 0, count: units.count)
      )
      let level = tfx_bidi_levels(
        units, Int32(units.count), direction == 2 ? -1 : Int32(direction), &levels)
      tfx_bidi_reorder(levels, Int32(units.count), &order)
      if !matches(level: Int(level), order: order.map(Int.init)) { theirs += 1 }
      cases += 1
    }
    print(
      "BidiCharacterTest, part \(part + 1) of 4: \(cases) cases, \(ours) differ; with ICU alone \(theirs)"
    )
    #expect(cases > 20_000 && ours <= theirs && ours <= 30)
  }

  @Test func everyEmojiIsOneColourSlice() throws {
    let emoji = try rows(of: "emoji/emoji-test.txt").filter { $0.contains("; fully-qualified") }
      .map { string($0.prefix { $0 != ";" }.split(separator: " ")) }
    let warnings = Warnings()
    let typesetter = try Typesetter(
      styled(emoji.joined(separator: "\n")), library: TestFonts.library.get(), warnings: warnings)
    let data = try TextFitter().layout(typesetter, size: 20, overflow: .error).data
    let wrong = zip(emoji, data.lines).filter { _, line in
      let artworks = data.glyphs[data.slices[line.slices.lowerBound].glyphs].compactMap(\.artwork)
      return line.slices.count != 1 || artworks.count != 1 || !artworks[0].hasOwnColors
    }
    print("emoji-test: \(emoji.count) cases, \(wrong.count) differ")
    #expect(emoji.count >= 3655 && wrong.map(\.0) == [] && warnings.all.isEmpty)
  }
}
