import Document
import Platform
import Support

/// A value that may be a path, wherever it stands in a scene: also in a layer that is left out, a
/// case that does not hold, or under a flag that overrides it. No output may take such a file's place.
struct NamedFile: Sendable {
  let option: Option
  let term: Term
  /// The lists that it is repeated for, from the outside in.
  var repeats: [Term] = []

  /// Counts the files that it names in a scope among the job's inputs. What cannot be filled is
  /// reported if it is used.
  func protect(in outer: Scope) {
    guard case .phrase(let phrase) = term.form else { return protect(term.text, in: term.folders) }
    let scopes = repeats.reduce([outer]) { scopes, list in
      Array(scopes.lazy.flatMap { (try? $0.items(of: list)) ?? [] }.prefix(Limits.layers))
    }
    for scope in scopes {
      let filler = PlaceholderFiller(scope: scope, notation: option.notation)
      guard let filling = try? Filling(phrase, of: term, by: filler) else { continue }
      protect(filling.text, in: filling.term.folders)
      // So are the values that this one hides, such as a default.
      for name in phrase.names where filling.pieces.count == 1 {
        for case let value? in (scope.given + [scope.defaults]).map({ $0[name.text] })
        where value.structure == nil {
          protect(value.text, in: value.source.folders)
        }
      }
    }
  }

  private func protect(_ text: String, in folders: [String]) {
    for path in Term(text, at: nil).shaderPaths(for: option) {
      NamedFile(option: .layer.shader, term: term).protect(String(path), in: folders)
    }
    for folder in folders where option.isPath(text) {
      let path = folder.appending(path: text)
      if Files.kind(of: path) == .file { InputFiles.noteInCurrentJob(path) }
    }
  }
}

extension WrittenScene {
  /// Each once.
  var namedFiles: [NamedFile] {
    let ofLayers = (layers + cards).flatMap { $0.namedFiles(repeatedFor: []) }
    let ofStyles = styles.values.flatMap(\.namedFiles)
    var seen: Set<[String]> = []
    let all = clip.namedFiles + ofStyles + ofLayers + cases.flatMap(\.scene.namedFiles)
    return all.filter { file in
      let texts = [file.option.name, file.term.text] + file.repeats.map(\.text)
      return seen.insert(texts + file.term.folders).inserted
    }
  }
}

extension WrittenLayer {
  fileprivate func namedFiles(repeatedFor outer: [Term]) -> [NamedFile] {
    let repeats = outer + keys.terms(.layer.repeat)
    var own = ([keys] + keysOfComponent).flatMap(\.namedFiles)
    for index in own.indices where own[index].term.text.mentions(Name.item) {
      own[index].repeats = repeats
    }
    return own + ((children ?? []) + cases).flatMap { $0.namedFiles(repeatedFor: repeats) }
  }
}

extension Declarations {
  var namedFiles: [NamedFile] {
    all.flatMap { key in
      let option = key.option
      let takesPath = option.traits.contains(.path) || option.traits.contains(.maybePath)
      let paths = key.terms.filter { term in
        let mayBePath = term.object == nil && (!term.isConstant || option.isPath(term.text))
        return (takesPath && mayBePath) || !term.shaderPaths(for: option).isEmpty
      }
      return paths.map { NamedFile(option: option, term: $0) }
    }
  }
}
