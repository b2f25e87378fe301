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

extension UnsafeMutablePointer {
  /// Memory for pixels, to be given back with `release`. If there is none, a program that has
  /// installed `Interruption` ends with an error.
  package static func reserve(count: Int) -> Self {
    allocateBytes(count * MemoryLayout<Pointee>.stride).bindMemory(
      to: Pointee.self, capacity: count)
  }

  package func release() { free(self) }
}

/// Not inlined, since other modules do not see the C function.
@inline(never)
private func allocateBytes(_ count: Int) -> UnsafeMutableRawPointer { tfx_allocate(count) }

extension UnsafeRawBufferPointer {
  package func hasSameBytes(as other: UnsafeRawBufferPointer) -> Bool {
    guard let start = baseAddress, let otherStart = other.baseAddress else {
      return count == other.count
    }
    return count == other.count && memcmp(start, otherStart, count) == 0
  }
}
