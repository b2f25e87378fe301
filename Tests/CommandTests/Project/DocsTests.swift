import Commands
import Document
import Platform
import Support
import Testing

@testable import ShellSupport
@testable import TestSupport

private let pages: [String] = {
  let docs = Files.names(in: "\(projectRoot)/docs").filter { $0.hasSuffix(".md") }
  return ["README.md"] + docs.map { "docs/\($0)" }
}()

/// The docs and the help stay true: their commands run, and what is generated is current.
@Suite struct DocsTests {
  /// The lines of a page's `sh` blocks, in order.
  private func commands(on page: String) throws -> [Substring] {
    let text = try readText("\(projectRoot)/\(page)")
    let parts = text.split(separator: "```", omittingEmptySubsequences: false)
    let blocks = parts.filter { $0.hasPrefix("sh\n") }
    return blocks.flatMap { $0.split(separator: "\n").dropFirst() }
  }

  @Test(arguments: pages) func everyCommandRunsWithoutAWarning(page: String) throws {
    // The first is what is running, and the second takes minutes.
    let leftOut: Set<Substring> = ["scripts/test", "scripts/bench"]
    let lines = try commands(on: page).filter { !leftOut.contains($0) }
    let script = """
      set -e; ln -s '\(projectRoot)/docs' '\(projectRoot)/scripts' .
      \(lines.joined(separator: "\n"))
      """
    let ending = try Workspace().run(script)
    #expect(ending.status == 0, "\(ending.errors)")
    #expect(!ending.errors.contains("warning"), "\(ending.errors)")
  }

  @Test(arguments: pages) func everyLinkLeadsSomewhere(page: String) throws {
    let text = try readText("\(projectRoot)/\(page)")
    for link in text.split(separator: "](").dropFirst() {
      let target = link.prefix { $0 != ")" && $0 != "#" }
      if target.hasPrefix("https:") { continue }
      #expect(Files.kind(of: "\(projectRoot)/\(page.folder)/\(target)") != nil, "\(target)")
    }
  }

  @Test func theExamplesInHelpRun() throws {
    let workspace = try Workspace()
    var examples: [Substring] = []
    for command in Command.all {
      let help = try workspace.text("textfx \(command.name) -h")
      let afterHeading = help.split(separator: "Examples:\n")[1]
      let paragraph = afterHeading.split(separator: "\n\n")[0]
      examples += paragraph.split(separator: "\n")
    }
    #expect(examples.count >= Command.all.count)
    #expect(try workspace.run("set -e\n" + examples.joined(separator: "\n")).status == 0)

    let overview = try workspace.text("textfx -h")
    #expect(overview.split(separator: "\n", omittingEmptySubsequences: false).count <= 24)
    #expect(overview.split(separator: "\n").allSatisfy { $0.count <= 80 })
  }

  @Test func optionReferenceIsCurrent() throws {
    let path = "\(projectRoot)/docs/options.md"
    if Machine.variable("TEXTFX_RENEW_DOCS") != nil {
      let bytes = Array(Help.reference.utf8)
      Files.remove(path)
      try bytes.withUnsafeBytes { try Files.write($0, to: path, knownAs: path) }
    }
    #expect(try readText(path) == Help.reference, "Run scripts/renew-docs.")
  }

  @Test func theGalleryShowsEveryPresetInUnder5MB() throws {
    var presets: Set<String> = []
    for kind in PresetKind.allCases where ![.safeAreas, .channels, .components].contains(kind) {
      let prefix = [.captions, .transitions, .shaders].contains(kind) ? "\(kind.rawValue)-" : ""
      presets.formUnion(kind.builtIn.keys.map { prefix + $0 })
    }
    let folder = "\(projectRoot)/docs/images/gallery"
    let files = Files.names(in: folder)
    let shown = files.map { file in String(file.prefix { $0 != "." }) }
    #expect(Set(shown) == presets, "Run scripts/make-pictures.")

    let sizes = files.compactMap { Files.size(of: "\(folder)/\($0)") }
    #expect(sizes.reduce(0, +) < 5_000_000)
  }
}
