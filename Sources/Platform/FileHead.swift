import Glibc

extension Files {
  /// The first `count` bytes of a file. Fewer if it is shorter or cannot be read.
  package static func head(of path: String, count: Int) -> [UInt8] {
    let descriptor = open(path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { return [] }
    defer { close(descriptor) }
    var bytes = [UInt8](repeating: 0, count: count)
    let filled = Glibc.read(descriptor, &bytes, count)
    return Array(bytes.prefix(max(filled, 0)))
  }
}
