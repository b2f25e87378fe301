internal import CSystem
import Glibc

extension [UInt8] {
  /// The standard library's search takes a minute for the largest file.
  package func contains(text: String) -> Bool { tfx_contains(self, count, text) }
}

/// Whether two stretches of memory, which may overlap, hold the same bytes.
package func areEqual(_ left: UnsafeRawPointer, _ right: UnsafeRawPointer, byteCount: Int) -> Bool {
  memcmp(left, right, byteCount) == 0
}
