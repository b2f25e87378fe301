import Support
import Synchronization

/// Finds settings that do nothing.
///
/// One flag or style may reach many layers, and it is enough that one of them uses it.
package final class Usage: Sendable {
  /// What is said of a setting unless something uses it.
  private struct Doubt {
    let subject: String
    let problem: Problem
    let isError: Bool
  }

  /// What has been noted so far.
  private struct State {
    var used: Set<String> = []
    var doubted: Set<String> = []
    var doubts: [Doubt] = []
  }

  private let state = Mutex(State())

  package init() {}

  package func noteUse(of subject: String) {
    state.withLock { _ = $0.used.insert(subject) }
  }

  /// `problem` stands unless `subject` is used elsewhere.
  package func noteNoUse(of subject: String, _ problem: Problem, isError: Bool = false) {
    state.withLock { state in
      guard state.doubted.insert(subject).inserted else { return }
      state.doubts.append(Doubt(subject: subject, problem: problem, isError: isError))
    }
  }

  package func report(to warnings: Warnings) throws {
    let standing = state.withLock { state in
      state.doubts.filter { !state.used.contains($0.subject) }
    }
    for doubt in standing {
      if doubt.isError { throw doubt.problem }
      warnings.add(doubt.problem)
    }
  }
}
