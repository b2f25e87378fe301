import Document
import Formats
import Testing

/// The rules of docs/architecture.md that the compiler does not hold.
@Suite struct ArchitectureTests {
  private func files(matching pattern: String, in targets: String) throws -> [String] {
    let script =
      "cd '\(projectRoot)/Sources'; grep -rlE --include='*.swift' '\(pattern)' \(targets)"
    return try Workspace().text("\(script) || test $? = 1").split(separator: "\n").map(String.init)
  }

  @Test func onlyPlatformImportsTheOperatingSystem() throws {
    let importers = try files(matching: "import (Glibc|Foundation|CSystem)", in: "*")
    #expect(!importers.isEmpty)
    #expect(
      importers.filter { !$0.hasPrefix("Platform/") && !$0.hasPrefix("TextEffectsUI/") } == [])
  }

  @Test func onlyTheFrontEndNamesFlags() throws {
    let flag = "(^|[^-])--[a-z]"
    let engine =
      "Support Platform Motion Raster Typesetting Rendering Effects Media Values Composer"
    #expect(try files(matching: flag, in: engine) == [])
    #expect(try files(matching: flag, in: "Formats").contains("Formats/Options/FlagWording.swift"))
  }

  @Test func noTwoFlagsOrKeysOfOnePlaceShareAName() {
    for options in [Option.flags, LayerKeys.options, ClipKeys.options] {
      #expect(Set(options.map(\.name)).count == options.count)
    }
  }
}
