internal import CSystem
import Glibc

/// Facts about the process's surroundings.
package enum Machine {
  /// A variable of the environment, unless it is unset or empty.
  package static func variable(_ name: String) -> String? {
    getenv(name).map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
  }

  /// The cores available to the process: its affinity, or a container's CPU quota if that is less.
  package static let cores = countCores()

  private static func countCores() -> Int {
    func numbers(_ name: String) -> [Int] {
      let bytes = (try? Files.read("/sys/fs/cgroup/\(name)")) ?? []
      return String(decoding: bytes, as: UTF8.self).split(whereSeparator: \.isWhitespace).compactMap { Int($0) }
    }
    let allowed = max(1, Int(tfx_allowed_processors()))
    let quota = numbers("cpu.max") + numbers("cpu/cpu.cfs_quota_us") + numbers("cpu/cpu.cfs_period_us")
    guard quota.count == 2, quota[0] > 0, quota[1] > 0 else { return allowed }
    return min(allowed, (quota[0] + quota[1] - 1) / quota[1])
  }

  /// The width in columns of the terminal at `descriptor`, if it is one.
  package static func terminalWidth(of descriptor: Int32) -> Int? {
    let width = Int(tfx_terminal_width(descriptor))
    return width > 0 ? width : nil
  }

  /// Seconds on a clock that never goes back.
  package static var uptime: Double {
    var now = timespec()
    clock_gettime(CLOCK_MONOTONIC, &now)
    return Double(now.tv_sec) + Double(now.tv_nsec) / 1e9
  }

  /// The path of a program: `name` itself if it has a slash, else the first match in `PATH`.
  package static func findProgram(_ name: String) -> String? {
    if name.contains("/") { return Files.isProgram(name) ? name : nil }
    let folders = (variable("PATH") ?? "/usr/local/bin:/usr/bin:/bin").split(separator: ":")
    return folders.map { "\($0)/\(name)" }.first(where: Files.isProgram)
  }
}
