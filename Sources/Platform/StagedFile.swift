import Glibc
import Support

/// A hidden file or folder beside a target, so that the target changes in one step or not at all.
///
/// It is locked while its process lives. So what a killed run left can be told from the work of a running one.
package final class StagedFile: Sendable {
  private static let host: String = {
    var name = [CChar](repeating: 0, count: 256)
    gethostname(&name, 255)
    return String(name.reduce(into: Digest()) { $0.add(Int($1)) }.hexadecimal.prefix(6))
  }()
  private static let sweptFolders = Memo<String, Bool>(capacity: 4096)
  /// Some cluster file systems show a lock on its own host only, so the files of other hosts must also be this old.
  private static let graceSeconds = 3600

  package let path: String
  private let target: String
  private let lock: Int32

  /// A link at `target` is followed, not replaced. With `isFolder`, the hidden folder lies inside `target`.
  package init(for target: String, isFolder: Bool = false) throws {
    self.target = Files.resolved(target)
    let folder = isFolder ? self.target : self.target.folder
    _ = Self.sweptFolders.value(for: folder) { Self.sweep(folder) }
    (path, lock) = try Self.create(in: folder, isFolder: isFolder, knownAs: target)
  }

  deinit { close(lock) }

  private static func create(in folder: String, isFolder: Bool, knownAs name: String) throws -> (
    String, Int32
  ) {
    while true {
      let path = folder.appending(
        path: ".textfx-\(host)-\(Digest(.random(in: 0...UInt64.max)).hexadecimal).tmp")
      let isMade = !isFolder || mkdir(path, 0o777) == 0
      let lock =
        isMade
        ? open(path, O_CLOEXEC | (isFolder ? O_RDONLY : O_RDWR | O_CREAT | O_EXCL), 0o666) : -1
      if lock < 0, !isMade || !isFolder || errno != ENOENT { throw Files.cannotWrite(name.quoted) }
      flock(lock, LOCK_EX)
      // Another run may have swept it away before it was locked.
      if Files.kind(of: path) != nil { return (path, lock) }
      close(lock)
    }
  }

  private static func sweep(_ folder: String) -> Bool {
    for name in Files.names(in: folder) where name.hasPrefix(".textfx-") && name.hasSuffix(".tmp") {
      let path = folder.appending(path: name)
      let descriptor = open(
        path,
        O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | (Files.kind(of: path) == .folder ? O_RDONLY : O_RDWR))
      defer { close(descriptor) }
      var status = stat()
      guard fstat(descriptor, &status) == 0,
        name.hasPrefix(".textfx-\(host)-") || time(nil) - status.st_mtim.tv_sec > graceSeconds,
        flock(descriptor, LOCK_EX | LOCK_NB) == 0
      else { continue }
      remove(path)
    }
    return true
  }

  private static func remove(_ path: String) {
    for name in Files.names(in: path) { Files.remove(path.appending(path: name)) }
    Files.remove(path)
  }

  package func commit() throws { try Files.move(path, to: target) }
  package func discard() { Self.remove(path) }

  /// Writes a whole file, and the folders that it needs.
  package static func write(_ text: String, to target: String) throws {
    try Files.makeFolder(target.folder)
    try Interruption.deferred {
      let file = try StagedFile(for: target)
      defer { file.discard() }
      try Array(text.utf8).withUnsafeBytes { try Files.write($0, to: file.path, knownAs: target) }
      try file.commit()
    }
  }
}
