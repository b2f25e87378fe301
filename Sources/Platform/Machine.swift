internal import CSystem
import Glibc
import Support

/// Facts about the process's surroundings.
package enum Machine {
  /// A variable of the environment, unless it is unset or empty.
  package static func variable(_ name: String) -> String? {
    getenv(name).map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
  }

  /// Ends the process.
  package static func exit(code: Int32) -> Never { Glibc.exit(code) }

  /// The cores available to the process: its affinity, or a container's CPU quota if that is less.
  package static let cores = countCores()

  private static func countCores() -> Int {
    let older =
      numbers(in: "/sys/fs/cgroup/cpu/cpu.cfs_quota_us")
      + numbers(in: "/sys/fs/cgroup/cpu/cpu.cfs_period_us")
    return (controlGroupValues("cpu.max") + [older]).reduce(max(1, Int(tfx_allowed_processors()))) {
      cores, quota in
      quota.count == 2 && quota[0] > 0 && quota[1] > 0
        ? min(cores, (quota[0] + quota[1] - 1) / quota[1]) : cores
    }
  }

  /// The most bytes that the process may have: the machine's memory, or a container's or a ulimit's if that is less.
  package static let memory =
    (controlGroupValues("memory.max") + [numbers(in: "/sys/fs/cgroup/memory/memory.limit_in_bytes")])
    .joined()
    .reduce(Int(clamping: tfx_allowed_memory()), min)

  /// In a container the process's control group is the root. Under systemd, any group above it may set a limit.
  private static func controlGroupValues(_ name: String) -> [[Int]] {
    let own =
      words(in: "/proc/self/cgroup").first { $0.hasPrefix("0::/") }.map { String($0.dropFirst(3)) }
      ?? "/"
    return sequence(first: own) { $0 == "/" ? nil : $0.folder }.map {
      numbers(in: "/sys/fs/cgroup" + $0.appending(path: name))
    }
  }

  private static func words(in path: String) -> [Substring] {
    String(decoding: (try? Files.read(path)) ?? [], as: UTF8.self).split(
      whereSeparator: \.isWhitespace)
  }

  private static func numbers(in path: String) -> [Int] { words(in: path).compactMap { Int($0) } }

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
