import Document
import Export
import Motion
import Platform
import Support
import Synchronization
import Syntax

/// Knows what each output was made from, so that it is not made again.
///
/// Each output has a small file of its own in `.textfx/` beside it. Shards and killed runs
/// therefore never share a file.
final class Ledger: Sendable {
  /// What is known of an output that is current.
  struct Entry {
    let report: OutputReport
    let concession: String?
  }

  /// Outputs that have just been rendered.
  struct Made {
    let reports: [OutputReport]
    /// Nil if they are not sure to show the files that the row names.
    let fingerprint: Fingerprint?
  }

  /// An output of this batch that an earlier run has made.
  struct Leftover {
    let path: String
    let files: [String]
    let record: String
    /// Its files are as they were written.
    let isUntouched: Bool
  }

  private static let version = 1
  private static let lockEnding = ".lock"
  private static let mostRecordBytes = 1 << 16
  /// Covers the program and its built-in presets.
  private static let productDigest: Digest = {
    let presets = PresetKind.allCases.flatMap { $0.builtIn.values.sorted() }
    return Digest(of: productVersion + presets.joined())
  }()

  private let inputs: InputFiles
  private let batch: Digest
  /// The records of outputs that are current for this batch, and that another has made.
  private let foreignRecords = Mutex<Set<String>>([])
  private let fileDigests = Memo<String, Digest?>(capacity: 4096)

  /// `batch` tells its records from those of other batches.
  init(inputs: InputFiles, batch: Digest) {
    self.inputs = inputs
    self.batch = batch
  }

  /// Covers all that a row's frames and their encoding depend on. Files count by content, not by
  /// path or date. Nil if the row may have used other bytes than its files hold now.
  func fingerprint(of row: PreparedClip) throws -> Fingerprint? {
    let scene = Digest(of: try row.scene(isPortable: false).written())
    var digest = Self.productDigest
    var files: [String: Digest] = [:]
    digest.add(scene)
    for option in [Option.run.frames, .run.at, .run.encoding] {
      digest.add(Digest(of: row.bound.run.origin(of: option)?.value ?? ""))
    }
    if let writer = row.request.outputs.compactMap(\.gifWriter).first {
      digest.add(Digest(of: writer.rawValue))
    }
    for path in Self.files(of: row) {
      // Asked before, since a pipe cannot be read again, and after, since reading takes time.
      let contents = fileDigests.value(for: path) {
        inputs.isUnchanged(path) ? Files.digest(of: path) : nil
      }
      guard let contents, inputs.isUnchanged(path) else { return nil }
      digest.add(contents)
      files[path.fileName] = contents
    }
    return Fingerprint(
      whole: digest, product: Self.productDigest, look: row.request.digestOfLook ?? Digest(),
      scene: scene, files: files)
  }

  /// The first of the row's files that may have changed since the run began.
  func changedFile(of row: PreparedClip) -> String? {
    Self.files(of: row).first { Files.kind(of: $0) == .file && !inputs.isUnchanged($0) }
  }

  /// Scenes and text files are not among them, since the bound scene holds what was read of them.
  private static func files(of row: PreparedClip) -> [String] {
    let composed = row.request.composed
    return composed.resources.inputs + (composed.fonts.map(\.path) + composed.fontPaths).uniqued()
  }

  func hasRecord(of output: Output) -> Bool { Files.hasEntry(recordPath(for: output)) }

  /// Nil unless the output was made from `fingerprint` and is whole. `files` are its files.
  func entry(for plan: OutputReport, files: [String], fingerprint: Fingerprint) -> Entry? {
    guard let record = record(of: plan.output),
      record["version"]?.integer == Self.version,
      record["inputs"]?.text == fingerprint.whole.hexadecimal,
      let bytes = record["bytes"]?.integer,
      bytes == files.compactMap(Files.size).reduce(0, +),
      record["contents"]?.text == Self.digest(ofFiles: files).hexadecimal,
      let frameCount = record["frames"]?.integer,
      let rate = record["fps"]?.text.flatMap(Self.rate)
    else { return nil }
    if record["batch"]?.text != batch.hexadecimal {
      foreignRecords.withLock { _ = $0.insert(recordPath(for: plan.output)) }
    }
    var report = plan
    report.bytes = bytes
    report.frameCount = frameCount
    report.frameRate = rate
    report.verdicts = (try? record["rules"]?.elements())?.compactMap(Verdict.init(recorded:)) ?? []
    return Entry(report: report, concession: record["concession"]?.text)
  }

  /// Why an output that has no entry is to be rendered.
  func reason(toRender output: Output, fingerprint: Fingerprint?) -> String {
    guard let record = record(of: output) else { return "it is new" }
    guard let fingerprint else { return "a file of it changed during the run" }
    guard record["inputs"]?.text != fingerprint.whole.hexadecimal else {
      return "its file was changed or removed"
    }
    return fingerprint.difference(from: record["parts"])
  }

