import Document
import Platform
import Support

/// A value that may be a path, wherever it stands in a scene: also in a layer that is left out, a
/// case that does not hold, or under a flag that overrides it. No output may take such a file's place.
struct NamedFile: Sendable {
  let option: Option
  let setting: Setting
  /// The lists that it is repeated for, from the outside in.
  var repeats: [Setting] = []

  /// Counts the files that it names with these variables among the job's inputs. What cannot be
  /// filled is reported if it is used.
  func protect(with variables: Variables?) {
    guard let variables, setting.text.mayHavePlaceholders else { return protect(setting) }
    let scopes = repeats.reduce([variables.unobserved]) { scopes, list in
      let items = scopes.lazy.flatMap { (try? $0.items(of: list, usage: Usage())) ?? [] }
      return Array(items.prefix(Limits.layers))
    }
    for scope in scopes {
      let filler = PlaceholderFiller(
        variables: scope, numbers: CellNumbers(locale: nil, language: nil), option: option)
      guard let template = try? Template(setting, filler: filler, usage: Usage()) else { continue }
      protect(template.filled)
      guard template.pieces.count == 1 else { continue }
      // So are the values that this one hides, such as a default.
      for name in template.insertions.flatMap(\.placeholder.names) {
        scope.writtenValues(of: name).forEach(protect)
      }
    }
  }

  private func protect(_ value: Setting) {
    guard value.isPath(for: option) else { return }
    for folder in value.folders {
      let path = folder.appending(path: value.text)
      if Files.kind(of: path) == .file { InputFiles.noteInCurrentJob(path) }
    }
  }
}

extension WrittenScene {
  /// Each once.
  func findNamedFiles() -> [NamedFile] {
    let ofLayers = (layers + cards).flatMap { $0.namedFiles(repeatedFor: []) }
    let ofStyles = styles.values.flatMap(\.namedFiles)
    var seen: Set<[String]> = []
    let all = clip.namedFiles + ofStyles + ofLayers + cases.flatMap { $0.scene.findNamedFiles() }
    return all.filter { file in
      let texts = [file.option.name, file.setting.text] + file.repeats.map(\.text)
      return seen.insert(texts + file.setting.folders).inserted
    }
  }
}

extension WrittenLayer {
  fileprivate func namedFiles(repeatedFor outer: [Setting]) -> [NamedFile] {
    let repeats = outer + settings.all(.layer.repeat)
    var own = settings.namedFiles
    for index in own.indices where own[index].setting.text.mentions(Item.name) {
      own[index].repeats = repeats
    }
    return own + ((children ?? []) + cases).flatMap { $0.namedFiles(repeatedFor: repeats) }
  }
}

extension Settings {
  var namedFiles: [NamedFile] {
    filter { $0.traits.contains(.path) || $0.traits.contains(.maybePath) }.options.flatMap {
      option in
      let paths = all(option).filter { $0.text.mayHavePlaceholders || $0.isPath(for: option) }
      return paths.filter { $0.structure == nil }.map { NamedFile(option: option, setting: $0) }
    }
  }
}
