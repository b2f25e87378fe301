import Document
import Support

/// Gives each layer all of its keys, and fills their placeholders.
///
/// From below they are: the default style, what groups hand down, named styles, the layer's own
/// keys, and the flags.
struct LayerFiller {
  /// What a group with a `stagger` hands to layers that have no effect of their own.
  private static let entranceOptions: [Option] = [
    .layer.effect, .layer.param, .layer.effectDuration, .layer.easing, .layer.by, .layer.order,
  ]
  /// What a group needs of the default style and the flags, to know its direction.
  private static let directionOptions: [Option] = [.layer.lang, .layer.direction]
  /// Of all that is meant for texts, what captions take too. Their own style gives the rest.
  private static let typefaceOptions: [Option] =
    directionOptions + [.layer.font, .layer.missingGlyph, .layer.allow]

  private let filled: FilledScene
  private let findings: Findings
  private let standard: Settings
  private let mainTextFlags: Settings
  private let otherTextFlags: Settings
  private let captionFlags: Settings
  /// That of text files.
  private var encoding: TextEncoding?
  private var mainText: Int?
  /// The layer that takes a flag's caption file.
  private var mainCaptions: Int?
  /// The index in `allLayers` of the next layer.
  private var index = 0

  static func filledLayers(
    of filled: FilledScene, flags: Settings, encoding: TextEncoding?, findings: Findings
  ) throws -> WrittenScene {
    var scene = filled.scene
    let wantsCaptions = flags.has(.layer.captions) || filled.captions != nil
    if wantsCaptions, !scene.allLayers.contains(where: \.isCaptions) {
      var layer = WrittenLayer()
      let standard = scene.styles[WrittenScene.defaultStyle]?[.layer.captionStyle]
      layer.settings.add(standard ?? Setting("plain", at: nil), for: .layer.captionStyle)
      scene.layers.append(layer)
    }
    let all = scene.allLayers
    if !all.contains(where: \.isText), all.isEmpty || flags.hasText {
      scene.layers.append(WrittenLayer())
    }

    var filler = LayerFiller(filled, scene: scene, flags: flags, findings: findings)
    filler.encoding = encoding
    scene.layers = try scene.layers.mapGatheringErrors {
      try filler.fill($0, inheriting: Settings())
    }
    scene.cards = try scene.cards.map { written in
      var card = written
      card.settings = try filled.seen(from: card).fill(card.settings)
      card.children = try card.children?.map { try filler.fill($0, inheriting: Settings()) }
      return card
    }
    return scene
  }

  private init(_ filled: FilledScene, scene: WrittenScene, flags: Settings, findings: Findings) {
    self.filled = filled
    self.findings = findings
    standard = filled.scene.styles[WrittenScene.defaultStyle] ?? Settings()
    mainText = scene.mainText
    mainCaptions = scene.allLayers.firstIndex(where: \.isCaptions)

    let forLayers = flags.filter(\.isForLayer)
    let hasCaptions = mainCaptions != nil
    if filled.captions != nil || mainText == nil {
      captionFlags = forLayers.filter { $0.group != .text }
      mainTextFlags = forLayers.filter { !hasCaptions || Self.directionOptions.contains($0) }
    } else {
      captionFlags = forLayers.filter(Self.reachesCaptions)
      mainTextFlags = forLayers.filter { !hasCaptions || $0.group != .captions }
    }
    otherTextFlags = mainTextFlags.filter { $0.group != .text || $0 == .layer.markup }
  }

  private static func reachesCaptions(_ option: Option) -> Bool {
    option.group == .captions || typefaceOptions.contains(option)
  }

  /// Those that reach the next layer.
  private func flags(for layer: WrittenLayer) -> Settings {
    guard layer.isCaptions else { return index == mainText ? mainTextFlags : otherTextFlags }
    return index == mainCaptions
      ? captionFlags : captionFlags.without(.layer.captions, .layer.script)
  }

