import Assets
import Document
import Platform
import Support
import Values

/// Flags and the scene that they name, read once. With a `Row` it gives a composition.
package final class Template: Sendable {
  /// The flags, compiled and sorted by what they are for.
  final class CompiledFlags: Sendable {
    let all: Declarations
    let forLayers: Declarations
    let forClip: Declarations
    let forRun: Declarations
    let mappings: [Located<Assignment>]
    let assignments: [Located<Assignment>]
    /// What `--set` gives.
    let given: [String: RowValue]
    let namedFiles: [NamedFile]
    let steering: Steering

    init(_ flags: Flags, isLiteral: Bool, presets: PresetStore) throws {
      var all = Declarations()
      for option in flags.without(.run.set, .run.map).options {
        let terms = flags.all(option).map {
          var term = Term($0.text, at: $0.place)
          term.folders = [flags.folder]
          return term.compiled(for: option, isLiteral: isLiteral)
        }
        all.set(Declaration(option, terms, presets: option.isForLayer ? presets : nil))
      }
      self.all = all
      forLayers = all.filter(\.isForLayer)
      forClip = all.filter(\.isForClip)
      forRun = all.filter { !$0.isForLayer && !$0.isForClip && $0 != .run.scene }
      namedFiles = all.namedFiles
      steering = Steering([forLayers, forClip])
      mappings = try Option.run.map.values(of: flags.all(.run.map))
      assignments = try Option.run.set.values(of: flags.all(.run.set))
      given = assignments.map(\.value).reduce(into: [:]) { given, one in
        given[one.name] = RowValue(
          one.value, from: .flags, at: .named("--set \(one.name.printable)"))
      }
    }
  }

  package let flags: Flags
  package let presets: PresetStore
  let media: MediaStore
  /// Nil unless the run is that of `textfx captions`.
  let captions: CaptionsRequest?
  /// One moment serves all rows.
  let now: Result<WrittenDate, Problem>
  /// By the digest of what each depends on. Nil for one that has a fault.
  let designs = Memo<Digest, Design?>(capacity: 4000) { 4 + ($0?.scene.allLayers.count ?? 0) }
  /// By whether `{{` means nothing in them.
  private let compiled = Memo<Bool, CompiledFlags>()

  package init(
    flags: Flags, captions: CaptionsRequest? = nil, presets: PresetStore, media: MediaStore
  ) {
    self.flags = flags
    self.captions = captions
    self.presets = presets
    self.media = media
    now = Result { try flags.value(of: Option.run.now) ?? Self.timeOfBuild() }.mapError(
      Problem.init)
  }

  func compiledFlags(isLiteral: Bool = false) throws -> CompiledFlags {
    try compiled.value(for: isLiteral) {
      try CompiledFlags(flags, isLiteral: isLiteral, presets: presets)
    }
  }

  private static func timeOfBuild() throws -> WrittenDate {
    guard let given = Machine.variable("SOURCE_DATE_EPOCH"), !given.isEmpty else {
      return WrittenDate(secondsSince1970: Machine.secondsSince1970)
    }
    // Up to the end of the year 9999.
    let seconds = try Setting(given, at: .named("SOURCE_DATE_EPOCH")).read(
      .integer(in: 0...253_402_300_799))
    return WrittenDate(secondsSince1970: seconds)
  }

  /// The sizes that a row is wanted in. Nil stands for the size that a clip has anyway.
  package func sizes(for row: Row) throws -> [Setting?] {
    // The scene's warnings come again when the row is bound.
    let choice = try SceneChoice(self, row: row, findings: Findings())
    let isUpToFlags = flags.has(.clip.size) || flags.has(.clip.over)
    let lists = (isUpToFlags ? choice.flags.all : choice.scene.clip).terms(.clip.size)
    var sizes = try lists.compactMap { try choice.binder.bind($0, for: .clip.size) }.flatMap(
      \.setting.listedSizes)
    if let channel = choice.channel, !isUpToFlags, !choice.scene.clip.has(.clip.over) {
      sizes = channel.sizes(insteadOf: sizes)
    }
    return sizes.isEmpty ? [nil] : sizes
  }

  package func name(of size: Setting?) -> String {
    let standard = CanvasSize.standard
    return size?.text ?? (flags.has(.clip.over) ? "video" : "\(standard.width)x\(standard.height)")
  }

  /// The path of a row's first output, without binding its scene. Nil if no flag names one.
  package func outputName(for row: Row, size: Setting?) throws -> String? {
    guard flags.has(.run.output) else { return nil }
    let choice = try SceneChoice(self, row: row, sizeName: name(of: size), findings: Findings())
    return try choice.flags.forRun.terms(.run.output).first.flatMap {
      try choice.binder.bind($0, for: .run.output)?.text
    }
  }

  /// `size` is the one of the row's sizes to use. The faults of the `excused` layers' values are
  /// passed over.
  package func bind(
    _ row: Row = Row(), size: Setting? = nil, excused: Set<Problem.LayerMark> = [],
    findings: Findings
  ) throws -> BoundScene {
    let choice = try SceneChoice(self, row: row, sizeName: name(of: size), findings: findings)
    return try BoundScene(choice, of: self, size: size, excused: excused)
  }
}
