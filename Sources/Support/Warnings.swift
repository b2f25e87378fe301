import Synchronization

/// Collects what the user should know but what does not stop the work. Each warning is kept once.
package final class Warnings: Sendable {
  /// The warnings in order, and as a set to look them up in.
  private struct Kept {
    var list: [Problem] = []
    var set: Set<Problem> = []
  }

  private let kept = Mutex(Kept())

  package init() {}

  package func add(_ cause: String, fix: String? = nil, at place: Place? = nil) {
    add(Problem(cause, fix: fix, at: place))
  }

  package func add(_ problem: Problem) {
    kept.withLock { kept in
      if kept.set.insert(problem).inserted { kept.list.append(problem) }
    }
  }

  package var all: [Problem] { kept.withLock { $0.list } }
}
