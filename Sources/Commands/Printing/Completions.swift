import Authoring
import Support

/// Completion scripts, made from the tables of commands and options and from the presets that are in reach.
struct Completions {
  enum Shell: String, CaseIterable {
    case bash, zsh, fish
  }

  /// What may be typed in one place.
  private struct Choices {
    let names: String
    let takesPath: Bool

    /// A user's preset may have any name. One that a shell would read as more than a word is left out.
    init(_ names: [String], takesPath: Bool) {
      self.names = names.filter { shellWord($0) == $0 }.joined(separator: " ")
      self.takesPath = takesPath
    }
  }

  private var values: [Option: Choices] = [:]
  private var arguments: [String: Choices] = [:]

  init() throws {
    for option in Option.all where option.placeholder != nil {
      values[option] = Choices(try option.suggestions(), takesPath: option.takesPath)
    }
    let listed: [String: Option] = ["effects": .effect, "scenes": .scene, "styles": .captionStyle]
    for command in Command.all {
      let fixed = Option.choices(in: command.argument)
      arguments[command.name] = Choices(
        try listed[command.name]?.suggestions() ?? fixed,
        takesPath: ["DATA", "FILE"].contains(command.argument))
    }
  }

  func script(for shell: Shell) -> String {
    let lines =
      switch shell {
      case .bash: bash
      case .zsh: zsh
      case .fish: fish
      }
    return lines.joined(separator: "\n")
  }

  private var bash: [String] {
    func offer(_ choices: Choices?) -> String {
      "names='\(choices?.names ?? "")' paths=\(choices?.takesPath ?? false)"
    }
    let byCommand = Command.all.map { command in
      let flags = (command.options.flatMap(\.flags) + ["--help"]).joined(separator: " ")
      return "    \(command.name)) flags='\(flags)' \(offer(arguments[command.name])) ;;"
    }
    let byFlag = Option.all.compactMap { option in
      values[option].map {
        "    \(option.flags.joined(separator: " | "))) flags='' \(offer($0)) ;;"
      }
    }
    return [
      """
      _textfx() {
        local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} flags='' names='' paths=false
        # Readline makes three words of --flag=value.
        if [ "$word" = = ]; then word=''; elif [ "$before" = = ]; then before=${COMP_WORDS[COMP_CWORD - 2]}; fi
        case $([ "$COMP_CWORD" -eq 1 ] || echo "${COMP_WORDS[1]}") in
          '') flags='--help --version' names='\(Command.all.map(\.name).joined(separator: " "))' ;;
      """
    ] + byCommand + ["  esac", "  case $before in"] + byFlag + [
      """
        esac
        [[ $word != -* ]] || names=$flags paths=false
        mapfile -t COMPREPLY < <(compgen -W "$names" -- "$word" || true; ! $paths || compgen -f -- "$word")
        ! $paths || compopt -o filenames 2>/dev/null || true
      }
      complete -F _textfx textfx
      """
    ]
  }

  private var zsh: [String] {
    func action(_ choices: Choices?) -> String {
      guard let choices, !choices.names.isEmpty else {
        return choices?.takesPath == true ? "_files" : " "
      }
      return "{compadd \(choices.names)\(choices.takesPath ? "; _files" : "")}"
    }
    let byCommand = Command.all.flatMap { command in
      let flags = command.options.flatMap { option in
        let help = ["\\", "[", "]", ":"].reduce(Self.gist(of: option)) {
          $0.replacing($1, with: "\\" + $1)
        }
        return option.flags.map { flag in
          values[option].map {
            "*\(flag)\(flag.hasPrefix("--") ? "=" : "")[\(help)]:value:\(action($0))"
          }
            ?? "\(flag)[\(help)]"
        }
      }
      let specifications = flags + ["--help", "1:argument:\(action(arguments[command.name]))"]
      return ["    \(command.name)) _arguments -S \\"]
        + specifications.map { "      \(shellWord($0)) \\" } + [
          "      ;;"
        ]
    }
    return [
      """
      #compdef textfx
      _textfx() {
        local -a subcommands=(\(Command.all.map { shellWord("\($0.name):\($0.summary)") }.joined(separator: " ")))
        if (( CURRENT == 2 )); then _describe command subcommands; return; fi
        shift words; (( CURRENT-- ))
        case $words[1] in
      """
    ] + byCommand + [
      """
        esac
      }
      if [[ $funcstack[1] == _textfx ]]; then _textfx "$@"; else compdef _textfx textfx; fi
      """
    ]
  }

  private var fish: [String] {
    func quoted(_ text: String) -> String {
      "'\(text.replacing("\\", with: "\\\\").replacing("'", with: "\\'"))'"
    }
    func offer(_ choices: Choices?) -> String {
      (choices?.takesPath == true ? " -F" : " -f")
        + (choices.flatMap { $0.names.isEmpty ? nil : " -a '\($0.names)'" } ?? "")
    }
    func start(_ commands: [Command]) -> String {
      "complete -c textfx -n 'contains -- (commandline -opc)[2] \(commands.map(\.name).joined(separator: " "))'"
    }
    let commands = Command.all.flatMap {
      [
        "complete -c textfx -n __fish_use_subcommand -f -a \($0.name) -d \(quoted($0.summary))",
        start([$0]) + offer(arguments[$0.name]),
      ]
    }
    return commands
      + Option.all.map { option in
        start(Command.all.filter { $0.options.contains(option) })
          + (option == .output ? " -s o" : "")
          + " -l \(option.name) -d \(quoted(Self.gist(of: option)))"
          + (values[option].map { " -r" + offer($0) } ?? "")
      }
  }

  private static func gist(of option: Option) -> String {
    String(option.help.split(separator: ". ")[0])
  }
}
