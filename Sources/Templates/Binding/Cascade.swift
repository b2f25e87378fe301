import Document
import Support

/// Gives each layer all of its keys, and binds them.
///
/// From below they are: the default style, what groups hand down, a caption style, named styles, the
/// layer's own keys, and the flags. Kinds of layer differ only in which of the first two they take.
struct Cascade {
  /// What a group with a `stagger` hands to layers that have no effect of their own.
  private static let entranceOptions: [Option] = [
    .layer.effect, .layer.param, .layer.effectDuration, .layer.easing, .layer.by, .layer.order,
  ]
  private static let directionOptions: [Option] = [.layer.lang, .layer.direction]
  /// What holds for captions even if their style says otherwise, or the flags are for a text.
  private static let typefaceOptions =
    directionOptions + [.layer.font, .layer.missingGlyph, .layer.allow]
  /// What is left to a caption style, since its pages have a size and a place of their own.
  private static let fittingOptions: [Option] = [
    .layer.fontSize, .layer.minFontSize, .layer.align, .layer.valign, .layer.maxWidth,
    .layer.maxLines, .layer.wrap, .layer.overflow, .layer.arc, .layer.textPath,
  ]

  private var scene: WrittenScene
  private let binder: Binder

  private let mainTextFlags: Declarations
  private let otherTextFlags: Declarations
  private let captionFlags: Declarations
  private let mainText: Int?
  /// The layer that takes a flag's caption file.
  private let mainCaptions: Int?
  /// The index in `allLayers` of the next layer.
  private var index = 0

  /// `flags` are those for layers. With `isForCaptions` they are meant for the captions first.
  init(
    _ written: WrittenScene, flags: Declarations, isForCaptions: Bool,
    binder: Binder
  ) {
    scene = written
    self.binder = binder

    let own = written.allLayers
    var hasCaptions = own.contains(where: \.isCaptions)
    if flags.has(.layer.captions) || isForCaptions, !hasCaptions {
      var layer = WrittenLayer()
      layer.keys.set(.layer.captionStyle, to: "plain")
      layer.keys = layer.keys.overridden(
        by: written.standard.filter { $0 == .layer.captionStyle && written.standard.has($0) })
      scene.layers.append(layer)
      hasCaptions = true
    }
    if !own.contains(where: \.isText), (own.isEmpty && !hasCaptions) || flags.hasText {
      scene.layers.append(WrittenLayer())
    }
    let all = scene.layers.count == written.layers.count ? own : scene.allLayers
    mainText = all.mainText
    mainCaptions = hasCaptions ? all.firstIndex(where: \.isCaptions) : nil
    if isForCaptions || mainText == nil {
      captionFlags = flags.filter { $0.group != .text }
      mainTextFlags = flags.filter { !hasCaptions || Self.directionOptions.contains($0) }
    } else {
      captionFlags = flags.filter { $0.group == .captions || Self.typefaceOptions.contains($0) }
      mainTextFlags = flags.filter { !hasCaptions || $0.group != .captions }
    }
    otherTextFlags = mainTextFlags.filter { $0.group != .text || $0 == .layer.markup }
  }

  /// The scene with nothing but constants on its layers and cards, besides their content.
  mutating func bound() throws -> WrittenScene {
    var bound = scene
    bound.layers = try scene.layers.mapGatheringErrors { try bind($0, inheriting: Declarations()) }
    bound.cards = try scene.cards.map { written in
      var card = written
      card.keys = try binder.within(card.scope).bind(card.keys)
      card.children = try card.children?.map { try bind($0, inheriting: Declarations()) }
      return card
    }
    return bound
  }

  /// `inherited` is bound already.
  private mutating func bind(_ written: WrittenLayer, inheriting inherited: Declarations) throws
    -> WrittenLayer
  {
    var binder = binder.within(written.scope)
    var layer = written
    layer.keys = try styled(written)
    let own = layer.keys.overridden(by: flags(for: layer))
    index += 1
    layer.keys = try below(own, of: layer, inherited: inherited).overridden(by: own)
    try requireContent(in: layer)
    binder = try binder.inLanguage(of: layer.keys)
    let isFigure = Option.figureMakers.contains(where: layer.keys.has)
    layer.keys = try binder.bind(layer.keys)
    // An optional variable has unset its shape, so it is left out as an empty picture is.
    if isFigure, layer.isText { layer.keys.set(.layer.image, to: "", at: layer.place) }
    layer.scope = binder.scope
    guard let children = layer.children else { return layer }
    var handed = layer.keys.filter(\.isInherited)
    if try sharesEntrance(layer) {
      handed = handed.overridden(by: layer.keys.filter(Self.entranceOptions.contains))
      if !layer.keys.has(.layer.background) {
        layer.keys = layer.keys.filter { !Self.entranceOptions.contains($0) }
      }
    }
    layer.children = try children.mapGatheringErrors { try bind($0, inheriting: handed) }
    return layer
  }

