import Synchronization

/// Collects the errors, warnings and notes of one clip, each once.
///
/// An error that is collected lets the work go on, so that one run finds all that is wrong. Nothing
/// is written before `throwErrors` has been called.
package final class Findings: Sendable {
  /// The findings in order, and as a set to look them up in.
  private struct Kept {
    var list: [Problem] = []
    var set: Set<Problem> = []
    var waived: Set<FindingCode> = []

    func isWaived(_ problem: Problem) -> Bool { problem.code.map(waived.contains) ?? false }
  }

  private let kept = Mutex(Kept())

  package init() {}

  package func warn(_ cause: String, fix: String? = nil, at place: Place? = nil) {
    add(Problem(cause, fix: fix, at: place))
  }

  package func note(_ cause: String, fix: String? = nil, at place: Place? = nil) {
    add(Problem(cause, fix: fix, at: place).asNote)
  }

  /// A problem is a warning unless it has been given another grade.
  package func add(_ problem: Problem) {
    kept.withLock { kept in
      if kept.set.insert(problem).inserted { kept.list.append(problem) }
    }
  }

  /// Findings of these sorts no longer count, whether they have come or are still to come.
  package func waive(_ codes: [FindingCode]) { kept.withLock { $0.waived.formUnion(codes) } }

  package func isWaived(_ code: FindingCode) -> Bool { kept.withLock { $0.waived.contains(code) } }

  /// Makes warnings of the errors that the user may intend.
  package func lowerWaivableErrors() {
    kept.withLock { kept in
      for index in kept.list.indices where kept.list[index].waiver != nil {
        kept.list[index].waiver = nil
        kept.list[index].details.grade = .warning
      }
    }
  }

  package var all: [Problem] { kept.withLock { kept in kept.list.filter { !kept.isWaived($0) } } }
  package var errors: [Problem] { all.filter { $0.grade == .error } }
  package var warnings: [Problem] { all.filter { $0.grade == .warning } }
  package var notes: [Problem] { all.filter { $0.grade == .note } }

  /// Throws the first error, with the others in its details.
  package func throwErrors() throws {
    try errors.mapGatheringErrors { error -> Void in throw error }
  }
}

/// How grave a finding is.
package enum Grade: String, Sendable {
  /// The asset would be wrong, so nothing is written.
  case error
  /// The asset is whole, and could be better.
  case warning
  /// What was done as the user said.
  case note
}

extension Problem {
  /// Among findings. A problem that is thrown is an error whatever this says.
  package var grade: Grade { details.grade }

  package var asNote: Problem {
    var note = self
    note.details.grade = .note
    return note
  }

  /// An error that nobody can intend.
  package var asError: Problem {
    var error = self
    error.details.grade = .error
    return error
  }

  /// An error that the user may intend, and can waive by its code.
  package func asError(_ code: FindingCode) -> Problem {
    var error = coded(code).asError
    error.waiver = #"If it is meant, set "allow" to "\#(code.rawValue)"."#
    return error
  }
}