  /// `inherited` is filled already.
  private mutating func fill(_ written: WrittenLayer, inheriting inherited: Settings) throws
    -> WrittenLayer
  {
    let flags = flags(for: written)
    index += 1
    let scope = filled.seen(from: written)
    var layer = written
    let styleNames = try scope.fill(layer.settings.filter { $0 == .layer.style })
    let named = try filled.scene.style(namedIn: styleNames)
    let own = named.overridden(by: layer.settings).without(.layer.style)
    layer.settings = own

    var handed = inherited.filter { !own.mentions($0) }
    if layer.isText {
      handed = handed.filter { !flags.mentions($0) }
      layer.settings = standard.overridden(by: own).overridden(by: flags)
    } else if layer.isCaptions {
      handed = handed.filter { Self.reachesCaptions($0) && !flags.mentions($0) }
      layer.settings = standard.filter(Self.reachesCaptions).overridden(by: own).overridden(
        by: flags)
    } else if !layer.isGroup {
      handed = handed.filter { !$0.isInherited }
    }
    try requireContent(in: layer)

    // The language decides how numbers are read while the rest is filled.
    let unfilled = layer.settings.filter { !handed.mentions($0) }
      .overridden(by: handed.filter { $0 == .layer.lang })
    layer.settings = try scope.fill(unfilled).overridden(by: handed)
    layer.settings = try inliningTextFile(layer.settings)
    try scope.checkValues(in: unfilled, filled: layer.settings, findings: findings)
    if layer.isGroup { try fillChildren(of: &layer, scope: scope) }
    return layer
  }

  private mutating func fillChildren(of group: inout WrittenLayer, scope: FilledScene) throws {
    var handed = group.settings.filter(\.isInherited)
    if try sharesEntrance(group) {
      handed = handed.overridden(by: group.settings.filter(Self.entranceOptions.contains))
      if !group.settings.has(.layer.background) {
        group.settings = group.settings.filter { !Self.entranceOptions.contains($0) }
      }
    }
    group.children = try group.children?.mapGatheringErrors { try fill($0, inheriting: handed) }

    let isDirection = Self.directionOptions.contains
    let below = try scope.fill(standard.filter(isDirection))
    let above = try scope.fill(otherTextFlags.filter(isDirection))
    group.settings = below.overridden(by: group.settings).overridden(by: above)
  }

  /// Whether the group's effect is meant for each of its layers in turn.
  private func sharesEntrance(_ group: WrittenLayer) throws -> Bool {
    guard group.settings.has(.layer.stagger), group.settings.has(.layer.effect) else {
      return false
    }
    return try !(group.children ?? []).contains { child in
      let names = try filled.seen(from: child).fill(child.settings.filter { $0 == .layer.style })
      return try child.settings.has(.layer.effect)
        || filled.scene.style(namedIn: names).has(.layer.effect)
    }
  }

  /// A layer of nothing but looks is mostly meant to change another, and has misspelt its id.
  private func requireContent(in layer: WrittenLayer) throws {
    guard layer.place != nil, !layer.hasContent else { return }
    let otherIDs = filled.scene.allLayers.compactMap(\.id).filter { $0 != layer.id }
    let meant = layer.id?.nearest(among: otherIDs)
    throw Problem(
      #"the layer has no "text", "image", "video", "shape", "captions" or "layers""#,
      fix: meant.map { "Did you mean the id \($0.quoted)?" } ?? "Add one.", at: layer.place)
  }

  /// Blank space at the end of a line or of the file cannot be seen in an editor, so it is not part
  /// of the text.
  private func inliningTextFile(_ settings: Settings) throws -> Settings {
    guard let file = settings[.layer.textFile] else { return settings }
    guard !settings.has(.layer.text) else {
      throw Problem("the text is given twice", fix: "Give either text or a file.", at: file.place)
    }
    let contents = try file.located.use {
      try TextFile.read($0, limit: Limits.textBytes, encoding: encoding)
    }
    let lines = contents.split(separator: "\n", omittingEmptySubsequences: false)
    let text = lines.map(\.trimmedAtEnd).joined(separator: "\n").trimmedAtEnd
    var inlined = settings.without(.layer.textFile)
    inlined.add(Setting(text, at: .named(file.text)), for: .layer.text)
    return inlined
  }
}
