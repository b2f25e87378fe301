import Glibc
import Support

/// The file system, with failures worded as problems.
package enum Files {
  package enum Kind: Sendable { case file, folder, other }

  /// The system's words for `errno`, such as "no such file or directory".
  package static var lastError: String { String(cString: strerror(errno)).lowercased() }

  package static func cannotWrite(_ what: String) -> Problem {
    let fix = errno == ENOSPC || errno == EDQUOT ? "Free some space, or write elsewhere." : nil
    return Problem("cannot write \(what): \(lastError)", fix: fix, kind: .failure)
  }

  private static func status(of path: String) -> stat? {
    var status = stat()
    return stat(path, &status) == 0 ? status : nil
  }

  /// What is at `path`, following links, or nil if nothing is.
  package static func kind(of path: String) -> Kind? {
    status(of: path).map { [S_IFREG: .file, S_IFDIR: .folder][$0.st_mode & S_IFMT] ?? .other }
  }

  package static func size(of path: String) -> Int? { status(of: path).map { Int($0.st_size) } }

  package static func isProgram(_ path: String) -> Bool {
    kind(of: path) == .file && access(path, X_OK) == 0
  }

  /// Reads a whole file, or standard input for `-`.
  package static func read(_ path: String, limit: Int = Limits.fileBytes) throws -> [UInt8] {
    func unreadable() -> Problem {
      Problem("cannot read \(path.quoted): \(lastError)", fix: "Check the path.")
    }
    func tooLarge() -> Problem {
      Limits.exceeded("\(path.quoted) is too large", limit: "\(limit.grouped) bytes")
    }
    let descriptor = path == "-" ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { throw unreadable() }
    defer { close(descriptor) }
    if path != "-", size(of: path) ?? 0 > limit { throw tooLarge() }
    var bytes: [UInt8] = []
    guard
      try drain(
        descriptor,
        { chunk in
          bytes += chunk
          if bytes.count > limit { throw tooLarge() }
        })
    else { throw unreadable() }
    return bytes
  }

  /// A digest of a file's contents, or nil if it cannot be read.
  package static func digest(of path: String) -> Digest? {
    let descriptor = open(path, O_RDONLY | O_CLOEXEC)
    defer { close(descriptor) }
    var digest = Digest()
    return drain(descriptor) { $0.withUnsafeBytes { digest.add(bytes: $0) } } ? digest : nil
  }

  /// Hands `take` all that can be read from `descriptor`. False if reading failed.
  static func drain(_ descriptor: Int32, _ take: (ArraySlice<UInt8>) throws -> Void) rethrows
    -> Bool
  {
    var chunk = [UInt8](repeating: 0, count: 1 << 16)
    while true {
      let count = Glibc.read(descriptor, &chunk, chunk.count)
      if count > 0 {
        try take(chunk[..<count])
      } else if count == 0 || errno != EINTR {
        return count == 0
      }
    }
  }

  /// Writes a new file, or adds to the end of one. `name` is what the user calls it.
  package static func write(_ bytes: UnsafeRawBufferPointer, to path: String, knownAs name: String)
    throws
  {
    let file = try OutputStream(path: path, knownAs: name)
    try file.write(bytes)
    try file.close()
  }

  /// Lends out a file's bytes to be changed in place, without reading them all into memory.
  package static func edit<Result>(
    _ path: String, _ body: (UnsafeMutableRawBufferPointer) -> Result
  ) -> Result? {
    let descriptor = open(path, O_RDWR | O_CLOEXEC)
    defer { close(descriptor) }
    guard let size = size(of: path),
      let start = mmap(nil, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0),
      start != MAP_FAILED
    else { return nil }
    defer { munmap(start, size) }
    return body(UnsafeMutableRawBufferPointer(start: start, count: size))
  }

  package static func truncate(_ path: String, to size: Int) -> Bool {
    Glibc.truncate(path, size) == 0
  }

  /// The names in a folder, sorted.
  package static func names(in folder: String) -> [String] {
    guard let directory = opendir(folder) else { return [] }
    defer { closedir(directory) }
    var names: [String] = []
    while let entry = readdir(directory) {
      let offset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
      names.append(
        String(cString: (UnsafeRawPointer(entry) + offset).assumingMemoryBound(to: CChar.self)))
    }
    return names.filter { $0 != "." && $0 != ".." }.sorted()
  }

  /// Makes a folder and its missing parents, and returns the ones that it made, outermost first.
  @discardableResult
  package static func makeFolder(_ path: String) throws -> [String] {
    if kind(of: path) == .folder { return [] }
    let parents = path.folder == path ? [] : try makeFolder(path.folder)
    guard mkdir(path, 0o777) == 0 || (errno == EEXIST && kind(of: path) == .folder) else {
      throw Problem("cannot make the folder \(path.quoted): \(lastError)", kind: .failure)
    }
    return parents + [path]
  }

  package static func move(_ path: String, to target: String) throws {
    guard rename(path, target) == 0 else { throw cannotWrite(target.quoted) }
  }

  /// Refuses a place that the file system would not take.
  package static func checkWritable(_ path: String, asFolder: Bool = false) throws {
    if !asFolder, let kind = kind(of: path), kind != .file {
      throw Problem(
        "\(path.quoted) is not a regular file", remedy: .nameRegularFile)
    }
    if let name = path.split(separator: "/").first(where: { $0.utf8.count > 255 }) {
      throw Limits.exceeded("the name \(name.quoted) is too long", limit: "255 bytes")
    }
    var existing = asFolder ? resolved(path) : resolved(path).folder
    while kind(of: existing) == nil, existing.folder != existing { existing = existing.folder }
    guard kind(of: existing) == .folder else {
      throw Problem(
        "\(existing.quoted) is a file, so it cannot hold \(path.quoted)",
        fix: "Choose another path.")
    }
    guard access(existing, W_OK) == 0 else {
      throw Problem(
        "the folder \(existing.quoted) is not writable",
        fix: "Choose another path, or change its permissions.")
    }
  }

  /// Removes a file, or a folder if it is empty.
  package static func remove(_ path: String) { _ = Glibc.remove(path) }

  /// The absolute path without links, as far as the path exists.
  package static func resolved(_ path: String) -> String {
    guard let real = realpath(path, nil) else {
      guard path.folder != path else { return path }
      let parent = resolved(path.folder)
      return path.fileName == "."
        ? parent : path.fileName == ".." ? parent.folder : parent.appending(path: path.fileName)
    }
    defer { free(real) }
    return String(cString: real)
  }
}
