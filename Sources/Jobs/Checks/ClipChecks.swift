import Rendering
import Support

/// The one list of checks. Every command and the library run it on each clip, with no flag.
extension RenderRequest {
  /// What a clip is checked for. It changes how the work is shared out, and not what is asked.
  package enum Occasion {
    /// Its frames are painted next, so those are watched for flashes.
    case beforeWriting
    case insteadOfWriting
    /// It is one of many.
    case amongRows

    /// About so many letters are drawn on trial.
    fileprivate var rehearsedSlices: Int {
      switch self {
      case .beforeWriting: 2000
      case .insteadOfWriting: 1_000_000
      case .amongRows: 300
      }
    }
  }

  /// Adds to the findings that composing has made, and throws if any of them is an error.
  package mutating func check(_ occasion: Occasion) throws {
    for note in composed.notes { findings.add(note.asNote) }
    // The paths of many rows are held against each other once all are known.
    if occasion != .amongRows, !outputs.allSatisfy(\.isStream) || outputs.count > 1 {
      try checkPaths()
    }
    try job.refuseFramesOfOthers()
    // The check of a still's text draws the one moment that counts.
    let isDrawnAnyway = viewing?.pace == .still(at: nil) && composed.firstText != nil
    if !isDrawnAnyway || outputs.count > 1 { try rehearse(slices: occasion.rehearsedSlices) }
    if outputs.contains(where: \.holdsSound) { try composed.checkTracks(isForChannel: hasChannel) }
    if let viewing {
      try composed.checkLegibility(viewing: viewing)
      if !viewing.isStill { try checkFlashes(occasion, loops: viewing.pace == .looping) }
    }
    try findings.throwErrors()
  }

  package func checkPaths() throws {
    try job.checkPaths(against: composed.resources.jobInputs, findings: findings)
  }

  /// Recording frames is quick, and finds an expression that gives no number.
  private func rehearse(slices: Int) throws {
    let tree = composed.tree
    let trials = slices / max(composed.pieceCount, 100)
    var earlier: Recording?
    for frame in (0..<tree.frameCount).sampled(trials) {
      earlier = try tree.record(at: tree.moment(ofFrame: frame), after: earlier)
    }
  }

  private mutating func checkFlashes(_ occasion: Occasion, loops: Bool) throws {
    let shown = pacedTree
    let frames = selection.pacedFrames ?? 0..<shown.frameCount
    guard let watch = composed.flashWatch(of: shown, frames: frames, loops: loops) else { return }
    if occasion == .beforeWriting, job.showFrames(to: watch) { return }
    do {
      try watchSmallFrames(with: watch)
    } catch let flash as Problem where flash.code == .flash {
      findings.add(flash)
    }
  }

  /// Of clips that differ only in their words, one that is far from flashing answers for all.
  private func watchSmallFrames(with watch: FlashWatch) throws {
    guard var design = digestOfLook else { return try watch.watchSmallFrames() }
    design.add(composed.motionOfTexts)
    var hasWatched = false
    let isHarmless = try store.harmlessDesigns.value(for: design) {
      try watch.watchSmallFrames()
      hasWatched = true
      return watch.worstSeverity < 0.5
    }
    if !isHarmless, !hasWatched { try watch.watchSmallFrames() }
  }
}
