import Support
import Testing

@Suite struct DamagedFileTests {
  func expectRefusal(of name: String, by flags: String, madeBy script: String) throws {
    let workspace = try Workspace()
    let size = try #require(Int(workspace.text("\(script); stat -c %s whole.*")))
    for length in [0, 11, size / 10, size / 2, size * 9 / 10] {
      let ending = try workspace.run(
        "head -c \(length) whole.* > \(name); textfx render Hi \(flags) \(name) -o a.png")
      #expect(
        ending.status == 2 && ending.errors.contains(name),
        "\(length) of \(size) bytes: \(ending.errors)")
    }
  }

  @Test(arguments: [TestFonts.inter, TestFonts.variableInter, TestFonts.cjk, TestFonts.emoji])
  func aFontThatIsCutShortIsAnError(path: String) throws {
    try expectRefusal(
      of: "cut.\(path.fileExtension)", by: "--font", madeBy: "cp \(path) whole.font")
  }

  @Test(arguments: ["png", "jpg", "webp"]) func aPictureThatIsCutShortIsAnError(kind: String) throws
  {
    try expectRefusal(
      of: "cut.\(kind)", by: "--background",
      madeBy: "ffmpeg -v error -f lavfi -i testsrc2=320x240 -frames:v 1 whole.\(kind)")
  }

  @Test func aMatroskaFileThatIsCutShortIsAnError() throws {
    let ending = try Workspace().run(
      "ffmpeg -v error -f lavfi -i testsrc2=160x90:d=4 v.mkv; truncate -s $(($(stat -c %s v.mkv) / 2)) v.mkv; textfx render Hi --over v.mkv -o a.mp4"
    )
    #expect(ending.status == 2 && ending.errors.contains("cut short"), "\(ending.errors)")
  }
}
