import Support
import Testing

@testable import ShellSupport
@testable import TestSupport

/// The preview in real Chromium, its server's refusals, and what helps a coding agent.
@Suite(.serialized) struct PreviewTests {
  @Test(arguments: ["page", "server"]) func thePreviewWorks(part: String) throws {
    let script = "\(projectRoot)/Tests/Players/preview.py"
    #expect(try Workspace().text("\(Workspace.python) \(script) \(part)") == "ok")
  }

  @Test func thePageOfADiffSlidesAndFilters() throws {
    #expect(
      try Workspace().text("\(Workspace.python) \(projectRoot)/Tests/Players/diff_page.py") == "ok")
  }

  @Test func noOtherCommandLoadsTheServer() throws {
    #expect(try !Workspace().text("ldd \"$(command -v textfx)\"").contains("civetweb"))
  }

  @Test func theGuideIsThePageOfTheDocs() throws {
    let guide = try Workspace().text("textfx guide")
    #expect(try guide == readText("\(projectRoot)/docs/guide.md").trimmed)
    #expect(guide.hasPrefix("---\nname: textfx\ndescription: "))
  }

  @Test(arguments: [
    ["layers: [{text: 'a', fontSize: 3}]", "Did you mean 'font-size'?"],
    ["layers: [{layers: [], 'flex-direction': 'row'}]", "Did you mean 'layout'?"],
    ["layers: [{children: []}]", "Did you mean 'layers'?"],
    ["layers: [{type: 'text'}]", "says what a layer is"],
    ["layers: [{text: 'a', top: 3}]", #"Place it with "box""#],
    ["layers: [{text: 'a', strikethrough: true}]", "Did you mean 'strike'?"],
    ["layers: [{text: 'a', effect: 'fade-up'}]", "Did you mean 'rise'?"],
    ["layers: [{text: 'a', plate: 'none'}]", "Write transparent"],
    ["layers: [{text: 'a', 'plate-padding': [1, 2]}]", "'plate-padding' takes no list"],
    ["durationInFrames: 90", "in seconds"],
    ["width: 1080", #"A scene has a "size""#],
  ])
  func aSpellingFromElsewhereGetsOurKey(row: [String]) throws {
    let workspace = try Workspace()
    try workspace.write("s.json", "{version: 2, \(row[0])}")
    #expect(try workspace.run("textfx render --scene s.json").errors.contains(row[1]))
  }
}
