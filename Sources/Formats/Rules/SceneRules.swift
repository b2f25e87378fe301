import Document
import Support

/// What every row needs to know of a scene that has rules, and so is found once.
final class SceneRules: Sendable {
  /// Of all variables that it may use.
  let names: Set<String>
  /// Of all layers that it may have.
  let ids: Set<String>
  /// The scene under some of its cases, by their positions.
  let variants = Memo<[Int], WrittenScene>(capacity: 64)

  /// Nil unless the scene has rules or asks about the clip.
  init?(ifNeededBy scene: WrittenScene) {
    let entries = scene.everyEntry
    let hasRules = entries.contains { entry in
      !entry.cases.isEmpty || entry.settings.has(.layer.when) || entry.settings.has(.layer.repeat)
    }
    names = Set(scene.placeholders)
    ids = Set(entries.filter(\.hasContent).compactMap(\.id))
    guard hasRules || !scene.cases.isEmpty || !names.isDisjoint(with: ClipFacts.names) else {
      return nil
    }
  }
}
