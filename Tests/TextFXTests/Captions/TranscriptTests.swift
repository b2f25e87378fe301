import Composer
import Document
import Formats
import Support
import Testing

@Suite struct TranscriptTests {
  func cues(_ text: String, named name: String = "c") throws -> [Cue] {
    try TranscriptReader.read(bytes: Array(text.utf8), name: name, warnings: Warnings()).cues
  }
  func outline(_ text: String) throws -> [String] {
    try cues(text).map { "\($0.start.text())-\($0.end.text()) \($0.text)" }
  }
  func words(_ text: String) throws -> String {
    try cues(text).flatMap { cue in
      cue.words(language: nil).map {
        "\(cue.text(of: $0))@\($0.start.text())\($0.isEstimated ? "?" : "")"
      }
    }.joined(separator: " ")
  }

  static let clean =
    "1\n00:00:01,000 --> 00:00:02,500\nTom & <i>Zoë</i>\n\n2\n00:01:00,000 --> 00:01:01,000\n1 < 2\n42\n"

  @Test(arguments: [
    clean, "\u{FEFF}\n\n" + clean.replacing("\n", with: "\r\n"), clean.replacing("\n", with: "\r"),
    String(clean.dropLast()), clean.replacing(",", with: "."),
    clean.replacing("\n\n", with: "\n"),
    "00:00:01,0 --> 00:00:02,5 X1:4\n{\\an8}<font color=\"red\">Tom &amp; Zo&euml;</font>\n\n0:01:00-->0:01:01\n1 &lt; 2\\N&#52;&#x32;",
    "00:01:00,000 --> 00:01:01,000\n1 < 2\n42\n\n00:00:01,000 --> 00:00:02,500\nTom & Zoë\n",
    "WEBVTT - a title\n\nNOTE 10:00 is late\n\nSTYLE\n::cue { color: red }\n\nintro\n00:01.000 --> 00:02.500 align:start\n<v Ann>Tom & <c.a>Zoë</c></v>\n\nNOTE x\n\nlast\n01:00.000 --> 01:01.000\n1 &lt; 2<br><ruby>42<rt>x</rt></ruby>\n",
  ]) func everyFormGivesTheCleanCues(text: String) throws {
    #expect(try outline(text) == ["1-2.5 Tom & Zoë", "60-61 1 < 2\n42"])
  }

  @Test(arguments: [
    ("00:00:0x,000 --> 00:00:05,000", "c:6:1: '00:00:0x,000' is not a timestamp"),
    ("00:00:04,000 --> 00:61:05,000", "c:6:18: '00:61:05,000' is not"),
    ("00:00:04,000 -> 00:00:05,000", "c:6:1: this timing has no -->"),
    ("00:00:04,000 --> 00:00:03,000", "c:6:18: this cue ends before"),
    ("soon --> later", "c:6:1: 'soon' is not"),
  ]) func aBadTimestampIsNamedWithItsLine(timing: String, message: String) {
    #expect(
      problem { try cues("1\n00:00:01,000 --> 00:00:02,000\na\n\n2\n\(timing)\nb\n") }.contains(
        message))
  }

  @Test func overlappingCuesGiveWayOrShareAPage() throws {
    #expect(
      try outline("0:01 --> 0:05\na\n\n0:03 --> 0:06\nb\n\n0:03.1 --> 0:07\nc\n") == [
        "1-3 a", "3-7 b\nc",
      ])
  }

  @Test(arguments: [
    "WEBVTT\n\n00:01.000 --> 00:03.000\nHi, <00:01.500>big<00:02.000><c> world.</c>",
    #"{"segments": [{"start": 1, "end": 3, "text": " Hi, big world.", "tokens": [5, 6], "no_speech_prob": NaN, "words": [{"word": " Hi,", "start": 1, "end": 1.4}, {"word": " big", "start": 1.5, "end": 2}, {"word": " world.", "start": 2, "end": 3}]}]}"#,
    #"{"words": [{"word": "Hi", "start": 1, "end": 1.4}, {"word": "big", "start": 1.5, "end": 2}, {"word": "world", "start": 2, "end": 3}], "segments": [{"start": 1, "end": 3, "text": "Hi, big world."}]}"#,
    #"{"transcription": [{"offsets": {"from": 1000, "to": 3000}, "text": " Hi, big world.", "tokens": [{"text": "[_BEG_]", "offsets": {"from": 0, "to": 0}}, {"text": " Hi", "offsets": {"from": 1000, "to": 1200}}, {"text": ",", "offsets": {"from": 1200, "to": 1300}}, {"text": " big", "offsets": {"from": 1500, "to": 2000}}, {"text": " wor", "offsets": {"from": 2000, "to": 2500}}, {"text": "ld.", "offsets": {"from": 2500, "to": 3000}}]}]}"#,
    #"{"transcription": [{"offsets": {"from": 1000, "to": 1400}, "text": " Hi"}, {"offsets": {"from": 1400, "to": 1500}, "text": ","}, {"offsets": {"from": 1500, "to": 2000}, "text": " big"}, {"offsets": {"from": 2000, "to": 3000}, "text": " world."}]}"#,
  ]) func wordTimesAreReadFromEveryFormat(text: String) throws {
    #expect(try words(text) == "Hi,@1 big@1.5 world.@2")
  }

  @Test func missingTimesAreEstimatedByLength() throws {
    // A word weighs its length with its space, plus 2.
    #expect(try words("0:00 --> 0:12\na bcdefghijklmnopq") == "a@0? bcdefghijklmnopq@2.087?")
    #expect(
      try words(
        #"{"segments": [{"start": 0, "end": 3, "text": "in 2014 we", "words": [{"word": "in", "start": 0, "end": 1}, {"word": "2014"}, {"word": "we", "start": 2, "end": 3}]}]}"#
      ) == "in@0 2014@1? we@2")
  }

  @Test func rollingCaptionsShowEachLineOnce() throws {
    let rolling =
      "WEBVTT\n\n00:00.000 --> 00:01.990\n \none<00:01.000><c> two</c>\n\n00:01.990 --> 00:02.000\none two\n \n\n00:02.000 --> 00:04.000\none two\nthree<00:03.000><c> four</c>\n"
    #expect(try words(rolling) == "one@0 two@1 three@2 four@3")
  }

  @Test(arguments: [
    ("今日は天気がいいです。", "今日は|天気が"), ("วันนี้อากาศดีมาก", "|อากาศ|"),
    ("- Quoi ? « Non » !", "- Quoi ?|« Non » !"),
    ("well-known U.S. 🎉", "well-known|U.S. 🎉"),
  ])
  func wordsAreFoundWithAndWithoutSpaces(text: String, part: String) throws {
    let cue = try cues("0:00 --> 0:01\n\(text)")[0]
    #expect(cue.words(language: nil).map(cue.text).joined(separator: "|").contains(part))
  }

  @Test func whatWouldSilentlyGoWrongDoesNot() throws {
    #expect(try outline("0:01 --> 0:02\n<I>Use</I> <SAVE20><x>") == ["1-2 Use <SAVE20>"])
    #expect(
      problem {
        try cues("1\n00:00:00,000 --> 00:00:01,000\na\n2\n00:00:01,000 -> 00:00:02,000\nb")
      }.contains("c:5:1"))
    let warnings = Warnings()
    _ = try TranscriptReader.read(
      bytes: Array("0:00 --> 0:04\na\n\n0:00.6 --> 0:01\nb".utf8), name: "c", warnings: warnings)
    #expect(warnings.all.map(\.summary).joined().contains("c:1: this cue loses most"))
  }
}
