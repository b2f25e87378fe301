import Document
import Raster
import Support
import Typesetting

/// Makes a scene without rules: applies the `cases` that hold, leaves out what `when` says, and
/// writes out each `repeat`.
struct RuleApplier {
  /// A text whose first letter has said which way the clip runs.
  struct TextDirection: Sendable {
    let text: Term?
    let scope: Scope
    let direction: Direction

    fileprivate init(of text: Term?, by binder: Binder) {
      let filled = try? text.flatMap { try binder.bind($0, for: .layer.text) }
      self.text = text
      scope = binder.scope
      direction = Direction(of: Array((filled?.text ?? "").utf16))
    }

    /// Whether the text runs the same way in the binder's row.
    func holds(for binder: Binder) -> Bool {
      let other = TextDirection(of: text, by: binder.within(scope.withValues(of: binder.scope)))
      return other.direction == direction
    }
  }

  private static let scriptOptions: [Option] = [.layer.direction, .layer.lang]

  private let survey: SceneSurvey
  private let flags: Declarations
  /// Its scope gets the defaults that the cases bring, and what describes the clip.
  private(set) var binder: Binder
  private(set) var directions: [TextDirection] = []
  /// The layers and cards that have been looked at.
  private var count = 0

  /// `canvas` is nil if it follows from the ink, or nothing asks.
  init(_ survey: SceneSurvey, flags: Declarations, canvas: PixelRect?, binder: Binder) {
    self.survey = survey
    self.flags = flags
    self.binder = binder.within(
      binder.scope.changed { $0.clip = ClipFacts(canvas: canvas.map(ClipFacts.Measures.init)) })
  }

