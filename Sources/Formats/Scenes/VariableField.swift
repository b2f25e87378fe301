import Document
import Support
import Values

/// A variable of a template, with what it says now.
package struct VariableField: Sendable {
  package let name: String
  package private(set) var value: String
  /// It is part of a path, so no value may be tried for it.
  package let namesFile: Bool
  /// What `--set` must say for a render without the table to give the same. Nil if the scene or the
  /// flags say it already.
  package let valueToSet: String?

  /// A case of the scene may bring another default, which is known once it is filled.
  package func showing(valueIn scene: FilledScene?) -> VariableField {
    var field = self
    field.value = scene?.variables?[name]?.text ?? value
    return field
  }
}

extension SceneChoice {
  /// The scene's samples, if nothing gives it a value.
  package var samplesInUse: [String: Setting] { variables.isEmpty ? scene.samples : [:] }

  /// Those that are drawn come first, in the order of their layers.
  package var fields: [VariableField] {
    let all = [flags] + scene.allSettings
    func names(where isWanted: (Option) -> Bool) -> [String] {
      all.flatMap { $0.filter(isWanted).placeholders }
    }
    let drawn = names { $0.holdsText }
    let inPaths = Set(names { $0.traits.contains(.path) })
    let mayBePaths = Set(names { $0.takesPath })
    let formatted = formattedNames(in: all)
    var known = variables
    known.defaults = scene.vars

    let used = (drawn + names { _ in true }).map {
      $0.splitsAtDots.first { known[$0.head] != nil }?.head ?? $0
    }
    return used.uniqued().filter { !Variables.isBuiltIn($0) || known.cell(inColumn: $0) != nil }.map
    { name in
      let setting = known[name]
      var toSet = setting.flatMap {
        $0.isCell || $0.isTried || variables.isStandIn(name) ? $0 : nil
      }
      if mayBePaths.contains(name) {
        toSet = toSet?.findingFile(for: inPaths.contains(name) ? .layer.image : .layer.font)
      }
      let stored =
        formatted.contains(name) ? setting?.cell.flatMap { $0.storedNumber ?? $0.storedDate } : nil
      return VariableField(
        name: name, value: setting?.text ?? "", namesFile: inPaths.contains(name),
        valueToSet: stored ?? toSet?.text)
    }
  }

  /// The variables that are read as numbers or dates, for which a workbook has more than it shows.
  private func formattedNames(in all: [Settings]) -> Set<String> {
    var names = Set(all.flatMap { $0.filter { $0 == .layer.count }.placeholders })
    let tokens = all.flatMap { $0.all(.layer.text) }.flatMap { TemplateScanner.tokens(in: $0.text) }
    for case .placeholder(let parts, _) in tokens where parts.count > 1 {
      names.insert(parts[0].trimmed)
    }
    return names
  }
}

extension Option {
  /// A value that is only tried may come from a web page, which is not to choose what is read.
  func refuseFile(namedByTried text: String, at place: Place?) throws {
    guard takesPath || presetKind != nil || self == .run.vars, !text.isEmpty else { return }
    let isName = !PresetLibrary.isPath(text) && !Setting.fileExtensions.contains(text.fileExtension)
    let takesNames = presetKind != nil || self == .layer.font
    let takesPaint = self == .clip.background || self == .layer.background
    if (takesNames && isName) || (takesPaint && (try? Grammar.paint.read(text)) != nil) { return }
    let wanted = takesPaint ? "a paint" : "a name"
    throw Problem(
      "a value that is only tried cannot name a file, and \(text.quoted) is given as \(name)",
      fix: takesNames || takesPaint
        ? "Use \(wanted), or give the file with --set." : "Give it with --set.", at: place)
  }
}
