import Composer
import Formats
import Support

/// All that is wrong with one clip.
///
/// An error ends composing. If it is a layer's, the clip is composed again without that layer, so
/// that the faults of the others are found too.
struct ClipInspection {
  private static let mostExcusedLayers = 20
  /// About this many letters are drawn on trial.
  private static let rehearsedSlices = 300

  private(set) var findings: [Finding] = []
  /// Nil if it cannot be composed, even without its faulty layers.
  private(set) var request: RenderRequest?

  init(
    _ maker: ClipMaker, values: Variables, size: Setting?, checksFlashes: Bool = true
  ) throws {
    var circumstances = RenderRequest.Circumstances()
    circumstances.isCheck = true
    while circumstances.excusedLayers.count <= Self.mostExcusedLayers {
      let warnings = Warnings()
      let isWhole = circumstances.excusedLayers.isEmpty
      var culprit: Problem.LayerMark?
      do {
        let request = try maker.clip(
          for: values, size: size, circumstances: circumstances, warnings: warnings
        ).request
        self.request = request
        try request.rehearse(slices: Self.rehearsedSlices)
        try request.checkLegibility()
        if checksFlashes, let flash = try request.flashProblem() {
          add(flash, request.hasChannel ? .error : .warning)
        }
      } catch let problem as Problem where problem.kind == .request {
        for error in problem.withOthers { add(error, .error) }
        culprit = problem.details.layer
      }
      // Without some of its layers, a clip has settings that do nothing.
      for warning in warnings.all where isWhole || warning.code != nil { add(warning, .warning) }
      guard let culprit, circumstances.excusedLayers.insert(culprit).inserted else { return }
    }
  }

  private mutating func add(_ problem: Problem, _ severity: Finding.Severity) {
    let finding = Finding(problem, severity)
    // Each composing makes its places anew, so they are compared in words.
    let isKnown = findings.contains { known in
      known.problem.cause == problem.cause && known.problem.summary == finding.problem.summary
    }
    if !isKnown { findings.append(finding) }
  }
}
