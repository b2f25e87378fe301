import Support
import Templates

/// One side's asset, which is composed and checked only as far as it is asked.
final class ComparedClip {
  let asset: DiffSide.Asset
  let side: DiffSide
  /// Nil if it cannot be bound.
  private(set) var bound: BoundScene?
  private let found = Findings()
  private var fault: Problem?
  private var composed: RenderRequest?
  private var isChecked = false

  init(_ asset: DiffSide.Asset, of side: DiffSide) throws {
    self.asset = asset
    self.side = side
    try attempt { bound = try side.bind(asset, findings: found) }
  }

  /// Nil if it cannot be composed.
  func request() throws -> RenderRequest? {
    guard let bound, composed == nil, fault == nil else { return composed }
    try attempt { composed = try side.compose(bound, findings: found) }
    return composed
  }

  /// Its errors and warnings.
  func findings() throws -> [Finding] {
    if var request = try request(), !isChecked {
      isChecked = true
      try attempt { try request.check(.amongRows) }
    }
    let known = found.errors + found.warnings
    let others = (fault?.withOthers ?? []).filter { !known.contains($0) }
    return others.map { Finding($0, .error) } + known.map(Finding.init)
  }

  private func attempt(_ step: () throws -> Void) throws {
    do {
      try step()
    } catch let problem as Problem where problem.kind == .request {
      fault = problem
    }
  }
}
