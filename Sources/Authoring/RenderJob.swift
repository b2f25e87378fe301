import Media
import Motion
import Raster
import Rendering
import Support

/// A scene with its outputs, checked and ready to be written.
package struct RenderJob: Sendable {
  /// What exporters want to know of a scene besides its pixels.
  package struct Content: Sendable {
    let description: String
    /// They are kept exact in palettes.
    var paints: [Paint]
    var hasPictures = false
    var sound: Sound?

    package init(description: String, paints: [Paint] = []) { (self.description, self.paints) = (description, paints) }
  }

  package private(set) var tasks: [ExportTask] = []
  package var settings = ExportSettings()

  /// Stills show `stillTime`, and all other outputs take `frames`. With `opensAtRest`, animated pictures do that.
  package init(
    _ scene: Scene, content: Content, outputs: [Output], frames: Range<Int>? = nil, stillTime: Double? = nil,
    opensAtRest: Bool = false
  ) throws {
    var poster = scene
    poster.opensAtRest = true
    let moving = outputs.filter { $0.kind != .still }
    try add(scene, content: content, frames: frames, outputs: moving.filter { !(opensAtRest && $0.isAnimatedPicture) })
    try add(poster, content: content, frames: frames, outputs: moving.filter { opensAtRest && $0.isAnimatedPicture })
    try add(scene.still(at: stillTime), content: content, frames: nil, outputs: outputs.filter { $0.kind == .still })
  }

  mutating func add(_ scene: Scene, content: Content, frames: Range<Int>?, outputs: [Output]) throws {
    guard !outputs.isEmpty else { return }
    var source = FrameSource(
      canvas: scene.canvas, frameRate: scene.frameRate, frameCount: scene.frameCount,
      isOpaque: scene.background.isOpaque, makePainter: scene.makePainter)
    (source.description, source.sound, source.opensWithPoster) = (content.description, content.sound, scene.opensAtRest)
    source.hasSmoothAreas = content.hasPictures || content.paints.contains { $0.colors.count > 1 }
    if case .color(let color) = scene.background { source.keyColors = [color] } else { source.hasSmoothAreas = true }
    if case .footage = scene.background { source.hasFootage = true }
    source.keyColors += content.paints.flatMap(\.colors)

    var earlier = tasks.flatMap(\.outputs)
    for output in outputs {
      try output.check(source)
      if let rival = earlier.first(where: { $0.claims(output.path) || output.claims($0.path) }) {
        throw Problem(
          "\(rival.path.quoted) and \(output.path.quoted) would write the same file twice",
          fix: "Give each output its own path.", at: output.place)
      }
      earlier.append(output)
    }
    tasks.append(ExportTask(source, frames: frames, outputs: outputs))
  }

  /// What would be written.
  package var plan: [OutputReport] {
    tasks.flatMap { task in task.outputs.map { $0.report(of: task.source, frames: task.frames) } }
  }

  package func run(progress: (_ done: Int, _ total: Int) -> Void = { _, _ in }) throws -> [OutputReport] {
    try Exporter.run(tasks, settings: settings, progress: progress)
  }
}
