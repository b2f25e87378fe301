import Document
import Formats
import Jobs
import Support

/// A composition on its way to files or to memory.
struct Rendition {
  let composition: Composition
  let run: RunOptions
  let store: Store
  let warnings: Warnings

  /// Returns the warnings.
  func write(to paths: [String]) throws -> [String] {
    let request = try request(for: paths)
    guard !paths.isEmpty else { return warnings.all.map(\.summary) }
    try request.checkPaths(warnings: warnings)
    try request.refuseFlashesOnChannel()
    for concession in try request.job.run().compactMap(\.concession) { warnings.add(concession) }
    return warnings.all.map(\.summary)
  }

  func frames() throws -> Frames {
    Frames(of: try request(for: []).pacedScene, warnings: warnings.all.map(\.summary))
  }

  func request(for paths: [String]) throws -> RenderRequest {
    var run = run
    run.output = paths.map { Located($0) }
    var circumstances = RenderRequest.Circumstances()
    circumstances.isCheck = paths.isEmpty
    return try store.reading {
      try RenderRequest(
        composition, run: run, store: store, circumstances: circumstances, warnings: warnings)
    }
  }
}