  mutating func apply(to written: WrittenScene) throws -> WrittenScene {
    // A value is not unused just because this size leaves its layer out.
    binder.noteUse(of: survey.names)
    var scene = try withCasesApplied(written)
    let hadLayers = !scene.layers.isEmpty || !scene.cards.isEmpty
    let firstPlace = (scene.layers + scene.cards).first?.place
    scene.layers = try expanded(scene.layers, scope: nil)
    scene.cards = try expanded(scene.cards, scope: nil)
    if hadLayers, scene.layers.isEmpty, scene.cards.isEmpty {
      throw Problem(
        "the rules leave out every layer", fix: #"Check each "when" and "repeat"."#, at: firstPlace)
    }
    return scene
  }

  private mutating func withCasesApplied(_ written: WrittenScene) throws -> WrittenScene {
    var scene = written
    scene.cases = []
    scene.survey = nil
    describeScript(of: scene)
    guard !written.cases.isEmpty else { return scene }

    var applied: [Int] = []
    for (index, one) in written.cases.enumerated() where try binder.holds(one.when) {
      applied.append(index)
      scene = survey.variants.value(for: applied) { one.scene.extending(scene) }
      guard !one.scene.vars.isEmpty || !one.scene.styles.isEmpty else { continue }
      binder.scope = try binder.scope.changed { $0.defaults = try $0.brand.filling(scene.vars) }
      describeScript(of: scene)
    }
    // A change to a layer that only some other case has.
    scene.layers.removeAll {
      !$0.hasContent && $0.cases.isEmpty && $0.id.map(survey.ids.contains) == true
    }
    return scene
  }

  /// `scope` is nil for the scene's variables.
  private mutating func expanded(_ layers: [WrittenLayer], scope: Scope?) throws
    -> [WrittenLayer]
  {
    var list = ExpandedList()
    for layer in layers {
      guard let name = layer.keys.term(.layer.repeat) else {
        list.add(try resolved(layer, scope: scope), for: layer, scope: scope)
        continue
      }
      let items = try (scope ?? binder.scope).items(of: name)
      list.add(copies: try items.map { try resolved(layer, scope: $0) }, of: layer, scope: scope)
    }
    return list.layers
  }

  /// Nil if it is left out.
  private mutating func resolved(_ written: WrittenLayer, scope: Scope?) throws -> WrittenLayer? {
    count += 1
    guard count <= Limits.layers else {
      throw Limits.exceeded(
        "with its repeats and components the scene has too many layers",
        limit: "\(Limits.layers.grouped) cards and layers together", fix: "Use a shorter list.",
        at: written.place)
    }
    let scope = self.scope(inside: written, amid: scope ?? binder.scope) ?? scope
    let binder = binder.within(scope)
    guard try binder.holds(written.keys.term(.layer.when)) else { return nil }

    var layer = written
    for one in written.cases where try binder.holds(one.keys.term(.layer.when)) {
      layer = layer.applying(one)
    }
    layer.keys = layer.keys.without(.layer.when, .layer.repeat)
    layer.cases = []
    layer.scope = scope
    if let component = layer.component { return try resolved(component, usedBy: layer) }
    if let stray = layer.arguments.values.first {
      throw Problem(
        #"a layer's "vars" are for its component"#,
        fix: #"Add "use", or put them at the top of the scene."#, at: stray.term.place)
    }
    guard let children = layer.children, !children.isEmpty else { return layer }
    layer.children = try expanded(children, scope: scope)
    return layer.children?.isEmpty == true ? nil : layer
  }

  /// The component's layer, changed by the one that uses it as by a scene that extends it.
  private mutating func resolved(_ component: Component, usedBy user: WrittenLayer) throws
    -> WrittenLayer?
  {
    try component.variables.check(user.arguments, at: user.place)
    let outer = user.scope ?? binder.scope
    let use = ComponentUse(of: component.variables, given: user.arguments, in: outer)
    let prefix = user.id ?? "\(component.variables.owner)-\(count)"
    var own = component.layer.changed(by: WrittenLayer(keys: user.keys, children: user.children))
    own.place = user.place
    let layer = try resolved(own, scope: outer.changed { $0.component = use })
    return layer?.renamingLayers { "\(prefix).\($0)" }
  }

  // MARK: The language and the direction

  private var asksForScript: Bool {
    survey.builtIns.contains(.rtl) || survey.builtIns.contains(.lang)
  }

  private mutating func describeScript(of scene: WrittenScene) {
    guard asksForScript else { return }
    let style = script(in: scene.standard, scope: binder.scope)
    let direction = style.statedDirection ?? directionOfMainText(in: scene)
    binder.scope = described(binder.scope, by: style, direction: direction)
  }

  /// The scope of a layer that says its own language or direction. Nil for any other.
  private func scope(inside layer: WrittenLayer, amid outer: Scope) -> Scope? {
    guard asksForScript, Self.scriptOptions.contains(where: layer.keys.has) else { return nil }
    let style = script(in: layer.keys, scope: outer)
    return style.statedDirection.map { described(outer, by: style, direction: $0) }
  }

  private func described(_ scope: Scope, by style: Style, direction: Direction) -> Scope {
    scope.changed { contents in
      contents.clip?.isRightToLeft = direction == .rtl
      if let tag = style.lang {
        contents.clip?.language = String(tag.value.locale.prefix { $0.isLetter })
      }
    }
  }

  private mutating func directionOfMainText(in scene: WrittenScene) -> Direction {
    let layers = scene.allLayers
    let own = layers.mainText.flatMap { layers[$0].keys.term(.layer.text) }
    let found = TextDirection(of: flags.term(.layer.text) ?? own, by: binder)
    directions.append(found)
    return found.direction
  }

  /// A wrong value is reported when its layer is read.
  private func script(in keys: Declarations, scope: Scope) -> Style {
    var style = Style()
    for option in Self.scriptOptions {
      guard let written = flags[option] ?? keys[option],
        let values = try? binder.within(scope).bind(written).values?.get()
      else { continue }
      style.set(values)
    }
    return style
  }
}
