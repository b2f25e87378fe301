import Support

/// One line on a terminal that shows the frames done and the time left.
package struct ProgressBar {
  private let start = Machine.uptime
  private var isShown = false

  mutating func show(done: Int, total: Int) {
    guard let width = Console.terminalWidth else { return }
    Console.status("\r\(Self.line(done: done, total: total, elapsed: Machine.uptime - start, width: width))\u{1B}[K")
    isShown = true
  }

  func erase() { if isShown { Console.status("\r\u{1B}[K") } }

  package static func line(done: Int, total: Int, elapsed: Double, width: Int) -> String {
    let left = done == 0 ? nil : Int((elapsed * Double(total - done) / Double(done)).rounded(.up))
    let time = done == total ? ", finishing" : left.map { ", \($0 / 60):\(($0 % 60).padded(to: 2)) left" } ?? ""
    let cells = (width - 40).clamped(to: 0...40)
    let filled = cells * done / max(total, 1)
    let bar = "[" + String(repeating: "#", count: filled) + String(repeating: "-", count: cells - filled) + "] "
    return String(((cells > 0 ? bar : "") + "\(done)/\(total) frames\(time)").prefix(max(width - 1, 0)))
  }
}
