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

    package init(description: String, paints: [Paint] = []) {
      (self.description, self.paints) = (description, paints)
    }
  }

  package private(set) var tasks: [ExportTask] = []
  package var settings = ExportSettings()
  private var overlaid: Scene?

  /// Stills show `stillTime`, and all other outputs take `frames`. With `opensAtRest`, animated pictures do that.
  package init(
    _ scene: Scene, content: Content, outputs: [Output], frames: Range<Int>? = nil,
    stillTime: Double? = nil,
    opensAtRest: Bool = false
  ) throws {
    var poster = scene
    poster.opensAtRest = true
    let moving = outputs.filter { !$0.isStill }
    try add(
      scene, content: content, frames: frames,
      outputs: moving.filter { !(opensAtRest && $0.isAnimatedPicture) })
    try add(
      poster, content: content, frames: frames,
      outputs: moving.filter { opensAtRest && $0.isAnimatedPicture })
    try add(
      scene.still(at: stillTime), content: content, frames: nil,
      outputs: outputs.filter(\.isStill))
  }

  mutating func add(_ scene: Scene, content: Content, frames: Range<Int>?, outputs: [Output]) throws
  {
    guard !outputs.isEmpty else { return }
    var source = FrameSource(
      canvas: scene.canvas, frameRate: scene.frameRate, frameCount: scene.frameCount,
      isOpaque: scene.background.isOpaque, makePainter: scene.makePainter)
    (source.description, source.sound, source.opensWithPoster) = (
      content.description, content.sound, scene.opensAtRest
    )
    source.hasSmoothAreas = content.hasPictures || content.paints.contains { $0.colors.count > 1 }
    if case .color(let color) = scene.background {
      source.keyColors = [color]
    } else {
      source.hasSmoothAreas = true
    }
    let footage =
      if case .footage(let decoder as FootageDecoder) = scene.background { decoder.footage } else {
        Footage?.none
      }
    source.hasFootage = footage != nil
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
    let (plain, overlaid) = (
      outputs.filter { footage == nil || !$0.takesOverlay(on: scene.canvas) },
      outputs.filter { footage != nil && $0.takesOverlay(on: scene.canvas) }
    )
    if !plain.isEmpty { tasks.append(ExportTask(source, frames: frames, outputs: plain)) }
    guard let footage, !overlaid.isEmpty else { return }
    source.overlay = FrameSource.Overlay(footage: footage, area: scene.canvas)
    tasks.append(ExportTask(source, frames: frames, outputs: overlaid))
    self.overlaid = scene
  }

  package mutating func keepOutputs(where isKept: (Output) -> Bool) {
    tasks = tasks.map {
      ExportTask($0.source, frames: $0.frames, outputs: $0.outputs.filter(isKept))
    }.filter {
      !$0.outputs.isEmpty
    }
  }

  /// What would be written.
  package var plan: [OutputReport] {
    tasks.flatMap { task in task.outputs.map { $0.report(of: task.source, frames: task.frames) } }
  }

  package func run(progress: (_ done: Int, _ total: Int) -> Void = { _, _ in }) throws
    -> [OutputReport]
  {
    try Exporter.run(tasks.map(narrowed), settings: settings, progress: progress)
  }

  /// Cuts an overlay down to the area that has ink in any frame, since all of it is sent and blended for every frame.
  private func narrowed(_ task: ExportTask) throws -> ExportTask {
    guard let scene = overlaid, task.source.overlay != nil else { return task }
    let ink = try scene.inkBounds(inFrames: task.frames).intersection(scene.canvas)
    let area =
      ink.isEmpty
      ? PixelRect(maxX: 2, maxY: 2)
      : PixelRect(
        minX: ink.minX & ~1, minY: ink.minY & ~1, maxX: (ink.maxX + 1) & ~1,
        maxY: (ink.maxY + 1) & ~1)
    var source = task.source
    source.overlay?.area = area
    source.makePainter = scene.layers(in: area.rect).makePainter
    return ExportTask(source, frames: task.frames, outputs: task.outputs)
  }
}
