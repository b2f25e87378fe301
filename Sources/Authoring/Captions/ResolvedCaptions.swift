import Motion
import Rendering
import Support
import Typesetting

/// Captions whose every page has been checked.
package struct ResolvedCaptions: Sendable {
  private let pages: CaptionPages
  /// The first page, and each that brings a new font. They stand for all in reports and checks.
  private(set) var samples: [ResolvedLayer] = []

  init(_ captions: Captions, frameCount: Int?, context: LayerContext) throws {
    for path in [captions.stylePath, captions.transcript.name] { context.resources.noteInput(path) }
    pages = try CaptionPages(captions, context: context)
    let (starts, name) = (pages.starts, captions.transcript.name.quoted)
    let shown = starts.count { $0 < frameCount ?? .max }
    guard shown > 0 else {
      throw Problem(
        "no caption of \(name) falls inside the clip",
        fix: "Check --offset, and that the file belongs to this video.")
    }
    if shown < starts.count, context.scene.document.clip[.duration] == nil {
      context.resources.warnings.add(
        "\(name) goes on after the video's end, so \((starts.count - shown).counted("page")) cannot be shown",
        fix: "Check --offset, and that the file belongs to this video.")
    }
    var fonts: Set<ObjectIdentifier> = []
    for index in 0..<shown {
      guard let layer = try pages.layer(ofPage: index), let layout = layer.layout else { continue }
      let known = fonts.count
      fonts.formUnion(layout.data.runs.map { ObjectIdentifier($0.font.file) })
      if fonts.count > known { samples.append(layer) }
    }
  }

  /// The number of words whose times are estimates.
  package var estimatedWords: Int { pages.estimatedWords }
  var frameCount: Int { pages.frameCount }
  var description: String { pages.description }

  func layer(in scene: Scene) -> PagesNode {
    PagesNode(starts: pages.starts) { try pages.layer(ofPage: $0)?.timed(in: scene) }
  }
}