  /// A layer's own keys over the styles that it names.
  private func styled(_ layer: WrittenLayer) throws -> Declarations {
    guard let names = layer.keys[.layer.style] else { return layer.keys }
    let named = try scene.style(named: binder.within(layer.scope).bind(names).terms)
    return named.overridden(by: layer.keys).without(.layer.style)
  }

  /// What a layer takes of the default style and of its groups.
  private func below(_ own: Declarations, of layer: WrittenLayer, inherited: Declarations) throws
    -> Declarations
  {
    if layer.isGroup {
      return scene.standard.filter(Self.directionOptions.contains).overridden(by: inherited)
    }
    if layer.isText { return scene.standard.overridden(by: inherited) }
    guard layer.isCaptions else { return inherited.filter { !$0.isInherited } }
    let all = scene.standard.overridden(by: inherited)
    let named = try binder.within(layer.scope).bind(
      all.overridden(by: own).filter { $0 == .layer.captionStyle })
    let style = try binder.presets.captionStyle(named: named.term(.layer.captionStyle)?.setting)
    let ofBrand = binder.scope.brand.isGiven ? style.keysOfBrand : Declarations()
    let ofStyle = style.keys.overridden(by: ofBrand)
    let taken = all.filter { option in
      let isLook = [.type, .look].contains(option.group) && !Self.fittingOptions.contains(option)
      return option.group == .captions || Self.typefaceOptions.contains(option)
        || (isLook && !ofStyle.mentions(option))
    }
    // A dark text's colour would drown in the dark stroke or plate of a caption style.
    let looks = ofStyle.overridden(by: taken).overridden(by: own).filter { $0.group == .look }
    let isReadable = (try? Self.standsOut(binder.within(layer.scope).bind(looks))) ?? true
    return ofBrand.overridden(by: isReadable ? taken : taken.filter { $0.group != .look })
  }

  /// Whether letters can be told from their stroke or, without one, from their plate.
  static func standsOut(_ looks: Declarations) throws -> Bool {
    let style: Style = try looks.values()
    let isStroked = (style.stroke?.value.amount ?? 0) > 0
    let backing = isStroked ? style.strokeColor?.value ?? .color(.black) : style.plate?.value ?? nil
    let fill = style.color?.value ?? .color(.white)
    return fill.colors.allSatisfy { color in
      (backing?.colors ?? []).allSatisfy { color.contrast(with: $0) >= 3 }
    }
  }

  /// Those that reach the next layer.
  private func flags(for layer: WrittenLayer) -> Declarations {
    if layer.isGroup { return otherTextFlags.filter(Self.directionOptions.contains) }
    if layer.isText { return index == mainText ? mainTextFlags : otherTextFlags }
    guard layer.isCaptions else { return Declarations() }
    return index == mainCaptions
      ? captionFlags : captionFlags.without(.layer.captions, .layer.script)
  }

  /// Whether the group's effect is meant for each of its layers in turn.
  private func sharesEntrance(_ group: WrittenLayer) throws -> Bool {
    guard group.keys.has(.layer.stagger), group.keys.has(.layer.effect) else { return false }
    return try !(group.children ?? []).contains { try styled($0).has(.layer.effect) }
  }

  /// A layer of nothing but looks is mostly meant to change another, and has misspelt its id.
  private func requireContent(in layer: WrittenLayer) throws {
    guard layer.place != nil, !layer.hasContent else { return }
    let otherIDs = scene.allLayers.compactMap(\.id).filter { $0 != layer.id }
    let meant = layer.id?.nearest(among: otherIDs)
    throw Problem(
      "the layer has no \(Option.contentKeys(joinedBy: "or"))",
      fix: meant.map { "Did you mean the id \($0.quoted)?" } ?? "Add one.", at: layer.place)
  }
}
