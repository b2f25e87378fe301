import Document
import Formats
import Jobs
import Support

extension Command {
  static let render = Command(
    name: "render",
    argument: "[TEXT]",
    summary: "Renders one clip.",
    options: Option.renderFlags,
    examples: [
      "textfx render --effect wave",
      "textfx render 'Launch day' --effect appear --weight bold -o launch.mp4",
      "textfx render 'Save [50%]{color=gold effect=float}' --markup --size 600x200 -o banner.gif",
      "textfx render --scene title-card --set title='Spring' --size square -o spring.mp4",
    ],
    run: renderClip)

  static let captions = Command(
    name: "captions",
    argument: "FILE",
    summary: "Renders captions from SRT, WebVTT or Whisper JSON.",
    options: Option.flags.filter { $0.group == .captions || $0 == .run.encoding }
      + Option.renderFlags.filter { $0.group != .text && $0.group != .scene },
    examples: [
      #"""
      printf '00:00:00,000 --> 00:00:02,000\nHello, world\n' | \#
      textfx captions - --style karaoke --size 720p -o captions.mp4
      """#
    ],
    run: renderCaptions)
}

private let sampleText = "Hello, textfx"

private func renderClip(_ invocation: Invocation, warnings: Warnings) throws {
  var flags = try invocation.flagsWithText()
  if !flags.hasText, !flags.has(.run.output), !flags.has(.run.scene) {
    flags.add(Setting(sampleText, at: nil), for: .layer.text)
    try invocation.note("no text is given, so the sample \(sampleText.quoted) is rendered")
  }

  let store = Store()
  let filled = try store.reading {
    try FilledScene(flags: flags, presets: store.presets, warnings: warnings)
  }
  let request = try store.reading { try RenderRequest(filled, store: store, warnings: warnings) }
  if try invocation.isOn(\.printScene) {
    try Console.report(warnings, isStrict: invocation.isOn(\.strict))
    try Console.print(filled.portableJSON(rate: request.unusualRate).written())
  } else {
    try Delivery(request, invocation: invocation, warnings: warnings).deliver()
  }
}

private func renderCaptions(_ invocation: Invocation, warnings: Warnings) throws {
  guard let path = invocation.argument else {
    throw Problem(
      "no caption file is given", fix: "Name an SRT, WebVTT or JSON file, or - for standard input.")
  }
  let store = Store()
  let run = try RunOptions(reading: invocation.flags)
  let request = try store.reading {
    let composition = try CaptionBuilder.composition(
      ofTranscriptAt: path, flags: invocation.flags, presets: store.presets, warnings: warnings)
    return try RenderRequest(composition, run: run, store: store, warnings: warnings)
  }

  let estimated = request.composed.estimatedWords
  if estimated > 0 {
    try invocation.note(
      "the file gives no time for \(estimated.counted("word")), so times are estimated by length")
  }
  try Delivery(request, invocation: invocation, warnings: warnings).deliver()
}

extension Invocation {
  fileprivate func note(_ text: String) throws {
    if try !isOn(\.quiet) { Console.report(Problem(text), as: .note) }
  }
}
