import Glibc

extension Files {
  package static func head(of path: String, count: Int) -> [UInt8] {
    bytes(of: path, from: 0, count: count)
  }

  /// Fewer if the file is shorter or cannot be read.
  package static func bytes(of path: String, from start: Int, count: Int) -> [UInt8] {
    let descriptor = open(path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { return [] }
    defer { close(descriptor) }
    var bytes = [UInt8](repeating: 0, count: count)
    let filled = pread(descriptor, &bytes, count, start)
    return Array(bytes.prefix(max(filled, 0)))
  }
}
