import Composer
import Export
import External
import Motion
import Platform
import Raster
import Rendering
import Support

/// Scenes with their outputs, checked and ready to be written.
package struct RenderJob: Sendable {
  /// What exporters want to know of a clip besides its pixels.
  package struct Content: Sendable {
    var description: String
    var descriptionOfEachFrame = ""
    var keyFrames: [Int] = []
    /// They are kept exact in palettes.
    var paints: [Paint] = []
    var hasPictures = false
    var sound: Soundtrack?
    var subtitles: FrameSource.Subtitles?
  }

  /// Which of a clip's frames the outputs take.
  package struct Selection: Sendable {
    /// For all but stills. Nil for every frame.
    var frames: Range<Int>?
    /// For stills. Nil for the text at rest.
    var stillTime: Double?
    /// Whether animated pictures open on the text at rest.
    var opensAtRest = false
    /// The rate of a clip whose layers come in steps.
    var stepRate: Fraction?

    package init() {}

    /// `frames` among those of the tree at that pace.
    var pacedFrames: Range<Int>? { stepRate == nil ? frames : nil }

    /// The tree at the pace at which it is written.
    func clip(of composed: ComposedClip) -> NodeTree {
      guard let stepRate else { return composed.tree }
      return composed.stepped(frames ?? 0..<composed.tree.frameCount, at: stepRate)
    }
  }

  package private(set) var tasks: [ExportTask] = []
  /// The text that the outputs show.
  package let description: String
  package var settings = ExportSettings()
  /// The tree that an encoder lays on footage, if one does.
  private var overlaid: NodeTree?

  package init(
    _ composed: ComposedClip, outputs: [Output], selection: Selection = Selection()
  ) throws {
    for path in composed.fontPaths { composed.resources.jobInputs.note(path) }
    let tree = composed.tree
    let excerpt = selection.frames ?? 0..<tree.frameCount
    var content = Content(
      description: "", paints: composed.paints, hasPictures: composed.hasPictures,
      sound: composed.sound, subtitles: composed.subtitles)
    var ofStill = content
    if outputs.contains(where: \.isStill) {
      ofStill.description = try composed.description(ofStillAt: selection.stillTime)
    }
    let isOnlyStills = !outputs.isEmpty && outputs.allSatisfy(\.isStill)
    if !isOnlyStills {
      content.description = try composed.description(ofFrames: excerpt)
      content.descriptionOfEachFrame = try composed.description(ofEachFrameIn: excerpt)
      content.keyFrames = selection.stepRate == nil ? composed.framesOfNewColors : []
    }
    description = isOnlyStills ? ofStill.description : content.description

    let clip = selection.clip(of: composed)
    let frames = selection.pacedFrames
    var withPoster = clip
    withPoster.opensAtRest = true
    func opensAtRest(_ output: Output) -> Bool { selection.opensAtRest && output.isAnimatedPicture }

    let moving = outputs.filter { !$0.isStill && !$0.isVector && !opensAtRest($0) }
    try add(clip, content: content, frames: frames, outputs: moving)
    try add(
      withPoster, content: content, frames: frames, outputs: outputs.filter(opensAtRest))
    try add(
      tree.still(at: selection.stillTime), content: ofStill, outputs: outputs.filter(\.isStill))
    let plan = VectorPlan(composed: composed, frames: excerpt)
    try add(plan, content: content, outputs: outputs.filter(\.isVector))
  }

  /// Ads end on another moment than the rest, and Lottie has no blur, so they are exported apart.
  private mutating func add(_ plan: VectorPlan, content: Content, outputs: [Output]) throws {
    for traits in outputs.map(\.format.vectorTraits).uniqued() {
      let alike = outputs.filter { $0.format.vectorTraits == traits }
      var source = Self.source(of: plan.composed.tree, content: content)
      for output in alike { try output.check(source) }
      source.vectors = try plan.export(for: alike).clip
      tasks.append(ExportTask(source, frames: plan.frames, outputs: alike))
    }
  }

  /// A job that writes just a contact sheet.
  init(sheet: NodeTree, description: String, output: Output) throws {
    self.description = description
    try add(sheet, content: Content(description: description), outputs: [output])
  }

  mutating func add(
    _ tree: NodeTree, content: Content, frames: Range<Int>? = nil, outputs: [Output]
  ) throws {
    guard !outputs.isEmpty else { return }
    var source = Self.source(of: tree, content: content)
    for output in outputs { try output.check(source) }

    let footage = tree.background.footage
    func takesOverlay(_ output: Output) -> Bool {
      footage != nil && !tree.hasBlends && output.takesOverlay(on: tree.canvas)
    }
    let painted = outputs.filter { !takesOverlay($0) && $0.format.takesPixels }
    if !painted.isEmpty { tasks.append(ExportTask(source, frames: frames, outputs: painted)) }
    let unpainted = outputs.filter { !$0.format.takesPixels }
    if !unpainted.isEmpty { tasks.append(ExportTask(source, frames: frames, outputs: unpainted)) }

    guard let footage, outputs.contains(where: takesOverlay) else { return }
    source.overlay = FrameSource.Overlay(footage: footage, area: tree.canvas)
    tasks.append(ExportTask(source, frames: frames, outputs: outputs.filter(takesOverlay)))
    overlaid = tree
  }

  private static func source(of tree: NodeTree, content: Content) -> FrameSource {
    var source = FrameSource(tree)
    let backgroundColor = tree.background.plainColor
    let hasGradients = content.paints.contains { !$0.isFlat }
    source.description = content.description
    source.descriptionOfEachFrame = content.descriptionOfEachFrame
    source.keyFrames = content.keyFrames
    source.sound = content.sound
    source.subtitles = content.subtitles
    source.opensWithPoster = tree.opensAtRest
    source.hasFootage = tree.background.footage != nil || tree.films != nil
    source.hasSmoothAreas = content.hasPictures || hasGradients || backgroundColor == nil
    source.hasPictures = content.hasPictures || source.hasFootage
    source.keyColors = (backgroundColor.map { [$0] } ?? []) + content.paints.flatMap(\.colors)
    return source
  }

  /// Refuses outputs that would overwrite an input or each other. A batch does this for all of its
  /// jobs at once.
  package func checkPaths(against inputs: InputFiles, findings: Findings) throws {
    var claims = FileClaims(inputs: inputs)
    for task in tasks {
      for output in task.outputs where !output.isNotional {
        let claimant = FileClaims.Claimant(path: output.path, place: output.place)
        let footprint = Footprint(PlannedOutput(output, of: task))
        if let warning = try claims.claim(footprint, for: claimant) { findings.add(warning) }
      }
    }
  }

  func refuseFramesOfOthers() throws {
    for task in tasks {
      for output in task.outputs where !output.isNotional {
        try EarlierFrames(of: output, frameCount: task.source.frameCount)?.refuseThoseOfOthers()
      }
    }
  }

  /// Has the clip's frames watched while they are made for an output. False if no output has them.
  mutating func showFrames(to watch: FlashWatch) -> Bool {
    let index = tasks.firstIndex { $0.outputs.contains { $0.format.takesPixels && !$0.isStill } }
    guard let index else { return false }
    var source = tasks[index].source
    if source.overlay == nil {
      source.makePainter = watch.watching(source.makePainter)
    } else {
      source.overlay?.watcher = FrameSource.Watcher(size: watch.thumbnailSize, see: watch.see)
    }
    tasks[index] = ExportTask(source, frames: tasks[index].frames, outputs: tasks[index].outputs)
    return true
  }

  mutating func keepOutputs(where isKept: (Output) -> Bool) {
    tasks = tasks.compactMap { task in
      let kept = task.outputs.filter(isKept)
      return kept.isEmpty ? nil : ExportTask(task.source, frames: task.frames, outputs: kept)
    }
  }

  /// What would be written.
  package var plan: [OutputReport] {
    tasks.flatMap { task in task.outputs.map { plan(for: $0, of: task) } }
  }

  func plan(for output: Output, of task: ExportTask) -> OutputReport {
    var report = output.report(of: task.source, frames: task.frames)
    let facts = FileFacts(planned: report, from: task.source, settings: settings)
    report.verdicts = output.rules?.verdicts(on: facts) ?? []
    return report
  }

  package func run(
    progress: (_ done: Int, _ total: Int) -> Void = { _, _ in }
  ) throws -> [OutputReport] {
    try Exporter.run(tasks.map(narrowed), settings: settings, progress: progress)
  }

  /// The file of its one output, which has no name.
  func bytes() throws -> [UInt8] {
    let taken = Monitor<[UInt8]>([])
    var job = self
    job.settings.takeFile = { bytes in taken.update { $0 = bytes } }
    _ = try job.run()
    return taken.update { $0 }
  }

  /// Cuts an overlay down to the area that has ink in any frame, since all of it is sent and
  /// blended for every frame.
  private func narrowed(_ task: ExportTask) throws -> ExportTask {
    guard let tree = overlaid, task.source.overlay != nil else { return task }
    let ink = try tree.inkBounds(inFrames: task.frames).intersection(tree.canvas)
    let area = ink.isEmpty ? PixelRect(maxX: 2, maxY: 2) : ink.onEvenPixels
    var source = task.source
    source.overlay?.area = area
    source.makePainter = tree.layers(in: area.rect).makePainter
    return ExportTask(source, frames: task.frames, outputs: task.outputs)
  }
}

extension PixelRect {
  /// Rounded outwards, since video shares colour between pairs of pixels.
  fileprivate var onEvenPixels: PixelRect {
    PixelRect(minX: minX & ~1, minY: minY & ~1, maxX: (maxX + 1) & ~1, maxY: (maxY + 1) & ~1)
  }
}

extension Background {
  fileprivate var footage: Footage? {
    if case .footage(let decoder as FootageDecoder) = self { decoder.footage } else { nil }
  }
}
