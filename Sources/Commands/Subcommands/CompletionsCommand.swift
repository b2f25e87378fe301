import Support

extension Command {
  static let completions = Command(
    name: "completions", argument: Completions.Shell.names.joined(separator: "|"),
    summary: "Prints a shell's completions.",
    options: [], examples: ["textfx completions bash"]
  ) { invocation, _ in
    guard let name = invocation.argument else {
      throw Problem("which shell?", fix: "Add \(Completions.Shell.names.listed(with: "or")).")
    }
    try Console.print(Completions().script(for: .init(named: name, what: "shell")))
  }
}
