import Platform
import Support

/// What is done and the time left: one line that is redrawn on a terminal, and elsewhere, if asked for, plain lines.
package struct ProgressBar {
  /// Plain lines come at each tenth of the work, and at least this often while it advances.
  private static let longestSilence = 30.0

  private let noun: String
  private let isQuiet: Bool
  private let logs: Bool
  private let start = Machine.uptime
  private var last: (done: Int, time: Double)?

  init(counting noun: String, isQuiet: Bool, logs: Bool = false) {
    (self.noun, self.isQuiet, self.logs) = (noun, isQuiet, logs)
  }

  mutating func show(done: Int, total: Int) {
    guard !isQuiet, total > 0 else { return }
    let elapsed = Machine.uptime - start
    if let width = Console.terminalWidth {
      Console.status(
        "\r\(Self.line(done: done, total: total, of: noun, elapsed: elapsed, width: width))\u{1B}[K"
      )
    } else {
      let (before, time) = last ?? (0, 0)
      guard logs, done > before,
        done * 10 / total > before * 10 / total || elapsed - time > Self.longestSilence
      else {
        return
      }
      Console.status(
        "textfx: \(Self.words(done: done, total: total, of: noun, elapsed: elapsed))\n")
    }
    last = (done, elapsed)
  }

  func erase() { if last != nil, Console.terminalWidth != nil { Console.status("\r\u{1B}[K") } }

  private static func words(done: Int, total: Int, of noun: String, elapsed: Double) -> String {
    let left = done == 0 ? nil : Int((elapsed * Double(total - done) / Double(done)).rounded(.up))
    return "\(done)/\(total) \(noun)"
      + (done == total
        ? ", finishing" : left.map { ", \($0 / 60):\(($0 % 60).padded(to: 2)) left" } ?? "")
  }

  package static func line(
    done: Int, total: Int, of noun: String = "frames", elapsed: Double, width: Int
  ) -> String {
    let cells = (width - 34 - noun.count).clamped(to: 0...40)
    let filled = cells * done / max(total, 1)
    let bar =
      "[" + String(repeating: "#", count: filled) + String(repeating: "-", count: cells - filled)
      + "] "
    return String(
      ((cells > 0 ? bar : "") + words(done: done, total: total, of: noun, elapsed: elapsed)).prefix(
        max(width - 1, 0)))
  }
}
