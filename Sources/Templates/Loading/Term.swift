import Assets
import Document
import Platform
import Support
import Syntax
import Values

/// One value of a key: a constant, or something that reads variables.
struct Term: Sendable {
  /// What it has been read as.
  enum Form {
    case constant
    case phrase(Phrase)
    /// A phrase that has its values.
    case filled(Filling)
    /// That of `when`.
    indirect case rule(Rule)
    /// The list that a `repeat` names.
    indirect case list(Name)
    /// An object such as `animate`, with the phrases among its strings by their bytes.
    indirect case object(JSON, phrases: [[UInt8]: Phrase])
  }

  /// As it was written or, once it is filled, as a flag would say it.
  var datum: Datum
  var form = Form.constant
  var place: Place?
  /// Where a relative path is looked for. The first folder that has the file is taken.
  var folders = ["."]
  /// A fault in it is only a warning, as long as it is never read.
  var isLenient = false
  /// Those of the component in which it is written.
  var owner: ComponentVariables?

  init(_ text: String, at place: Place?) {
    datum = .text(text)
    self.place = place
  }

  var text: String { datum.text }
  var setting: Setting { Setting(text, at: place) }

  var filling: Filling? {
    if case .filled(let filling) = form { filling } else { nil }
  }

  var object: JSON? {
    if case .object(let json, _) = form { json } else { nil }
  }

  var isConstant: Bool {
    switch form {
    case .constant, .filled: true
    case .object(_, let phrases): phrases.isEmpty
    case .phrase, .rule, .list: false
    }
  }

  /// Whether the name is that of a variable of its component.
  func owns(_ name: Name) -> Bool { owner?.variable(for: name) != nil }

  /// The scene's variables that it may read.
  var names: [Name] { owner == nil ? allNames : allNames.filter { !owns($0) } }

  /// The same with those of its component.
  var allNames: [Name] {
    switch form {
    case .constant, .filled: []
    case .phrase(let phrase): phrase.names
    case .rule(let rule): rule.names
    case .list(let name): [name]
    case .object(_, let phrases): phrases.values.flatMap(\.names).sorted { $0.text < $1.text }
    }
  }

  /// Those of its variables that it takes as lists.
  var allLists: [Name] {
    switch form {
    case .list(let name): [name]
    case .rule(let rule): rule.lists
    case .phrase(let phrase):
      phrase.placeholders.flatMap { placeholder in
        if case .expression(let rule) = placeholder.subject { rule.lists } else { [Name]() }
      }
    case .constant, .filled, .object: []
    }
  }

  /// The term with its placeholders read. A text stays a phrase even without any, since what is
  /// put into it must be kept from being read as markup.
  func compiled(for option: Option, isLiteral: Bool = false) -> Term {
    var term = self
    if case .member(let name, let text) = datum, !Phrase.mayBe(in: name) {
      if Phrase.mayBe(in: text), !isLiteral {
        term.form = .phrase(Phrase(Setting(text, at: place)))
      }
    } else if option.holdsText || (Phrase.mayBe(in: text) && !isLiteral) {
      term.datum = .text(text)
      term.form = .phrase(Phrase(setting, isLiteral: isLiteral))
    }
    return term
  }

  /// The term with its path, if `option` makes it one, as seen from the working folder.
  func findingFile(for option: Option) -> Term {
    if folders != ["."], case let paths = shaderPaths(for: option), !paths.isEmpty {
      return findingShaders(at: paths)
    }
    guard option.takesPath, folders != ["."], object == nil, option.isPath(text) else {
      return self
    }
    var found = self
    found.datum = .text(located(text))
    found.folders = ["."]
    return found
  }

  /// The files that it names as `shader(PATH)`, within its text.
  func shaderPaths(for option: Option) -> [Substring] {
    guard !option.holdsText, object == nil else { return [] }
    return ShaderSyntax.all(in: text).map(\.name).filter { PresetLibrary.isPath(String($0)) }
  }

  private func findingShaders(at paths: [Substring]) -> Term {
    var changed = text
    for path in paths.reversed() {
      changed.replaceSubrange(path.startIndex..<path.endIndex, with: located(String(path)))
    }
    var found = self
    found.datum = .text(changed)
    found.folders = ["."]
    return found
  }

  private func located(_ path: String) -> String {
    let paths = folders.map { $0.appending(path: path) }
    return paths.first { Files.kind(of: $0) != nil } ?? paths[0]
  }
}
