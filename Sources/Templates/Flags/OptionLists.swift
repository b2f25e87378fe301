import Assets
import Document
import Support
import Typesetting

extension Option {
  package static var layer: LayerKeys { .keys }
  package static var clip: ClipKeys { .keys }
  package static var card: CardKeys { .keys }
  package static var run: RunKeys { .keys }

  /// Every flag, in the order of help.
  package static let flags: [Option] = {
    let all = LayerKeys.options + ClipKeys.options + RunKeys.options
    return Group.allCases.filter { $0 != .layer }.flatMap { group in
      all.filter { $0.group == group }
    }
  }()

  /// The flags of `render`, on which other commands build.
  package static let renderFlags = flags.filter {
    ![.batch, .check, .diff, .server, .transcript, .listing].contains($0.group)
  }

  /// What a layer of a scene can say besides the flags.
  package static let layerOnlyKeys = LayerKeys.options.filter { $0.group == .layer }

  /// The keys that give a layer something to say.
  static let wordSources: [Option] = [layer.text, layer.textFile, layer.count]
  package static let fileEndings = String.pictureEndings + FontFile.extensions + ["json", "json5"]

  private static let layerOptions = Set(LayerKeys.options)
  private static let clipOptions = Set(ClipKeys.options)

  var isForLayer: Bool { Self.layerOptions.contains(self) }
  var isForClip: Bool { Self.clipOptions.contains(self) }

  /// The keys that name other layers.
  static let relations = (Relation.spatial + Relation.temporal + [.mask]).map(\.option)

  /// The keys that make a layer a figure.
  static let figureMakers = LayerKeys.options.filter { $0.madeKind != nil }

  /// For a message, the keys of which a layer has one.
  static func contentKeys(joinedBy word: String) -> String {
    let names = ["text"] + figureMakers.map(\.name) + ["captions", "use", "layers"]
    return names.map { "\"\($0)\"" }.listed(with: word)
  }

  /// Whether its values are drawn, and so stay phrases until their markup is read.
  var holdsText: Bool { self == Self.layer.text || self == Self.layer.shorter }

  package var takesPath: Bool {
    notation == .path || traits.contains(.maybePath) || presetKind != nil
  }

  /// Whether a value may be the path of something that is read or run.
  var readsFile: Bool { takesPath && self != .run.output }

  package var takesPaint: Bool { placeholder?.hasPrefix("PAINT") == true }

  var takesPaintOrPicture: Bool { self == .clip.background || self == .layer.background }

  /// How large a file from a URL may be. Nil if a URL cannot stand for it.
  var mostDownloadBytes: Int? {
    let keys = Option.layer
    if [keys.video, Option.clip.over, Option.clip.audio].contains(self) {
      return Downloads.mostBytes
    }
    let files: [Option] = [
      keys.image, keys.background, .clip.background, keys.font, keys.captions, keys.script,
      keys.textFile,
    ]
    return files.contains(self) ? Limits.fileBytes : nil
  }

  /// Whether the text is the path of a file that a scene gives relative to itself.
  func isPath(_ text: String) -> Bool {
    guard !text.isEmpty, !text.isURL else { return false }
    if traits.contains(.path) { return true }
    // A colour such as rgb(0 0 0 / 50%) has a slash too.
    guard traits.contains(.maybePath), !text.hasSuffix(")") else { return false }
    return text.contains("/") || Self.fileEndings.contains(text.fileExtension)
  }

  /// The names that the option takes, presets included, besides any numbers and paths.
  package func names() throws -> [String] {
    guard let kind = presetKind else { return suggestions }
    let library = try PresetLibrary(kind)
    if kind == .shaders {
      return library.names.filter { (try? ShaderPreset(library.file($0)))?.kind != .paint }
    }
    guard self == Option.layer.exit else { return library.names }
    return library.names.filter { name in
      let preset = try? Preset(library.file(name))
      return preset?.kind == .entrance
    }
  }
}
