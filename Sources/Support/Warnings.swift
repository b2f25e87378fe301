import Synchronization

/// Collects what the user should know but what does not stop the work. Each warning is kept once.
package final class Warnings: Sendable {
  private let problems = Mutex<[Problem]>([])

  package init() {}

  package func add(_ cause: String, fix: String? = nil, at place: Place? = nil) {
    add(Problem(cause, fix: fix, at: place))
  }

  package func add(_ problem: Problem) {
    problems.withLock { problems in
      if !problems.contains(problem) { problems.append(problem) }
    }
  }

  package var all: [Problem] { problems.withLock { $0 } }
}
