import Authoring
import Platform
import Support

/// Results go to standard output; everything else goes to standard error.
enum Console {
  enum Level: String {
    case error, warning, note

    fileprivate var color: Int { self == .error ? 31 : self == .warning ? 33 : 36 }
  }

  /// The width of standard error, if it is a terminal that can redraw a line.
  static let terminalWidth = Machine.variable("TERM") == "dumb" ? nil : Machine.terminalWidth(of: 2)

  /// A reader such as `head` may stop early, which is no failure.
  static func print(_ text: String) throws {
    try OutputStream.standardOutput().write(text + "\n", mayBeCutOff: true)
  }

  /// A message that cannot be shown is no reason to fail.
  static func status(_ text: String) { try? OutputStream.standardError().write(text) }

  static func report(_ problem: Problem, as level: Level) {
    let isColored = terminalWidth != nil && Machine.variable("NO_COLOR") == nil
    let label =
      isColored ? "\u{1B}[1;\(level.color)m\(level.rawValue):\u{1B}[0m" : "\(level.rawValue):"
    status("textfx: \(label) \(problem.inFlagTerms)\n")
  }

  /// Shows the warnings, and fails if they are to count as errors.
  static func report(_ warnings: Warnings, isStrict: Bool) throws {
    for warning in warnings.all { report(warning, as: .warning) }
    if isStrict, !warnings.all.isEmpty {
      throw Problem(
        "stopped by \(warnings.all.count.counted("warning"))",
        fix: "Correct the above, or leave out --strict.",
        at: .named("--strict"))
    }
  }

  /// Rows with their columns lined up.
  static func table(_ rows: [[String]], indent: String = "") -> String {
    let widths = (0..<(rows.first?.count ?? 0)).map { column in
      rows.map { $0[column].count }.max() ?? 0
    }
    return rows.map { row in
      indent
        + zip(row, widths).map { $0 + String(repeating: " ", count: $1 - $0.count) }.joined(
          separator: "  "
        ).trimmed
    }.joined(separator: "\n")
  }
}
