import Document
import Platform
import Support
import Values

/// Tells, without composing them, that two bound scenes give the same clip. Files count by their
/// bytes, so the scenes may lie in different folders.
package struct SceneFingerprinter: Sendable {
  /// What a layer's keys, or a clip's, say: a digest for each.
  package typealias Keys = [Option: Digest]

  /// Those of a clip, and of each of its layers.
  package struct AllKeys {
    package let clip: Keys
    package let layers: [Problem.LayerMark: Keys]
  }

  private static let mostPresetBytes = 4_000_000
  private static let dottedEndings = Option.fileEndings.map { ".\($0)" }

  private let files = Memo<String, Digest?>(capacity: 20_000)
  private let paints = Memo<String, Digest>(capacity: 4096)
  /// Of all that `TEXTFX_PRESETS` holds. Nil if one of those may name further files.
  private var ownPresets: Digest? = Digest()

  package init(presetFolders: [String]) {
    for folder in presetFolders {
      guard let digest = digest(ofFileAt: folder) else {
        ownPresets = nil
        return
      }
      ownPresets?.add(digest)
    }
  }

  /// Nil if it may depend on files that only composing finds.
  package func fingerprint(of bound: BoundScene) -> Digest? {
    guard var whole = ownPresets else { return nil }
    for option in [Option.run.frames, .run.at] {
      whole.add(Digest(of: bound.run.origin(of: option)?.value ?? ""))
    }
    for path in bound.run.output { whole.add(Digest(of: path.value)) }
    var isTold = true
    func add(_ keys: Declarations) {
      whole.add(keys.all.count)
      for declaration in keys.all {
        let own = digest(of: declaration, in: bound)
        if own == nil { isTold = false }
        whole.add(own ?? Digest())
      }
    }
    func add(_ layers: [WrittenLayer]) {
      whole.add(layers.count)
      for layer in layers {
        add(layer.keys)
        whole.add(layer.isGroup ? 1 : 0)
        add(layer.children ?? [])
      }
    }
    let scene = bound.scene
    add(scene.clip.without(.clip.brand))
    add(scene.layers)
    add(scene.cards)
    // Layers already have their styles; spans take theirs from the scene.
    if bound.composition.allLayers.contains(where: \.hasSpans) {
      for (name, style) in scene.styles.sorted(by: { $0.key < $1.key }) {
        guard let keys = try? bound.binder.bind(style.filter(\.isSpanAttribute)) else { return nil }
        whole.add(Digest(of: name))
        add(keys)
      }
    }
    return isTold ? whole : nil
  }

  package func keys(of bound: BoundScene) -> AllKeys {
    func keys(_ declarations: Declarations) -> Keys {
      declarations.all.reduce(into: [:]) { keys, declaration in
        guard !declaration.terms.isEmpty else { return }
        keys[declaration.option] = digest(of: declaration, in: bound) ?? Digest()
      }
    }
    let layers = bound.scene.allLayers.map { layer in
      (Problem.LayerMark(id: layer.id, place: layer.place), keys(layer.keys))
    }
    return AllKeys(clip: keys(bound.scene.clip), layers: Dictionary(layers) { first, _ in first })
  }

  private func digest(of declaration: Declaration, in bound: BoundScene) -> Digest? {
    let option = declaration.option
    let isPaint = option.takesPaint
    guard option.holdsText || option.takesPath || isPaint else {
      return declaration.terms.contains { $0.object != nil && Self.mayNameFile($0.text) }
        ? nil : declaration.digest
    }
    var whole = Digest(of: option.name)
    for term in declaration.terms {
      let own =
        option.holdsText
        ? Self.digest(ofText: term) : digest(of: term.text, as: option, isPaint: isPaint, in: bound)
      guard let own else { return nil }
      whole.add(own)
    }
    return whole
  }

  private func digest(of text: String, as option: Option, isPaint: Bool, in bound: BoundScene)
    -> Digest?
  {
    if text.isURL {
      return (try? bound.binder.downloads.file(for: text)).flatMap(digest(ofFileAt:))
    }
    if option.isPath(text) { return digest(ofFileAt: text) }
    guard !Self.mayNameFile(text) else { return nil }
    guard isPaint else { return Digest(of: text) }
    return paints.value(for: text) {
      guard let color = try? Grammar.color.read(text) else { return Digest(of: text) }
      return [color.red, color.green, color.blue, color.alpha].reduce(into: Digest()) { $0.add($1) }
    }
  }

  private static func digest(ofText term: Term) -> Digest? {
    guard let filling = term.filling else { return Digest(of: term.text) }
    // A span may name a font or an effect.
    guard !(filling.text.mentions("]{") && mayNameFile(filling.text)) else { return nil }
    var digest = Digest(of: filling.written.text)
    for piece in filling.pieces {
      digest.add(Digest(of: piece.formatted.runs.isEmpty ? piece.text : piece.formatted.html))
    }
    // What changes with time is filled again from these.
    let isRunning = filling.scope.speaker != nil || filling.insertions.contains(where: \.isRunning)
    for source in isRunning ? filling.sources : [] { digest.add(Digest(of: source.text)) }
    return digest
  }

  /// Of a folder, all that it holds. Nil for what is not there, and for a preset that may name others.
  private func digest(ofFileAt path: String) -> Digest? {
    files.value(for: path) {
      guard Files.kind(of: path) == .folder else {
        guard ["json", "json5"].contains(path.fileExtension) else { return Files.digest(of: path) }
        let bytes = try? Files.read(path, limit: Self.mostPresetBytes)
        let text = bytes.map { String(decoding: $0, as: UTF8.self) }
        return text.flatMap { Self.mayNameFile($0) ? nil : Digest(of: $0) }
      }
      var whole = Digest()
      for name in Files.names(in: path).sorted() {
        guard let own = digest(ofFileAt: path.appending(path: name)) else { return nil }
        whole.add(Digest(of: name))
        whole.add(own)
      }
      return whole
    }
  }

  private static func mayNameFile(_ text: String) -> Bool {
    guard text.mentions(".") else { return false }
    let lowered = text.lowercased()
    return lowered.mentions("./") || dottedEndings.contains(where: lowered.mentions)
  }
}

extension Layer {
  fileprivate var hasSpans: Bool { (richText?.styles.count ?? 0) > 1 || !shorter.isEmpty }
}
