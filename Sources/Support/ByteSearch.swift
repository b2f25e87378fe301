internal import CSystem

extension [UInt8] {
  /// The standard library's search takes a minute for the largest file.
  package func contains(text: String) -> Bool { tfx_contains(self, count, text) }
}
