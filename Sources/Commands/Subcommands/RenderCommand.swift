import Authoring
import Rendering
import Support

extension Command {
  static let render = Command(
    name: "render", argument: "[TEXT]", summary: "Renders one clip.",
    options: Option.rendering,
    examples: [
      "textfx render --effect wave",
      "textfx render 'Launch day' --effect appear --weight bold -o launch.mp4",
      "textfx render 'Save [50%]{color=gold effect=float}' --markup --size 600x200 -o banner.gif",
      "textfx render --scene title-card --set title='Spring' --size square -o spring.mp4",
    ], run: runRender)
}

private let sampleText = "Hello, textfx"

private func runRender(_ invocation: Invocation, warnings: Warnings) throws {
  var flags = try invocation.settingsWithText()
  if !flags.hasText, flags[.output] == nil, flags[.scene] == nil {
    flags.add(Setting(sampleText, at: nil), for: .text)
    if try !flags.isOn(.quiet) {
      Console.report(
        Problem("no text is given, so the sample \(sampleText.quoted) is rendered"), as: .note)
    }
  }
  let store = Store()
  let filled = try FilledScene(flags: flags, store: store, warnings: warnings)
  let request = try RenderRequest(filled, store: store, warnings: warnings)
  guard try flags.isOn(.printScene) else {
    return try deliver(request, flags: flags, warnings: warnings)
  }
  try Console.report(warnings, isStrict: flags.isOn(.strict))
  try Console.print(filled.json(rate: request.resolved.scene.frameRate).written())
}
