import Media
import Motion
import Raster
import Rendering
import Support

/// A scene with its outputs, checked and ready to be written.
package struct RenderJob {
  package private(set) var tasks: [ExportTask] = []
  package var settings = ExportSettings()

  /// `paints` are kept exact in palettes. Stills show `stillTime`, and all other outputs take `frames`.
  package init(
    _ scene: Scene, description: String, paints: [Paint], outputs: [Output], frames: Range<Int>? = nil,
    stillTime: Double? = nil
  ) throws {
    settings.jobs = Machine.cores
    let (stills, moving) = (outputs.filter { $0.kind == .still }, outputs.filter { $0.kind != .still })
    try add(scene, description: description, paints: paints, frames: frames, outputs: moving)
    try add(scene.still(at: stillTime), description: description, paints: paints, frames: nil, outputs: stills)
  }

  mutating func add(_ scene: Scene, description: String, paints: [Paint], frames: Range<Int>?, outputs: [Output]) throws
  {
    guard !outputs.isEmpty else { return }
    var source = FrameSource(
      canvas: scene.canvas, frameRate: scene.frameRate, frameCount: scene.frameCount,
      isOpaque: scene.background.isOpaque,
      makePainter: scene.makePainter)
    source.description = description
    source.hasSmoothAreas = paints.contains { $0.colors.count > 1 }
    if case .color(let color) = scene.background { source.keyColors = [color] } else { source.hasSmoothAreas = true }
    source.keyColors += paints.flatMap(\.colors)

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
