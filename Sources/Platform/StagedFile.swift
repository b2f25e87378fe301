internal import CSystem
import Glibc
import Support

/// A hidden file or folder beside a target, so that the target changes in one step or not at all.
///
/// It is locked while its process lives. So what a killed run left can be told from the work of a
/// running one.
package final class StagedFile: Sendable {
  private static let prefix = ".textfx-"
  private static let suffix = ".tmp"
  /// How the names that this host gives begin.
  private static let hostPrefix = "\(prefix)\(hostDigest().hexadecimal.prefix(6))-"
  /// Some cluster file systems show a lock on its own host only, so the files of other hosts must
  /// also be this old to count as abandoned.
  private static let graceSeconds = 3600
  private static let sweptFolders = Memo<String, Void>(capacity: 4096)

  package let path: String
  private let target: String
  private let lock: Int32
  /// Nil unless the file is in memory.
  private let take: (@Sendable ([UInt8]) throws -> Void)?

  /// A link at `target` is followed, not replaced. With `isFolder`, the hidden folder lies inside
  /// `target`.
  package init(for target: String, isFolder: Bool = false) throws {
    self.target = Files.resolved(target)
    take = nil
    let folder = isFolder ? self.target : self.target.folder
    Self.sweptFolders.value(for: folder) { Self.sweep(folder) }

    while true {
      let path = folder.appending(path: Self.randomName())
      if let lock = try Self.createLocked(path, isFolder: isFolder, knownAs: target) {
        self.path = path
        self.lock = lock
        return
      }
    }
  }

  /// A file in memory, whose bytes `take` gets when it is committed.
  package init(handingTo take: @escaping @Sendable ([UInt8]) throws -> Void) throws {
    lock = tfx_open_in_memory()
    guard lock >= 0 else { throw Files.cannotWrite("a file in memory") }
    path = "/proc/self/fd/\(lock)"
    target = path
    self.take = take
  }

  deinit { close(lock) }

  package func commit() throws {
    guard let take else { return try Files.move(path, to: target) }
    try take(Files.read(path))
  }

  package func discard() {
    if take == nil { Self.remove(path) }
  }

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

  private static func hostDigest() -> Digest {
    var name = [CChar](repeating: 0, count: 256)
    gethostname(&name, name.count - 1)
    var digest = Digest()
    for byte in name { digest.add(Int(byte)) }
    return digest
  }

  private static func randomName() -> String {
    let number = UInt64.random(in: 0...UInt64.max)
    return hostPrefix + Digest(number).hexadecimal + suffix
  }

  /// The descriptor that holds the lock, or nil if another run swept `path` before it was locked.
  private static func createLocked(
    _ path: String, isFolder: Bool, knownAs name: String
  ) throws -> Int32? {
    if isFolder, mkdir(path, 0o777) != 0 { throw Files.cannotWrite(name.quoted) }
    let mode = isFolder ? O_RDONLY : O_RDWR | O_CREAT | O_EXCL
    let descriptor = open(path, mode | O_CLOEXEC, 0o666)
    guard descriptor >= 0 else {
      if isFolder, errno == ENOENT { return nil }
      throw Files.cannotWrite(name.quoted)
    }
    flock(descriptor, LOCK_EX)
    guard Files.kind(of: path) != nil else {
      close(descriptor)
      return nil
    }
    return descriptor
  }

  /// Removes what killed runs have left in `folder`.
  private static func sweep(_ folder: String) {
    for name in Files.names(in: folder) where name.hasPrefix(prefix) && name.hasSuffix(suffix) {
      removeIfAbandoned(folder.appending(path: name), isOfThisHost: name.hasPrefix(hostPrefix))
    }
  }

  private static func removeIfAbandoned(_ path: String, isOfThisHost: Bool) {
    let mode = Files.kind(of: path) == .folder ? O_RDONLY : O_RDWR
    let descriptor = open(path, mode | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK)
    defer { close(descriptor) }
    var status = stat()
    guard fstat(descriptor, &status) == 0 else { return }
    let age = time(nil) - status.st_mtim.tv_sec
    guard isOfThisHost || age > graceSeconds else { return }
    guard flock(descriptor, LOCK_EX | LOCK_NB) == 0 else { return }
    remove(path)
  }

  private static func remove(_ path: String) {
    for name in Files.names(in: path) { Files.remove(path.appending(path: name)) }
    Files.remove(path)
  }
}
