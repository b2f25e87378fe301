import Support
import Synchronization

/// Finds settings that do nothing. One flag or style may reach many layers, and it is enough that one of them uses it.
final class Usage: Sendable {
  private struct State {
    var used: Set<String> = []
    var unused: [(key: String, problem: Problem, isError: Bool)] = []
  }

  private let state = Mutex(State())

  func noteUse(of key: String) { state.withLock { _ = $0.used.insert(key) } }

  /// `problem` stands unless `key` is used elsewhere.
  func noteNoUse(of key: String, _ problem: Problem, isError: Bool = false) {
    state.withLock { state in
      if !state.unused.contains(where: { $0.key == key }) {
        state.unused.append((key, problem, isError))
      }
    }
  }

  func report(to warnings: Warnings) throws {
    for (_, problem, isError) in state.withLock({ state in
      state.unused.filter { !state.used.contains($0.key) }
    }) {
      if isError { throw problem }
      warnings.add(problem.cause, fix: problem.fix, at: problem.place)
    }
  }
}
