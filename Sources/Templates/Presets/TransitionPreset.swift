import Assets
import Document
import Motion
import Raster
import Support
import Syntax
import Values

/// A transition's file, read as far as its parameters.
package struct TransitionPreset: TransitionRecipe, Parameterized {
  package static let version = 1
  static let keys = [
    "$schema", "version", "description", "duration", "easing", "params", "old", "new", "edge",
    "morph", "shader", "stacking", "moves-backgrounds", "mirrors",
  ]

  package let name: String
  package let path: String?
  package let description: String
  package let parameters: [PresetParameter]
  fileprivate let fields: [String: JSON]

  package init(_ file: PresetLibrary.File) throws {
    let json = try JSON(parsing: file.source, as: "transition", version: Self.version)
    let fields = try json.fields(Self.keys)
    guard ["old", "new", "edge", "morph", "shader"].contains(where: { fields[$0] != nil }) else {
      throw Problem(
        #"a transition needs "old", "new", "edge", "morph" or "shader""#,
        fix: "Start from a copy: textfx transitions fade --source.", at: json.place)
    }
    self.fields = fields
    name = file.name
    path = file.path
    description = try fields["description"]?.setting().text ?? ""
    parameters = try fields["params"]?.members().map(PresetParameter.init) ?? []
  }

  package func transition(
    arguments: [String: Located<String>] = [:], canvas: PixelRect
  ) throws -> Transition {
    let known = (parameters.map(\.name) + ["duration", "easing"]).uniqued()
    if let stray = arguments.keys.sorted().first(where: { !known.contains($0) }) {
      throw Problem.unknown("parameter", stray, among: known, at: arguments[stray]?.place)
    }
    let formulas = try FormulaReader(self, arguments: arguments, canvas: canvas)
    var transition = try TransitionReader(formulas: formulas).read(fields)
    let shaders = OwnedShaderReader(ownerName: name, ownerPath: path, formulas: formulas)
    transition.shader = try fields["shader"].map(shaders.shader)
    // Otherwise both cards would be there in full all the while.
    if transition.shader?.reads(.leaving) == false,
      ["old", "new", "edge"].allSatisfy({ fields[$0] == nil })
    {
      let nothing = Formula(Expression(constant: 0))
      transition.old.tracks[.opacity] = Track([.init(at: 0, nil), .init(at: 1, nothing)])
      transition.new.tracks[.opacity] = Track([.init(at: 0, nothing), .init(at: 1, nil)])
    }
    let general = arguments.filter { argument in !parameters.contains { $0.name == argument.key } }
    if let given = general["duration"] {
      transition.duration = try given.use(Grammar.effectLength.read)
    }
    if let given = general["easing"] { transition.easing = try given.use(Grammar.easing.read) }
    return transition
  }
}

/// Reads the motion of a transition's file.
struct TransitionReader {
  static let movementKeys = Property.all(of: .card).map(\.rawValue)
  static let edgeKeys = ["shape", "position", "softness", "angle", "x", "y"]
  static let morphKeys = ["stagger", "arc", "leaving", "arriving"]

  let formulas: FormulaReader

  private var tracks: TrackReader {
    TrackReader(formulas: formulas, followsSpeech: false, layerLength: nil)
  }

  func read(_ fields: [String: JSON]) throws -> Transition {
    var transition = Transition()
    let duration = try formulas.constant(fields["duration"], in: 0.001...1e6)
    transition.duration = duration ?? transition.duration
    transition.easing = try formulas.easing(fields["easing"]) ?? .linear
    transition.old = try movement(fields["old"])
    transition.new = try movement(fields["new"])
    transition.edge = try fields["edge"].map(edge)
    transition.morph = try fields["morph"].map(morph)
    transition.stacking = try formulas.choice(fields["stacking"], "stacking") ?? .sum
    transition.movesBackgrounds = try fields["moves-backgrounds"].map(formulas.flag) ?? true
    transition.mirrors = try fields["mirrors"].map(formulas.flag) ?? true

    for key in ["edge", "shader", "stacking", "moves-backgrounds"] where transition.morph != nil {
      guard let idle = fields[key] else { continue }
      throw Problem("a morph has no \(key.quoted)", fix: "Remove it.", at: idle.place)
    }
    return transition
  }

  private func movement(_ json: JSON?) throws -> Transition.Movement {
    var movement = Transition.Movement()
    let fields = try json?.fields(Self.movementKeys) ?? [:]
    for property in Property.all(of: .card) {
      movement.tracks[property] = try tracks.numbers(
        fields[property.rawValue], percentOf: property.whole(on: formulas.canvas))
    }
    return movement
  }

  private func edge(_ json: JSON) throws -> Transition.Edge {
    let fields = try json.fields(Self.edgeKeys)
    var edge = Transition.Edge()
    edge.shape = try formulas.choice(fields["shape"], "shape") ?? .line
    edge.position = try tracks.numbers(fields["position"])
    edge.softness = try tracks.numbers(fields["softness"], percentOf: formulas.canvas?.shorterSide)
    edge.angle = try tracks.numbers(fields["angle"])
    edge.x = try tracks.numbers(fields["x"])
    edge.y = try tracks.numbers(fields["y"])
    return edge
  }

  private func morph(_ json: JSON) throws -> Transition.Morph {
    let fields = try json.fields(Self.morphKeys)
    var morph = Transition.Morph()
    morph.stagger = try formulas.constant(fields["stagger"], in: 0...0.9) ?? 0
    morph.arc = try fields["arc"].map {
      try formulas.formula($0, percentOf: formulas.canvas?.shorterSide)
    }
    morph.leaving = try movement(fields["leaving"])
    morph.arriving = try movement(fields["arriving"])
    return morph
  }
}
