import Composer
import Document
import Formats
import Media
import Support

/// Makes the clips of one template: for any values, in each of their sizes.
struct ClipMaker: Sendable {
  /// A row in one of its sizes, ready to be rendered.
  struct Prepared {
    let filled: FilledScene
    var request: RenderRequest
  }

  var flags: Settings
  let store: Store

  /// One for each variant of the row. Nil stands for the size that a clip has anyway.
  func sizes(for row: Variables) throws -> [Setting?] {
    // The scene's warnings come again when the row is composed.
    let sizes = try row.refusingFaultyCells {
      let choice = try store.reading {
        try SceneChoice(flags: flags, row: row, presets: store.presets, findings: Findings())
      }
      return try choice.sizes()
    }
    return sizes.isEmpty ? [nil] : sizes
  }

  func name(of size: Setting?) -> String {
    size?.text ?? (flags.has(.clip.over) ? "video" : Defaults.canvas.name)
  }

  func clip(
    for values: Variables, size: Setting?, circumstances: RenderRequest.Circumstances,
    findings: Findings
  ) throws -> Prepared {
    var row = values
    // Without a table, `{{` may mean nothing.
    if row.builtIn["row"] != nil { row.builtIn["size"] = name(of: size) }
    return try store.reading {
      try row.refusingFaultyCells {
        let filled = try FilledScene(
          flags: flags, row: row, size: size, presets: store.presets, findings: findings)
        let request = try RenderRequest(
          filled, store: store, circumstances: circumstances, findings: findings)
        return Prepared(filled: filled, request: request)
      }
    }
  }
}
