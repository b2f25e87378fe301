import Authoring
import Platform
import Support

/// A subcommand with the options that it takes.
package struct Command: Sendable {
  package let name: String
  /// What stands for its one argument in help.
  let argument: String
  let summary: String
  package let options: [Option]
  let examples: [String]
  let run: @Sendable (Invocation, Warnings) throws -> Void

  package static let all = [
    render, batch, captions, layout, effects, scenes, styles, fonts, schema, completions,
  ]
}

/// Runs the process's command line, and returns its exit code.
package func runCommandLine() -> Int32 {
  Interruption.install()
  let warnings = Warnings()
  do {
    let arguments = try Invocation.processArguments()
    switch try Invocation.parse(arguments) {
    case .print(let text): try Console.print(text)
    case .run(let command, let invocation): try command.run(invocation, warnings)
    }
    return 0
  } catch {
    let problem = Problem(error)
    Console.report(problem, as: .error)
    return switch problem.kind {
    case .request: 2
    case .failure: 1
    case .interrupted(let signal): 128 + signal
    }
  }
}
