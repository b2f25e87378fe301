import Document
import Support
import Typesetting

/// Makes a scene without rules: applies the `cases` that hold, leaves out what `when` says, and
/// writes out each `repeat`.
struct RuleApplier {
  private let rules: SceneRules
  private let facts: ClipFacts
  private let usage: Usage
  /// The scene's, with the defaults that its cases bring and with what describes the clip.
  private(set) var variables: Variables
  /// The layers and cards that have been looked at.
  private var count = 0

  init(_ rules: SceneRules, facts: ClipFacts, variables: Variables, usage: Usage) {
    self.rules = rules
    self.facts = facts
    self.variables = variables
    self.usage = usage
  }

  mutating func apply(to written: WrittenScene) throws -> WrittenScene {
    // A value is not unused just because this size leaves its layer out.
    for name in rules.names { usage.noteUse(ofVariable: name) }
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
    scene.rules = nil
    facts.describe(scene, in: &variables)
    guard !written.cases.isEmpty else { return scene }

    var applied: [Int] = []
    for (index, one) in written.cases.enumerated() where try holds(one.when, scope: nil) {
      applied.append(index)
      scene = rules.variants.value(for: applied) { one.scene.extending(scene) }
      guard !one.scene.vars.isEmpty || !one.scene.styles.isEmpty else { continue }
      variables.defaults = scene.vars
      facts.describe(scene, in: &variables)
    }
    // A change to a layer that only some other case has.
    scene.layers.removeAll {
      !$0.hasContent && $0.cases.isEmpty && $0.id.map(rules.ids.contains) == true
    }
    return scene
  }

  private func holds(_ rule: Setting?, scope: Variables?) throws -> Bool {
    guard let rule else { return true }
    return try Condition.holds(
      rule, variables: scope ?? variables, numbers: facts.numbers, usage: usage)
  }

  /// `scope` is nil for the scene's variables.
  private mutating func expanded(_ layers: [WrittenLayer], scope: Variables?) throws
    -> [WrittenLayer]
  {
    var list = ExpandedList()
    for layer in layers {
      guard let name = layer.settings[.layer.repeat] else {
        list.add(try resolved(layer, scope: scope), for: layer, scope: scope)
        continue
      }
      let items = try (scope ?? variables).items(of: name, usage: usage)
      list.add(copies: try items.map { try resolved(layer, scope: $0) }, of: layer, scope: scope)
    }
    return list.layers
  }

  /// Nil if it is left out.
  private mutating func resolved(_ written: WrittenLayer, scope: Variables?) throws -> WrittenLayer?
  {
    count += 1
    guard count <= Limits.layers else {
      throw Limits.exceeded(
        "with its repeats the scene has too many layers",
        limit: "\(Limits.layers.grouped) cards and layers together", fix: "Use a shorter list.",
        at: written.place)
    }
    let scope = facts.scope(inside: written, amid: scope ?? variables) ?? scope
    guard try holds(written.settings[.layer.when], scope: scope) else { return nil }

    var layer = written
    for one in written.cases where try holds(one.settings[.layer.when], scope: scope) {
      layer = layer.applying(one)
    }
    layer.settings = layer.settings.without(.layer.when, .layer.repeat)
    layer.cases = []
    layer.variables = scope
    guard let children = layer.children, !children.isEmpty else { return layer }
    layer.children = try expanded(children, scope: scope)
    return layer.children?.isEmpty == true ? nil : layer
  }
}
