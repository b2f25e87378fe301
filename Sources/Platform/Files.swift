import Glibc
import Support

/// The file system, with failures worded as problems.
package enum Files {
  /// What a path can lead to.
  package enum Kind: Sendable { case file, folder, other }

  /// The system's words for `errno`, such as "no such file or directory".
  package static var lastError: String { String(cString: strerror(errno)).lowercased() }

  /// What is at `path`, following links, or nil if nothing is.
  package static func kind(of path: String) -> Kind? {
    guard let status = status(of: path) else { return nil }
    switch status.st_mode & S_IFMT {
    case S_IFREG: return .file
    case S_IFDIR: return .folder
    default: return .other
    }
  }

  package static func size(of path: String) -> Int? {
    status(of: path).map { Int($0.st_size) }
  }

  /// When it was last written or touched, in seconds since 1970.
  package static func date(of path: String) -> Double? {
    status(of: path).map { Double($0.st_mtim.tv_sec) + Double($0.st_mtim.tv_nsec) / 1e9 }
  }

  package static func isProgram(_ path: String) -> Bool {
    kind(of: path) == .file && access(path, X_OK) == 0
  }

  static func status(of path: String) -> stat? {
    var status = stat()
    return stat(path, &status) == 0 ? status : nil
  }

  /// The absolute path without links, as far as the path exists.
  package static func resolved(_ path: String) -> String {
    if let real = realpath(path, nil) {
      defer { free(real) }
      return String(cString: real)
    }
    guard path.folder != path else { return path }
    let parent = resolved(path.folder)
    switch path.fileName {
    case ".": return parent
    case "..": return parent.folder
    case let name: return parent.appending(path: name)
    }
  }

  /// The relative path that leads from a folder to a file, once links are followed.
  package static func path(to path: String, from folder: String) -> String {
    let start = resolved(folder).split(separator: "/")
    let target = resolved(path).split(separator: "/")
    let sharedCount = zip(start, target).prefix { $0 == $1 }.count
    let up = [Substring](repeating: "..", count: start.count - sharedCount)
    return (up + target.dropFirst(sharedCount)).joined(separator: "/")
  }

  /// The names in a folder, sorted.
  package static func names(in folder: String) -> [String] {
    guard let directory = opendir(folder) else { return [] }
    defer { closedir(directory) }
    let nameOffset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
    var names: [String] = []
    while let entry = readdir(directory) {
      let nameStart = UnsafeRawPointer(entry) + nameOffset
      let name = String(cString: nameStart.assumingMemoryBound(to: CChar.self))
      if name != ".", name != ".." { names.append(name) }
    }
    return names.sorted()
  }

  /// Reads a whole file, or standard input for `-`.
  package static func read(_ path: String, limit: Int = Limits.fileBytes) throws -> [UInt8] {
    var bytes: [UInt8] = []
    if path != "-", let size = size(of: path), size <= limit { bytes.reserveCapacity(size) }
    try read(path, limit: limit) { bytes += $0 }
    return bytes
  }

  /// The same, a piece at a time.
  package static func read(_ path: String, limit: Int, take: (ArraySlice<UInt8>) throws -> Void)
    throws
  {
    guard !path.isURL else {
      throw Problem("\(path.quoted) is a URL, and this must be a file", fix: "Download it first.")
    }
    func unreadable() -> Problem {
      Problem("cannot read \(path.quoted): \(lastError)", fix: "Check the path.")
    }
    func checkSize(_ size: Int) throws {
      guard size > limit else { return }
      throw Limits.exceeded("\(path.quoted) is too large", limit: "\(limit.grouped) bytes")
    }

    InputFiles.noteInCurrentJob(path)
    let isStandardInput = path == "-"
    let descriptor = isStandardInput ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { throw unreadable() }
    defer { close(descriptor) }
    if !isStandardInput { try checkSize(size(of: path) ?? 0) }

    var count = 0
    let reachedEnd = try drain(descriptor) { chunk in
      count += chunk.count
      try checkSize(count)
      try take(chunk)
    }
    guard reachedEnd else { throw unreadable() }
  }

  /// A digest of a file's contents, or nil if it cannot be read.
  package static func digest(of path: String) -> Digest? {
    let descriptor = open(path, O_RDONLY | O_CLOEXEC)
    defer { close(descriptor) }
    var digest = Digest()
    let reachedEnd = drain(descriptor) { chunk in
      chunk.withUnsafeBytes { digest.add(bytes: $0) }
    }
    return reachedEnd ? digest : nil
  }

  /// Hands `take` all that can be read from `descriptor`. False if reading failed.
  static func drain(
    _ descriptor: Int32, _ take: (ArraySlice<UInt8>) throws -> Void
  ) rethrows -> Bool {
    var chunk = [UInt8](unsafeUninitializedCapacity: 1 << 16) { _, count in count = 1 << 16 }
    while true {
      let count = Glibc.read(descriptor, &chunk, chunk.count)
      if count == 0 { return true }
      if count > 0 {
        try take(chunk[..<count])
      } else if errno != EINTR {
        return false
      }
    }
  }
}
