import Document
import Jobs
import Preview
import Support

extension Command {
  static let serve = Command(
    name: "serve",
    argument: "",
    summary: "Renders scenes on demand, over HTTP.",
    options: Option.renderFlags.filter { !flagsOfFiles.contains($0) } + [.run.port, .run.host],
    // It runs until it is stopped, so the example stops it.
    examples: ["timeout 1 textfx serve --scene social-card --scene timer || true"],
    run: { invocation, _ in try runServer(invocation) })

  static let sign = Command(
    name: "sign",
    argument: "PATH_AND_QUERY",
    summary: "Signs an address for serve.",
    options: [],
    examples: [
      "TEXTFX_SERVE_KEY=$(openssl rand -hex 32) textfx sign '/social-card.png?title=Hello'"
    ],
    run: { invocation, _ in try printSigned(invocation.argument) })
}

/// A server writes none.
private let flagsOfFiles: [Option] = [
  .run.output, .run.format, .run.frames, .run.sheet, .run.dryRun, .run.json, .run.printScene,
  .run.gifWriter, .run.map,
]

private func runServer(_ invocation: Invocation) throws {
  if let argument = invocation.argument {
    throw Problem(
      "serve takes no argument", fix: "For a scene, write --scene \(argument.shellWord).")
  }
  let isQuiet = try invocation.isOn(\.quiet)
  try PictureServer.run(flags: invocation.flags) { url, names in
    try Console.print(url)
    try invocation.note("it serves \(names.map { "/\($0.printable).png" }.listed(with: "and"))")
  } log: { line in
    if !isQuiet { Console.status("textfx: \(line)\n") }
  }
}

private func printSigned(_ address: String?) throws {
  guard let address else {
    throw Problem("there is nothing to sign", fix: "Give a path, such as '/card.png?title=Hello'.")
  }
  guard let key = try SigningKey.ofEnvironment() else {
    throw Problem("there is no key", fix: "Set \(SigningKey.variable) as it is for the server.")
  }
  try Console.print(key.signed(address))
}
