import Support
import Syntax
import Templates

/// Makes the clips of one template: for any row, in each of its sizes.
package struct ClipMaker: Sendable {
  let template: Template
  let store: Store

  package init(flags: Flags, captions: CaptionsRequest? = nil, store: Store) {
    template = Template(
      flags: flags, captions: captions, presets: store.presets, media: store.media)
    self.store = store
  }

  var flags: Flags { template.flags }

  /// One for each variant of the row. Nil stands for the size that a clip has anyway.
  func sizes(for row: Row) throws -> [Setting?] {
    try store.reading { try template.sizes(for: row) }
  }

  func name(of size: Setting?) -> String { template.name(of: size) }

  func variables(for row: Row) throws -> TemplateVariables {
    try store.reading { try TemplateVariables(of: template, row: row) }
  }

  package func bound(findings: Findings) throws -> BoundScene {
    try store.reading { try template.bind(findings: findings) }
  }

  package func clip(
    for row: Row = Row(), size: Setting? = nil,
    circumstances: RenderRequest.Circumstances = .init(),
    findings: Findings
  ) throws -> PreparedClip {
    try store.reading {
      let bound = try template.bind(
        row, size: size, excused: circumstances.excusedLayers, findings: findings)
      let request = try RenderRequest(
        bound, store: store, circumstances: circumstances, findings: findings)
      return PreparedClip(bound: bound, request: request)
    }
  }
}

/// A row in one of its sizes, composed and ready to be checked and rendered.
package struct PreparedClip: Sendable {
  package let bound: BoundScene
  package var request: RenderRequest

  /// A scene file that renders the same frames.
  package func scene(isPortable: Bool = true) throws -> JSON {
    try bound.json(rate: request.unusualRate, isPortable: isPortable)
  }
}

extension Flags {
  /// Without those that are for a whole run of many clips.
  var ofClips: Flags {
    filter { ![.batch, .check, .diff, .server].contains($0.group) }.without(.run.sheet)
  }
}
