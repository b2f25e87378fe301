import Document
import Support
import Templates

/// A command's arguments, sorted into its one argument and its options.
package struct Invocation {
  /// What a command line asks for.
  package enum Action {
    case print(String)
    case run(Command, Invocation)
  }

  package var argument: String?
  package var flags = Flags()

  /// `CommandLine.arguments` would silently replace bytes that are not UTF-8.
  static func processArguments() throws -> [String] {
    try (0..<Int(CommandLine.argc)).dropFirst().map { index in
      guard let bytes = CommandLine.unsafeArgv[index], let text = String(validatingCString: bytes)
      else {
        throw Problem(
          "this is not valid UTF-8", fix: "Convert it, or put text in a file for --text-file.",
          at: .named("argument \(index)"))
      }
      return text
    }
  }

  package static func parse(_ arguments: [String]) throws -> Action {
    guard let name = arguments.first else {
      throw Problem(
        "no command is given", fix: "Try 'textfx render --effect wave', or 'textfx -h'.")
    }
    if name == "help" { return try parse(arguments.dropFirst().prefix(1) + ["--help"]) }
    if let text = Help.answer(to: name, about: nil) { return .print(text) }

    let command = try command(named: name)
    var invocation = Invocation()
    var rest = arguments.dropFirst()
    var isPastOptions = false
    while let word = rest.popFirst() {
      if isPastOptions || !isFlag(word) {
        try invocation.take(argument: word, for: command)
      } else if word == "--" {
        isPastOptions = true
      } else if let text = Help.answer(to: word, about: command) {
        return .print(text)
      } else {
        try invocation.take(flag: word, for: command, from: &rest)
      }
    }
    return .run(command, invocation)
  }

  func isOn(_ key: KeyPath<RunKeys, Key<Bool>>) throws -> Bool {
    try flags.isOn(Option.run[keyPath: key])
  }

  /// The flags with the argument as the text.
  package func flagsWithText() throws -> Flags {
    guard let argument else { return flags }
    if let flag = flags[.layer.text] {
      throw Problem(
        "the text is given twice", fix: "Give it either as the argument or with --text.",
        at: flag.place)
    }
    var withText = flags
    withText.add(Setting(argument, at: nil), for: .layer.text)
    return withText
  }

  private static func command(named name: String) throws -> Command {
    if let command = Command.all.first(where: { $0.name == name }) { return command }
    let names = Command.all.map(\.name)
    let advice = "Start with \(names.listed(with: "or")); 'textfx -h' has examples."
    throw Problem.unknown("command", name, among: names, otherwise: advice)
  }

  /// "-50% off" is text, since no flag starts with a digit.
  private static func isFlag(_ word: String) -> Bool {
    word.hasPrefix("--") || (word.hasPrefix("-") && word.dropFirst().first?.isLetter == true)
  }

  private mutating func take(argument word: String, for command: Command) throws {
    if let first = argument {
      throw Problem(
        "\(command.name) takes one argument, and got \(first.quoted) and \(word.quoted)",
        fix: "Put text with spaces in quotes.")
    }
    argument = word
  }

  /// Takes `--flag=value`, or `--flag` and, unless it is a switch, the next word.
  private mutating func take(
    flag word: String, for command: Command, from rest: inout ArraySlice<String>
  ) throws {
    let parts = word.unicodeScalars.split(
      separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
    let flag = String(parts[0])
    let option = try Self.option(spelled: flag, of: command)
    let attached = parts.dropFirst().first.map { String($0) }
    guard let value = attached ?? (option.isSwitch ? "true" : rest.popFirst()) else {
      var fix = "Write \(flag) \(option.placeholder ?? "")."
      if option.takesPaint {
        fix += " Quote a colour that starts with #."
      }
      throw Problem("a value is missing", fix: fix, at: .named(flag))
    }
    flags.add(Setting(value, at: .named(flag)), for: option)
  }

  private static func option(spelled flag: String, of command: Command) throws -> Option {
    if let option = command.options.first(where: { $0.spellings.contains(flag) }) { return option }
    let help = "'textfx \(command.name) --help'"
    if Option.run.captionStyle.spellings.contains(flag),
      command.options.contains(.layer.captionStyle)
    {
      throw Problem("\(command.name) does not take \(flag)", fix: "Use --caption-style.")
    }
    if Option.flags.contains(where: { $0.spellings.contains(flag) }) {
      throw Problem("\(command.name) does not take \(flag)", fix: "\(help) lists its options.")
    }
    throw Problem.unknown(
      "option", flag, among: command.options.map { "--\($0.name)" },
      otherwise: "\(help) lists the options. Put -- before text that starts with a dash.")
  }
}

extension Option {
  /// How the option is written on a command line.
  var spellings: [String] { self == .run.output ? ["-o", "--\(name)"] : ["--\(name)"] }
}
