import Platform
import Support

/// The share of a table's rows that one of several runs renders.
package struct Shard: Equatable, Sendable {
  package static let whole = Shard(number: 1, count: 1)

  /// From 1.
  package let number: Int
  package let count: Int

  /// Rows are dealt out in turn, so that neighbours, which tend to cost the same, are spread.
  func holds(row index: Int) -> Bool { index % count == number - 1 }
}

extension Shard {
  /// `K/N`, `auto` or `auto/N`.
  package init(parsing text: String) throws {
    let parts = text.split(separator: "/", omittingEmptySubsequences: false).map(\.trimmed)
    let given = parts.count == 2 ? Int32(parts[1]).map(Int.init) : nil
    let (number, count) =
      parts[0] == "auto" && (parts.count == 1 || given != nil)
      ? try Self.fromScheduler(count: given) : (Int(parts[0]) ?? 0, given ?? 0)
    guard number >= 1, number <= count else {
      throw Problem(
        "\(parts[0] == "auto" ? "task \(number) of \(count)" : text.quoted) is not a shard",
        fix: "Write K/N with K from 1 to N, such as 2/8, or auto.")
    }
    self.init(number: number, count: count)
  }

  private static func fromScheduler(count given: Int?) throws -> (Int, Int) {
    func value(_ name: String) -> Int? {
      Machine.variable(name).flatMap { Int32($0) }.map(Int.init)
    }
    if let task = value("SLURM_ARRAY_TASK_ID"), let count = value("SLURM_ARRAY_TASK_COUNT") {
      let (first, step) = (
        value("SLURM_ARRAY_TASK_MIN") ?? 0, max(value("SLURM_ARRAY_TASK_STEP") ?? 1, 1)
      )
      guard value("SLURM_ARRAY_TASK_MAX").map({ $0 == first + (count - 1) * step }) ?? true else {
        throw Problem(
          "the Slurm array has gaps", fix: "Use a range such as --array=1-8, or give --shard K/N.")
      }
      return ((task - first) / step + 1, given ?? count)
    }
    guard let index = value("JOB_COMPLETION_INDEX") else {
      throw Problem(
        "this is neither a Slurm array (SLURM_ARRAY_TASK_ID) nor a Kubernetes indexed job (JOB_COMPLETION_INDEX)",
        fix: "Give --shard K/N.")
    }
    guard let count = given ?? value("JOB_COMPLETIONS") else {
      throw Problem(
        "Kubernetes does not tell a pod how many there are",
        fix: "Write auto/N with the job's completions, or set JOB_COMPLETIONS.")
    }
    return (index + 1, count)
  }
}
