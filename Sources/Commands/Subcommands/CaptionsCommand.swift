import Authoring
import Support

extension Command {
  static let captions = Command(
    name: "captions", argument: "FILE",
    summary: "Renders captions from SRT, WebVTT or Whisper JSON.",
    options: Option.all.filter { $0.group == .captions || $0 == .encoding }
      + Option.rendering.filter { $0.group != .text && $0.group != .scene },
    examples: [
      #"printf '00:00:00,000 --> 00:00:02,000\nHello, world\n' | textfx captions - --style karaoke --size 720p -o captions.mp4"#
    ]
  ) { invocation, warnings in
    guard let path = invocation.argument else {
      throw Problem(
        "no caption file is given",
        fix: "Name an SRT, WebVTT or JSON file, or - for standard input.")
    }
    let flags = invocation.settings
    let request = try RenderRequest(
      FilledScene(clip: flags), captions: Captions(path: path, flags: flags, warnings: warnings),
      store: Store(),
      warnings: warnings)
    if let count = request.resolved.captions?.estimatedWords, count > 0, try !flags.isOn(.quiet) {
      Console.report(
        Problem(
          "the file gives no time for \(count.counted("word")), so times are estimated by length"),
        as: .note)
    }
    try deliver(request, flags: flags, warnings: warnings)
  }
}
