internal import COnDemand
import Platform
import Support
import Synchronization
import Syntax
import Values

/// The folder in which fetched files are kept from run to run. Processes may share it.
///
/// A URL has a record under its hash, and its bytes lie in a file that is never changed. No file
/// holds a URL. What no running process has used is removed when room is needed, the oldest first.
final class DownloadCache: Sendable {
  /// What is known of a URL.
  struct Entry {
    let path: String
    /// A header that asks whether it has changed. Empty if the server gave no means to.
    let condition: String
    let allowedHosts: [String]
  }

  /// How much this run has put to use.
  private struct Use {
    var bytes = 0
    var bytesUntilSweep = 0
  }

  private static let version = 1
  private static let standardLimit = 5_000_000_000
  private static let limitVariable = "TEXTFX_CACHE_LIMIT"
  private static let hashLength = 40

  private let folder: String
  private let limit: Int
  /// Each running process has one. Its date tells the others which files may be in use.
  private let lease: StagedFile
  private let use = Mutex(Use())

  init() throws {
    let userCache =
      Machine.variable("XDG_CACHE_HOME") ?? Machine.variable("HOME")?.appending(path: ".cache")
    let advice = "Name a folder that can be written in TEXTFX_CACHE."
    guard let root = Machine.variable("TEXTFX_CACHE") ?? userCache?.appending(path: "textfx") else {
      throw Problem("there is no home folder to keep it in", fix: advice)
    }
    let givenLimit = Machine.variable(Self.limitVariable).map {
      Located($0, at: .named(Self.limitVariable))
    }
    limit = try givenLimit?.use(Grammar.bytes.read) ?? Self.standardLimit
    folder = Files.resolved(root).appending(path: "downloads")
    do {
      let made = try Files.makeFolder(folder.appending(path: "runs"))
      if made.contains(folder) { Files.makePrivate(folder) }
      lease = try StagedFile(for: folder.appending(path: "runs/lease"))
    } catch {
      throw Problem(Problem(error).cause, fix: advice)
    }
  }

  deinit { lease.discard() }

  /// A feed must not be able to make one of its URLs stand for another, so a quick hash will not do.
  func key(for url: String, isGuarded: Bool) throws -> String {
    let text = Array("\(isGuarded) \(url)".utf8)
    var hash = [UInt8](repeating: 0, count: 32)
    guard tfx_sha256(text, text.count, &hash) else {
      // That package brings libcrypto along, and would be asked for next.
      throw Problem(
        "a URL needs libcurl and libcrypto, which are not there",
        remedy: .installPackage("libcurl4"))
    }
    return hash.prefix(Self.hashLength / 2).map { $0.padded(to: 2, radix: 16) }.joined()
  }

  /// Runs `body` while no other thread or process works on the key, and keeps its entry for this run.
  func holding(_ key: String, _ body: (_ known: Entry?) throws -> Entry) throws -> Entry {
    var isNew = false
    let entry = try locking(key) {
      let known = self.entry(for: key)
      let entry = try body(known)
      isNew = entry.path != known?.path
      Files.touch(entry.path)
      return entry
    }
    try count(Files.size(of: entry.path) ?? 0, isNew: isNew)
    return entry
  }

  func stagedFile(for key: String) throws -> StagedFile { try StagedFile(for: recordPath(of: key)) }

  /// `ending` helps readers to tell the format.
  func keep(_ file: StagedFile, for key: String, ending: String, reply: Fetcher.Reply) throws
    -> Entry
  {
    let name = "\(key)-\((Files.digest(of: file.path) ?? Digest()).hexadecimal).\(ending)"
    let headers = reply.exchange.headers
    let condition =
      headers["etag"].map { "If-None-Match: \($0)" }
      ?? headers["last-modified"].map { "If-Modified-Since: \($0)" }
    let entry = Entry(
      path: folder.appending(path: name), condition: condition?.printable ?? "",
      allowedHosts: reply.allowedHosts)
    try Files.move(file.path, to: entry.path)
    let record: JSON = [
      "version": .number(Self.version), "file": .string(name),
      "bytes": .number(reply.exchange.byteCount), "condition": .string(entry.condition),
      "allowed-hosts": .array(entry.allowedHosts.map(JSON.string)),
    ]
    try StagedFile.write(record.written(), to: recordPath(of: key))
    return entry
  }

