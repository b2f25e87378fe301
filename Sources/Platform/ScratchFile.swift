internal import CSystem
import Glibc
import Synchronization

/// Bytes kept on disk for as long as the process lives. The file has no name, so nothing is left of
/// it however the process ends. It is a cache: where there is no room, it keeps nothing.
package final class ScratchFile: Sendable {
  /// The open file.
  private struct Room {
    let descriptor: Int32
    let capacity: Int
    var used = 0
  }

  private static let mostBytes = 4_000_000_000
  /// Unlike /tmp, it is not in memory on any common system.
  private static let defaultFolder = "/var/tmp"

  /// Nil until something is kept.
  private let room = Mutex<Room?>(nil)

  package init() {}

  deinit {
    if let descriptor = room.withLock({ $0?.descriptor }) { close(descriptor) }
  }

  /// Returns where the bytes start, or nil if they were not kept.
  package func append(_ bytes: UnsafeRawBufferPointer) -> Int? {
    let before = room.withLock { room in
      let before = room ?? Self.open()
      room = before
      room?.used += bytes.count
      return before
    }
    guard before.used + bytes.count <= before.capacity else { return nil }
    let written = pwrite(before.descriptor, bytes.baseAddress, bytes.count, before.used)
    return written == bytes.count ? before.used : nil
  }

  /// False if that failed.
  package func read(into bytes: UnsafeMutableRawBufferPointer, from start: Int) -> Bool {
    guard let descriptor = room.withLock({ $0?.descriptor }) else { return false }
    return pread(descriptor, bytes.baseAddress, bytes.count, start) == bytes.count
  }

  /// It takes a quarter of the free space at most, since the outputs may go to the same disk.
  private static func open() -> Room {
    let descriptor = tfx_open_nameless(Machine.variable("TMPDIR") ?? defaultFolder)
    let free = Int(clamping: tfx_room_for_file(descriptor))
    return Room(descriptor: descriptor, capacity: min(free / 4, mostBytes))
  }
}
