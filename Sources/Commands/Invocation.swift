import Authoring
import Support

/// A command's arguments, sorted into its one argument and its options.
package struct Invocation {
  package enum Action {
    case print(String)
    case run(Command, Invocation)
  }

  package var argument: String?
  package var settings = Settings()

  /// `CommandLine.arguments` would silently replace bytes that are not UTF-8.
  static func processArguments() throws -> [String] {
    try (1..<max(Int(CommandLine.argc), 1)).map { index in
      guard let text = CommandLine.unsafeArgv[index].flatMap({ String(validatingCString: $0) })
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
    if name == "help", arguments.count > 1 { return try parse([arguments[1], "--help"]) }
    if let text = Help.answer(to: name == "help" ? "--help" : name, about: nil) {
      return .print(text)
    }
    guard let command = Command.all.first(where: { $0.name == name }) else {
      let names = Command.all.map(\.name)
      throw Problem.unknown(
        "command", name, among: names,
        otherwise: "Start with \(names.listed(with: "or")); 'textfx -h' has examples.")
    }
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

  /// "-50% off" is text, since no flag starts with a digit.
  private static func isFlag(_ word: String) -> Bool {
    word.hasPrefix("--") || (word.hasPrefix("-") && word.dropFirst().first?.isLetter == true)
  }

  private mutating func take(argument word: String, for command: Command) throws {
    guard let first = argument else { return argument = word }
    throw Problem(
      "\(command.name) takes one argument, and got \(first.quoted) and \(word.quoted)",
      fix: "Put text with spaces in quotes.")
  }

  private mutating func take(
    flag word: String, for command: Command, from rest: inout ArraySlice<String>
  ) throws {
    let scalars = word.unicodeScalars
    let equals = scalars.firstIndex(of: "=")
    let flag = String(scalars[..<(equals ?? scalars.endIndex)])
    guard let option = command.options.first(where: { $0.flags.contains(flag) }) else {
      if Option.all.contains(where: { $0.flags.contains(flag) }) {
        throw Problem(
          "\(command.name) does not take \(flag)",
          fix: "'textfx \(command.name) --help' lists its options.")
      }
      throw Problem.unknown(
        "option", flag, among: command.options.map { "--\($0.name)" },
        otherwise:
          "'textfx \(command.name) --help' lists the options. Put -- before text that starts with a dash."
      )
    }
    guard
      let value = equals.map({ String(scalars[$0...].dropFirst()) })
        ?? (option.placeholder == nil ? "true" : rest.popFirst())
    else {
      let hint =
        option.placeholder?.hasPrefix("PAINT") == true ? " Quote a colour that starts with #." : ""
      throw Problem(
        "a value is missing", fix: "Write \(flag) \(option.placeholder ?? "").\(hint)",
        at: .named(flag))
    }
    settings.add(Setting(value, at: .named(flag)), for: option)
  }

  /// The settings with the argument as the text.
  package func settingsWithText() throws -> Settings {
    var settings = settings
    if let argument { settings.add(Setting(argument, at: nil), for: .text) }
    if argument != nil, let flag = self.settings[.text] {
      throw Problem(
        "the text is given twice", fix: "Give it either as the argument or with --text.",
        at: flag.place)
    }
    return settings
  }
}

extension Option {
  var flags: [String] { (self == .output ? ["-o"] : []) + ["--\(name)"] }
}