  /// This batch's outputs in a folder, but for those whose records are among `current`.
  func leftovers(in folder: String, besides current: Set<String>) -> [Leftover] {
    let records = folder.appending(path: ".textfx")
    let paths = Files.names(in: records).sorted().map(records.appending(path:))
    return paths.filter { $0.fileExtension == "json" && !current.contains($0) }.compactMap { path in
      guard let record = record(at: path), record["batch"]?.text == batch.hexadecimal,
        let name = record["output"]?.text,
        let output = try? Output(path: folder.appending(path: name.fileName)),
        recordPath(for: output) == path
      else { return nil }
      let count = (record["frames"]?.integer ?? 0).clamped(to: 0...Limits.frames)
      let files =
        output.isSequence
        ? (0..<count).compactMap { output.path(ofFrame: $0, of: count) } : [output.path]
      guard files.contains(where: Files.hasEntry) else { return nil }
      let isUntouched = record["contents"]?.text == Self.digest(ofFiles: files).hexadecimal
      return Leftover(path: output.path, files: files, record: path, isUntouched: isUntouched)
    }
  }

  /// Makes the outputs that were found current this batch's own, or their maker could prune them.
  func adoptCurrentOutputs() throws {
    for path in foreignRecords.withLock({ $0.sorted() }) {
      try FileLock.holding([path + Self.lockEnding]) { lock in
        guard let members = try record(at: path)?.members() else { return }
        let kept = members.filter { $0.key != "batch" }.map { ($0.key, $0.value) }
        let adopted = JSON.object(kept + [("batch", .string(batch.hexadecimal))])
        try lock.release(path + Self.lockEnding, as: path, holding: adopted.written() + "\n")
      }
    }
  }

  /// Removes it with its record, unless another run has made it anew since it was found.
  func remove(_ leftover: Leftover) throws {
    try FileLock.holding([leftover.record + Self.lockEnding]) { _ in
      let record = record(at: leftover.record)
      guard record?["batch"]?.text == batch.hexadecimal,
        record?["contents"]?.text == Self.digest(ofFiles: leftover.files).hexadecimal
      else { return }
      for path in leftover.files + [leftover.path] { Files.remove(path) }
      if let kept = leftover.files.first(where: Files.hasEntry) {
        throw Problem("cannot remove \(kept.quoted)", fix: "Check that its folder can be written.")
      }
      // The record goes last, so that a run that is killed leaves nothing unaccounted for.
      Files.remove(leftover.record)
    }
  }

  /// Has `write` give `outputs` their new files, and records those that it can vouch for.
  func renew(_ outputs: [PlannedOutput], by write: () throws -> Made) throws -> [OutputReport] {
    let records = outputs.map { recordPath(for: $0.output) }
    for path in records { try Files.makeFolder(path.folder) }
    // Otherwise two runs could leave the file of one under the record of the other.
    return try FileLock.holding(records.map { $0 + Self.lockEnding }) { lock in
      // A run that is killed must not leave a new file under an old record.
      for path in records { Files.remove(path) }
      let made = try write()
      guard let fingerprint = made.fingerprint else { return made.reports }
      for report in made.reports {
        let path = recordPath(for: report.output)
        let files = outputs.first { $0.output.path == report.output.path }?.files ?? []
        let text = record(of: report, files: files, fingerprint: fingerprint).written() + "\n"
        try lock.release(path + Self.lockEnding, as: path, holding: text)
      }
      return made.reports
    }
  }

  private static func digest(ofFiles paths: [String]) -> Digest {
    paths.reduce(into: Digest()) { $0.add(Files.digest(of: $1) ?? Digest()) }
  }

  private func record(of report: OutputReport, files: [String], fingerprint: Fingerprint) -> JSON {
    var members: [(String, JSON)] = [
      ("version", .number(Self.version)),
      ("output", .string(report.output.path.fileName)),
      ("batch", .string(batch.hexadecimal)),
      ("inputs", .string(fingerprint.whole.hexadecimal)),
      ("parts", fingerprint.parts),
      ("bytes", .number(report.bytes)),
      ("contents", .string(Self.digest(ofFiles: files).hexadecimal)),
      ("frames", .number(report.frameCount)),
      ("fps", .string("\(report.frameRate.numerator)/\(report.frameRate.denominator)")),
    ]
    if let concession = report.concession { members.append(("concession", .string(concession))) }
    if !report.verdicts.isEmpty { members.append(("rules", .array(report.verdicts.map(\.json)))) }
    return .object(members)
  }

  func recordPath(for output: Output) -> String {
    let real = Files.resolved(output.path)
    return real.folder.appending(path: ".textfx/\(Digest(of: real.fileName).hexadecimal).json")
  }

  private func record(of output: Output) -> JSON? { record(at: recordPath(for: output)) }

  /// A record that cannot be read counts as none.
  private func record(at path: String) -> JSON? {
    guard let bytes = try? Files.read(path, limit: Self.mostRecordBytes) else { return nil }
    return try? JSON(parsing: SourceText(name: path, text: String(decoding: bytes, as: UTF8.self)))
  }

  private static func rate(_ text: String) -> Fraction? {
    let parts = text.split(separator: "/").compactMap { Int32($0) }
    guard parts.count == 2, parts[1] > 0 else { return nil }
    return Fraction(Int(parts[0]), over: Int(parts[1]))
  }
}
