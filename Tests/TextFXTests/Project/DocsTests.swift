import Commands
import Document
import Formats
import Platform
import Support
import Testing

private let pages =
  ["README.md"]
  + Files.names(in: "\(projectRoot)/docs").filter { $0.hasSuffix(".md") }.map { "docs/\($0)" }

@Suite struct DocsTests {
  /// Runs a page's `sh` blocks in order. `scripts/test` is what is running; the benchmark takes minutes.
  @Test(arguments: pages) func everyCommandRunsWithoutAWarning(page: String) throws {
    let blocks = try readText("\(projectRoot)/\(page)").split(
      separator: "```", omittingEmptySubsequences: false
    ).filter { $0.hasPrefix("sh\n") }
    let lines = blocks.flatMap { $0.split(separator: "\n").dropFirst() }.filter {
      $0 != "scripts/test" && $0 != "scripts/bench"
    }
    let ending = try Workspace().run(
      "set -e; ln -s '\(projectRoot)/docs' '\(projectRoot)/scripts' .\n"
        + lines.joined(separator: "\n"))
    #expect(ending.status == 0 && !ending.errors.contains("warning"), "\(ending.errors)")
  }

  @Test(arguments: pages) func everyLinkLeadsSomewhere(page: String) throws {
    let targets = try readText("\(projectRoot)/\(page)").split(separator: "](").dropFirst().map {
      $0.prefix { $0 != ")" && $0 != "#" }
    }
    #expect(
      targets.filter {
        !$0.hasPrefix("https:") && Files.kind(of: "\(projectRoot)/\(page.folder)/\($0)") == nil
      } == [])
  }

  @Test func theExamplesInHelpRun() throws {
    let workspace = try Workspace()
    let examples = try Command.all.flatMap { command in
      try workspace.text("textfx \(command.name) -h").split(separator: "Examples:\n")[1].split(
        separator: "\n\n")[0]
        .split(separator: "\n")
    }
    #expect(
      try examples.count >= Command.all.count
        && workspace.run("set -e\n" + examples.joined(separator: "\n")).status == 0)
    #expect(
      try workspace.text("textfx -h").split(separator: "\n", omittingEmptySubsequences: false).count
        <= 24)
  }

  @Test func optionReferenceIsCurrent() throws {
    let path = "\(projectRoot)/docs/options.md"
    if Machine.variable("TEXTFX_RENEW_DOCS") != nil {
      Files.remove(path)
      try Array(Help.reference.utf8).withUnsafeBytes {
        try Files.write($0, to: path, knownAs: path)
      }
    }
    #expect(try readText(path) == Help.reference, "Run scripts/renew-docs.")
  }

  @Test func theGalleryShowsEveryPresetInUnder5MB() throws {
    let folder = "\(projectRoot)/docs/images/gallery"
    let files = Files.names(in: folder)
    #expect(
      Set(files.map { String($0.prefix { $0 != "." }) })
        == Set(
          PresetKind.allCases.filter { $0 != .safeAreas }.flatMap { kind in
            kind.builtIn.keys.map { kind == .captions ? "captions-\($0)" : $0 }
          }),
      "Run scripts/make-pictures.")
    #expect(files.compactMap { Files.size(of: "\(folder)/\($0)") }.reduce(0, +) < 5_000_000)
  }
}
