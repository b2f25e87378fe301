import Authoring
import Media
import Motion
import Platform
import Support
import Typesetting

/// Knows what each output was made from, so that it is not made again.
///
/// Each output has a small file of its own in `.textfx/` beside it. Shards and killed runs therefore never share a file.
final class Ledger: Sendable {
  private static let version = 1
  private static let builtIn = Digest(
    of: productVersion + PresetLibrary.Kind.allCases.flatMap { $0.builtIn.values.sorted() }.joined()
  )

  private let fileDigests = Memo<String, Digest?>(capacity: 4096)

  /// Covers all that a request's frames and their encoding depend on. Files count by content, not by path or date.
  func fingerprint(of request: RenderRequest) throws -> Digest {
    let clip = request.filled.document.clip
    var digest = Self.builtIn
    digest.add(
      Digest(
        of: try request.filled.json(rate: request.resolved.scene.frameRate, isPortable: false)
          .written()))
    for option in [Option.frames, .at] { digest.add(Digest(of: clip[option]?.text ?? "")) }
    for path in request.resolved.resources.inputs + request.resolved.fonts.map(\.path) {
      digest.add(fileDigests.value(for: path) { Files.digest(of: path) } ?? Digest())
    }
    return digest
  }

  private func path(for output: Output) -> String {
    let real = Files.resolved(output.path)
    return real.folder.appending(path: ".textfx/\(Digest(of: real.fileName).hexadecimal).json")
  }

  /// What stands at the output's place, if it was made from `fingerprint` and is whole. `files` are its files.
  func current(_ plan: OutputReport, files: [String], fingerprint: Digest) -> (
    report: OutputReport, concession: String?
  )? {
    guard let bytes = try? Files.read(path(for: plan.output), limit: 1 << 16),
      let record = try? JSON(
        parsing: SourceText(name: "", text: String(decoding: bytes, as: UTF8.self))),
      record["version"]?.integer == Self.version, record["inputs"]?.text == fingerprint.hexadecimal,
      let size = record["bytes"]?.integer, files.compactMap(Files.size).reduce(0, +) == size,
      let count = record["frames"]?.integer,
      let rate = record["fps"]?.text?.split(separator: "/").compactMap({ Int32($0) }),
      rate.count == 2, rate[1] > 0
    else { return nil }
    var report = plan
    (report.bytes, report.frameCount, report.frameRate) = (
      size, count, Fraction(Int(rate[0]), over: Int(rate[1]))
    )
    return (report, record["concession"]?.text)
  }

  /// Done before rendering, so that a run that is killed never leaves a new file under an old record.
  func forget(_ output: Output) throws {
    Files.remove(path(for: output))
    try Files.makeFolder(path(for: output).folder)
  }

  func record(_ report: OutputReport, fingerprint: Digest) throws {
    let members: [(String, JSON)] = [
      ("version", .number(Self.version)), ("output", .string(report.output.path.fileName)),
      ("inputs", .string(fingerprint.hexadecimal)),
      ("bytes", .number(report.bytes)), ("frames", .number(report.frameCount)),
      ("fps", .string("\(report.frameRate.numerator)/\(report.frameRate.denominator)")),
    ]
    try StagedFile.write(
      JSON.object(members + (report.concession.map { [("concession", .string($0))] } ?? []))
        .written() + "\n",
      to: path(for: report.output))
  }
}
