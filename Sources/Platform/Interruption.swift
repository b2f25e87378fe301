internal import CSystem
import Support

/// SIGINT, SIGTERM and SIGHUP. Nothing changes for a program that never calls `install`.
package enum Interruption {
  package static func install() { tfx_catch_interruptions() }

  /// Runs `body`, in which a signal does not end the process but makes `check` throw.
  package static func deferred<Result>(_ body: () throws -> Result) rethrows -> Result {
    tfx_defer_interruptions(true)
    defer { tfx_defer_interruptions(false) }
    return try body()
  }

  package static var signal: Int32? { tfx_interruption() == 0 ? nil : tfx_interruption() }

  package static func check() throws {
    if let signal { throw Problem("interrupted", kind: .interrupted(signal: signal)) }
  }
}