  /// The part of a file's name that follows from its bytes.
  static func version(ofFileAt path: String) -> String {
    String(path.fileStem.dropFirst(hashLength))
  }

  private func recordPath(of key: String) -> String { folder.appending(path: key) }

  private func locking<Result>(_ key: String, _ body: () throws -> Result) throws -> Result {
    try FileLock.holding([folder.appending(path: ".\(key).lock")]) { _ in try body() }
  }

  /// A record that cannot be read, or whose file is not whole, counts as none.
  private func entry(for key: String) -> Entry? {
    let text = String(decoding: Files.head(of: recordPath(of: key), count: 1 << 14), as: UTF8.self)
    guard !text.isEmpty, let record = try? JSON(parsing: SourceText(name: key, text: text)),
      record["version"]?.integer == Self.version, let name = record["file"]?.text,
      let size = record["bytes"]?.integer, let hosts = try? record["allowed-hosts"]?.elements()
    else { return nil }
    let path = folder.appending(path: name.fileName)
    guard Files.size(of: path) == size else { return nil }
    return Entry(
      path: path, condition: record["condition"]?.text ?? "", allowedHosts: hosts.compactMap(\.text)
    )
  }

  // MARK: Keeping within the limit

  private func count(_ size: Int, isNew: Bool) throws {
    let needsSweep = try use.withLock { use in
      use.bytes += size
      guard use.bytes <= limit else {
        throw Limits.exceeded(
          "the run's files do not fit in the cache", limit: limit.byteSize,
          fix: "Raise it, as with \(Self.limitVariable)=20GB.")
      }
      if isNew { use.bytesUntilSweep -= size }
      guard use.bytesUntilSweep < 0 else { return false }
      use.bytesUntilSweep = sweepStep
      return true
    }
    if needsSweep { try sweep() }
  }

  /// Throws once the run has used all its room, so that nothing more is fetched in vain.
  func checkRoom() throws { try count(0, isNew: false) }

  /// A sweep makes room for so many bytes, and is not repeated until they have come.
  private var sweepStep: Int { limit / 16 }

  private func sweep() throws {
    let leases = lease.path.folder
    let dates = Files.names(in: leases).compactMap { Files.date(of: leases.appending(path: $0)) }
    guard let firstStart = dates.min() else { return }
    let names = Files.names(in: folder).filter { $0.dropFirst(Self.hashLength).hasPrefix("-") }
    let paths = names.filter { !$0.hasPrefix(".") }.map { folder.appending(path: $0) }
    var excess = paths.compactMap(Files.size).reduce(0, +) + sweepStep - limit
    guard excess > 0 else { return }
    let datesOfFiles = paths.map { Files.date(of: $0) ?? .infinity }
    for index in paths.indices.sorted(by: { datesOfFiles[$0] < datesOfFiles[$1] }) {
      guard excess > 0, datesOfFiles[index] < firstStart else { return }
      excess -= try remove(paths[index], unlessUsedSince: firstStart)
    }
  }

  /// Returns the bytes that are freed.
  private func remove(_ path: String, unlessUsedSince date: Double) throws -> Int {
    let key = String(path.fileName.prefix(Self.hashLength))
    return try locking(key) {
      guard Files.date(of: path) ?? date < date, let size = Files.size(of: path) else { return 0 }
      if entry(for: key)?.path == path { Files.remove(recordPath(of: key)) }
      Files.remove(path)
      return size
    }
  }
}
