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

  /// The signal that has come while they were deferred, if one has.
  package static var signal: Int32? {
    let number = tfx_interruption()
    return number == 0 ? nil : number
  }

  package static func check() throws {
    if let signal { throw Problem("interrupted", kind: .interrupted(signal: signal)) }
  }
}
