internal import CSystem
import Support

/// What ends a run early: SIGINT, SIGTERM, SIGHUP and a failed allocation. Nothing changes for a
/// program that never calls `install`.
///
/// No loop has to look out for them. Work that does not reach a `check` soon after a signal is
/// stopped where it is, and its children, staged files and empty new folders are removed for it.
package enum Interruption {
  package static func install() {
    tfx_catch_interruptions()
    tfx_keep_freed_memory()
    let advice = Remedy.useSmallerCanvas.advice
    tfx_catch_memory_shortage("textfx: error: the process ran out of memory. \(advice)\n")
  }

  /// Runs `body` to its end, whatever comes. It is for giving finished outputs their names.
  package static func committing(_ body: () throws -> Void) rethrows {
    tfx_begin_commit()
    defer { tfx_end_commit() }
    try body()
  }

  /// Has a folder removed if the process is stopped while it is empty.
  package static func note(newFolder path: String) { tfx_note_new_folder(path) }
  package static func forget(newFolder path: String) { tfx_forget_new_folder(path) }

  /// Runs `body`, in which a signal does not end the process at once but makes `check` throw.
  package static func deferred<Result>(_ body: () throws -> Result) rethrows -> Result {
    tfx_defer_interruptions(true)
    defer { tfx_defer_interruptions(false) }
    return try body()
  }

  /// For a server, before it starts its threads: from now on a signal only ends `wait`.
  package static func holdForWaiting() { tfx_hold_interruptions() }

  package static func wait() { tfx_wait_for_interruption() }

  /// The signal that has come while they were deferred, if one has.
  package static var signal: Int32? {
    let number = tfx_interruption()
    return number == 0 ? nil : number
  }

  package static func check() throws {
    if let signal { throw Problem("interrupted", kind: .interrupted(signal: signal)) }
  }
}
