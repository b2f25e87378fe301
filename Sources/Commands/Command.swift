import Assets
import Document
import Platform
import Support

/// A subcommand with the options that it takes.
package struct Command: Sendable {
  /// Those that make or judge assets.
  static let main = [render, batch, captions, check, diff, preview, serve]
  package static let all =
    main + [
      sign, layout, effects, shaders, transitions, scenes, components, styles, channels, fonts,
      schema, guide, completions,
    ]

  package let name: String
  /// What stands for its one argument in help.
  let argument: String
  let summary: String
  package let options: [Option]
  let examples: [String]
  let run: @Sendable (Invocation, Findings) throws -> Void

  /// Whether it only tells what there is.
  var isListing: Bool { options.contains(.run.source) || name == Self.fonts.name }

  /// The words that an argument such as `bash|zsh` spells out.
  var argumentChoices: [String] {
    argument.split(separator: "|").filter { $0.first?.isLowercase == true }.map(String.init)
  }
}

/// Runs the process's command line, and returns its exit code.
package func runCommandLine() -> Int32 {
  Interruption.install()
  do {
    switch try Invocation.parse(Invocation.processArguments()) {
    case .print(let text): try Console.print(text)
    case .run(let command, let invocation):
      if try !invocation.isOn(\.quiet) {
        Downloads.reporter.withLock { $0 = { Console.status("textfx: \($0)\n") } }
      }
      try command.run(invocation, Findings())
    }
    return 0
  } catch {
    let problem = Problem(error)
    for error in problem.withOtherErrors { Console.report(error, as: .error) }
    return problem.kind.exitCode
  }
}

extension Problem.Kind {
  fileprivate var exitCode: Int32 {
    switch self {
    case .failure: 1
    case .request: 2
    case .interrupted(let signal): 128 + signal
    }
  }
}
