import Platform
import Raster
import Rendering

/// Says whether two clips differ, and how.
struct ClipComparison {
  /// All that is known of a difference.
  struct Outcome {
    var happenings: [Happening] = []
    var time: Double?
    var box: PixelRect?
  }

  /// So many frames are held against each other to find the one that differs most.
  private static let framesWeighed = 12

  let old: ComparedClip
  let new: ComparedClip

  /// Nil if they give the same frames, length and sound, or fail alike.
  func outcome() throws -> Outcome? {
    let oldPrint = old.bound.flatMap(old.side.fingerprinter.fingerprint)
    if let oldPrint, oldPrint == new.bound.flatMap(new.side.fingerprinter.fingerprint) {
      return nil
    }

    let fresh = try newFindings()
    let ofFindings = fresh.map(Happening.init(new:))
    guard let after = try new.request() else {
      let isNew = try !fresh.isEmpty || old.request() != nil
      return isNew ? Outcome(happenings: ofFindings) : nil
    }
    guard let before = try old.request() else {
      return Outcome(happenings: ofFindings + [Happening(.addition, "can now be made")])
    }
    let oldSide = LayerChanges.Side(old, before)
    let newSide = LayerChanges.Side(new, after)
    let layers = LayerChanges(from: oldSide, to: newSide)
    let ofFiles = try FileChanges(from: oldSide, to: newSide).happenings
    var outcome = Outcome(happenings: ofFindings + ofFiles)
    if let found = try difference(between: before, and: after, likelyAt: layers.moments) {
      outcome.time = found.time
      outcome.box = found.box
      let unexplained = [Happening(.look, "its frames differ")]
      outcome.happenings += layers.happenings.isEmpty ? unexplained : layers.happenings
    } else if ofFiles.isEmpty, !fresh.contains(where: { $0.severity == .error }) {
      return nil
    }
    return outcome
  }

  /// The old side is checked only if the new one has findings.
  private func newFindings() throws -> [Finding] {
    let now = try new.findings()
    guard !now.isEmpty else { return [] }
    let known = Set(try old.findings().map { Happening(new: $0).kind })
    return now.filter { !known.contains(Happening(new: $0).kind) }
  }

  /// `moments` are those at which changed layers rest.
  private func difference(
    between before: RenderRequest, and after: RenderRequest, likelyAt moments: [Double]
  )
    throws -> Outcome?
  {
    for (old, new) in zip(before.shownTrees, after.shownTrees) {
      guard old.canvas == new.canvas else { return Outcome(time: new.restTime, box: new.canvas) }
      let frames = 0..<min(old.frameCount, new.frameCount)
      let comparison = FrameComparison(old, new)
      let likely = moments.map { new.frame(at: $0).clamped(to: ClosedRange(frames)) }.uniqued()
      var found = try likely.compactMap(comparison.paintedDifference)
      if found.isEmpty {
        // Only a motion may differ, so it is weighed among the frames that are the first to show it.
        for frame in frames where found.count < Self.framesWeighed {
          try Interruption.check()
          if let difference = try comparison.difference(inFrame: frame) { found.append(difference) }
        }
      }
      guard let most = found.max(by: { $0.amount < $1.amount }) else { continue }
      return Outcome(time: new.moment(ofFrame: most.frame).time, box: most.box)
    }
    return nil
  }
}

extension Happening {
  init(new finding: Finding) {
    let isError = finding.severity == .error
    let layer = finding.problem.details.layer?.id
    let gist = finding.problem.code?.rawValue ?? finding.problem.cause.gist.joined(separator: " ")
    let lead = isError ? "cannot be made" : "a new warning"
    // What no layer is to blame for is found only by its place.
    let place = finding.problem.place.flatMap { layer == nil && $0.isInFile ? "\($0): " : nil }
    self.init(
      isError ? .error : .warning, "\(lead): \(place ?? "")\(finding.problem.cause)",
      kind: "\(finding.severity) \(layer ?? "") \(gist)", of: layer)
  }
}

extension RenderRequest {
  /// The frames that its outputs take: the moving ones, and a still.
  fileprivate var shownTrees: [NodeTree] {
    var moving = pacedTree
    if let frames = selection.pacedFrames {
      moving = moving.showing(frames.map(moving.moment(ofFrame:)), at: moving.frameRate)
    }
    moving.opensAtRest = selection.opensAtRest && outputs.contains(where: \.isAnimatedPicture)
    let stills =
      outputs.contains(where: \.isStill) ? [composed.tree.still(at: selection.stillTime)] : []
    let moves = outputs.contains { !$0.isStill && !$0.isSubtitles }
    return (moves ? [moving] : []) + stills
  }
}
