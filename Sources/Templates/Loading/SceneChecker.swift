import Document
import Support

/// Finds what is wrong in a scene's file whatever its variables will be, also where no clip would
/// ever read it: in a style that nothing uses, or under a value that overrides it.
struct SceneChecker {
  let presets: PresetStore
  let findings: Findings

  /// Values with placeholders are checked when they are filled.
  func checkValues(in allKeys: [Declarations]) throws {
    try allKeys.flatMap(\.all).mapGatheringErrors { declaration in
      let constants = declaration.terms.filter(\.isConstant)
      // The parts of a box or a focus are judged together.
      let isTuple = declaration.option.traits.contains {
        if case .tuple = $0 { true } else { false }
      }
      guard let first = constants.first, declaration.isConstant || !isTuple else { return }
      var parts = [
        declaration.isConstant
          ? declaration : Declaration(declaration.option, constants, presets: presets)
      ]
      if declaration.option == .clip.size {
        parts = first.setting.listedSizes.map {
          Declaration(.clip.size, [Term($0.text, at: $0.place)])
        }
      }
      for case .failure(let problem)? in parts.map(\.values) { try report(problem, about: first) }
    }
  }

  /// A key that comes from a style is not the layer's fault, since one style may serve all sorts.
  func checkKeysApply(in scene: WrittenScene) throws {
    try checkKeysApply(to: scene.layers + scene.cards.flatMap { $0.children ?? [] })
    for one in scene.cards.flatMap(\.cases) { try checkKeysApply(to: one.children ?? []) }
    var plain = scene
    plain.cases = []
    for one in scene.cases { try checkKeysApply(in: one.scene.extending(plain)) }
  }

  func checkKeysApply(to layers: [WrittenLayer]) throws {
    try layers.mapGatheringErrors { layer in
      let variants = [layer] + layer.cases.map(layer.applying)
      // Where a case changes what the layer is, a key need only suit one of its forms.
      let forms = variants.filter(\.hasContent)
      for (variant, own) in zip(variants, [layer] + layer.cases) {
        if variant.hasContent { try checkKeys(of: own.keys, suit: [variant] + forms) }
        try checkKeysApply(to: own.children ?? [])
      }
    }
  }

  private func checkKeys(of keys: Declarations, suit forms: [WrittenLayer]) throws {
    // What else a layer says of its content is refused with a better message.
    guard forms[0].isText || !forms[0].keys.hasText else { return }
    for option in keys.all.map(\.option) where !forms.contains(where: { $0.takes(option) }) {
      guard let term = keys.term(option) else { continue }
      let kinds = forms[0].possibleKinds
      let ownKind = kinds.count == 1 ? kinds[0].rawValue : "shape"
      let cause = "\(option.name.quoted) does not apply to this \(ownKind) layer"
      guard option.layerKinds != [.group] else {
        throw Problem(cause, fix: Self.advice(forGroupKey: option), at: term.place)
      }
      let rightKinds = option.layerKinds.map(\.rawValue).listed(with: "and")
      let problem = Problem(
        cause, fix: "Remove it; it is for \(rightKinds) layers.", at: term.place)
      try report(problem, about: term)
    }
  }

  private static func advice(forGroupKey option: Option) -> String {
    let onGroup = #"on a group, which has "layers"."#
    let isAlsoForClip = ClipKeys.options.contains { $0.name == option.name }
    return isAlsoForClip ? "Put it at the top of the scene, or \(onGroup)" : "Put it \(onGroup)"
  }

  private func report(_ problem: Problem, about term: Term) throws {
    if term.isLenient { return findings.add(problem) }
    guard presets.defersWrongValues else { throw problem }
    findings.add(problem.asError)
  }

}
