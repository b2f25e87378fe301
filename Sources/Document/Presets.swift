import Raster
import Support
import Values

/// The sorts of preset. The raw value is their folder's name.
package enum PresetKind: String, CaseIterable, Sendable {
  case effects, scenes, components, captions, transitions, shaders, channels
  case safeAreas = "safe-areas"

  package var noun: String {
    switch self {
    case .effects: "effect"
    case .scenes: "scene"
    case .components: "component"
    case .captions: "caption style"
    case .transitions: "transition"
    case .shaders: "shader"
    case .channels: "channel"
    case .safeAreas: "safe area"
    }
  }
}

/// A preset's name or the path of its file.
package struct PresetName: Sendable {
  package let text: String
  /// An effect or a shader that a scene spells out, and that need not be looked for.
  package let writtenInPlace: (any Recipe)?

  package init(_ text: String, writtenInPlace: (any Recipe)? = nil) {
    self.text = text
    self.writtenInPlace = writtenInPlace
  }

  /// `none` switches off what a scene or a style has chosen.
  package var isNone: Bool { text.folded == "none" }
}

extension Grammar where Value == PresetName {
  package static let presetName = Grammar("NAME|PATH") { PresetName($0) }
}

/// Finds the presets that a composition names, so that the composer need not know their format.
package protocol PresetSource: Sendable {
  func effect(_ name: PresetName) throws -> any EffectRecipe
  func safeArea(_ name: PresetName) throws -> SafeArea
  func transition(_ name: PresetName) throws -> any TransitionRecipe
  func shader(_ name: PresetName) throws -> any ShaderRecipe
}

/// A preset whose parameters have no values yet.
package protocol Recipe: Sendable {
  var name: String { get }
  /// Nil if it is built in.
  var path: String? { get }
  var parameterNames: [String] { get }
}

/// What a shader's formulas give.
package enum ShaderKind: String, CaseIterable, Sendable {
  /// A colour from nothing.
  case paint
  /// A colour from a layer's.
  case color
  /// The point of a layer that a pixel is taken from.
  case distortion
}

/// A shader whose parameters have no values yet.
package protocol ShaderRecipe: Recipe {
  var kind: ShaderKind { get }

  /// Every shader takes `duration`. Percentages are of `canvas`.
  func shader(arguments: [String: Located<String>], canvas: PixelRect?) throws -> Shader
}

/// An effect whose parameters have no values yet.
package protocol EffectRecipe: Recipe {
  var kind: Effect.Kind { get }
  /// Whether the effect plays on a counter's digits.
  var needsCount: Bool { get }

  /// The effect with `arguments` in the place of those parameters' defaults. They are still text,
  /// since it is the preset that gives each its type. Percentages are of `canvas`.
  func effect(arguments: [String: Located<String>], canvas: PixelRect?) throws -> Effect

  /// The length that `arguments` ask for. Every effect takes `duration`, whether or not it has
  /// such a parameter.
  func length(arguments: [String: Located<String>]) throws -> Double?
}

/// The margins that a channel may cover or crop.
package struct SafeArea: Sendable {
  package var top = Dimension(0)
  package var right = Dimension(0)
  package var bottom = Dimension(0)
  package var left = Dimension(0)
  /// The channel swaps its sides for those who read from right to left.
  package var mirrors = false
  /// Nil if it is built in.
  package let path: String?
  private let place: Place?

  package init(path: String?, at place: Place?) {
    self.path = path
    self.place = place
  }

  /// What is left of `canvas`.
  package func rect(in canvas: PixelRect) throws -> Rect {
    let whole = canvas.rect
    func pixels(_ margin: Dimension, of side: Double) throws -> Double {
      try margin.length(percentOf: side, canvas: canvas).pixels
    }
    let rect = Rect(
      minX: try pixels(left, of: whole.width),
      minY: try pixels(top, of: whole.height),
      maxX: whole.maxX - (try pixels(right, of: whole.width)),
      maxY: whole.maxY - (try pixels(bottom, of: whole.height)))
    guard min(rect.width, rect.height) > 0 else {
      throw Problem(
        "these margins leave nothing of the canvas", fix: "Use smaller ones.", at: place)
    }
    return rect
  }
}
