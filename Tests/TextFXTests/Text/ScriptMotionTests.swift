import Raster
import Support
import Testing

@Suite struct ScriptMotionTests {
  @Test(arguments: ["سلمكم", "किताब"]) func joinedLettersMoveAsOne(text: String) throws {
    // A quarter of the way through, the wave puts the first slice exactly 10 px down.
    let flags = "--font-size 50 --effect wave --param amplitude=10"
    let (rest, moved) = (
      try Rendered(text, flags).image(), try Rendered(text, flags).image(at: 0.5)
    )
    #expect(moved.bytes.dropFirst(400 * 4 * 10) == rest.bytes.dropLast(400 * 4 * 10))
    #expect(try Rendered(text, "\(flags) --split-joins").image(at: 0.5) != moved)
  }

  @Test(arguments: ["שלום עולם", "سلمكم"]) func typingRunsInReadingOrder(text: String) throws {
    let clip = try Rendered(text, "--font-size 50 --effect typewriter")
    let (begun, whole) = (try clip.image(at: 0.13).ink().bounds, try clip.image().ink().bounds)
    #expect(begun.maxX == whole.maxX && begun.width < whole.width * 2 / 3)
  }

  @Test func effectsFromTheStartMirror() throws {
    func offset(_ text: String) throws -> Double {
      let clip = try Rendered(text, "--font-size 30 --effect slide")
      return try clip.image(at: 0.15).ink().center.x - clip.image().ink().center.x
    }
    #expect(try offset("word") < -5 && offset("שלום") > 5)
  }

  @Test(arguments: [
    ("ฉันรักภาษาไทย", ["ฉัน", "รัก", "ภาษา", "ไทย"]), ("本日限定、半額", ["本日", "限定、", "半額"]),
    ("Don't e-mail (50%)!", ["Don't ", "e-mail ", "(50%)!"]),
  ])
  func wordsNeedNoSpaces(text: String, words: [String]) throws {
    #expect(
      try Rendered(text).slices.chunked { $0.word == $1.word }.map { $0.map(\.text).joined() }
        == words)
  }

  @Test func letterSpacingKeepsJoins() throws {
    func width(_ text: String, _ spacing: Int) throws -> Double {
      try Rendered(text, "--font-size 30 --letter-spacing \(spacing)").data.width
    }
    expect(try width("سلمكم", 9), near: try width("سلمكم", 0), within: 1e-9)
    expect(try width("किताब", 9), near: try width("किताब", 0), within: 1e-9)
    expect(try width("ab שלום c", 9), near: try width("ab שלום c", 0) + 8 * 9, within: 1e-9)
  }
}
