import Document
import Support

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
    ![.batch, .check, .preview, .transcript, .listing].contains($0.group)
  }

  /// What a layer of a scene can say besides the flags.
  package static let layerOnlyKeys = LayerKeys.options.filter { $0.group == .layer }

  private static let layerOptions = Set(LayerKeys.options)
  private static let clipOptions = Set(ClipKeys.options)

  var isForLayer: Bool { Self.layerOptions.contains(self) }
  var isForClip: Bool { Self.clipOptions.contains(self) }

  /// Whether its values are drawn, and so stay templates until their markup is read.
  var holdsText: Bool { self == Self.layer.text || self == Self.layer.shorter }

  package var takesPath: Bool {
    let isMarked = traits.contains(.path) || traits.contains(.maybePath)
    return isMarked || placeholder?.firstRange(of: "PATH") != nil
  }

  /// The names that the option takes, presets included, besides any numbers and paths.
  package func names() throws -> [String] {
    guard let kind = presetKind else { return suggestions }
    let library = try PresetLibrary(kind)
    guard self == Option.layer.exit else { return library.names }
    return library.names.filter { name in
      let preset = try? Preset(library.file(name))
      return preset?.kind == .entrance
    }
  }
}
