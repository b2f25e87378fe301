import Document
import Support
import Values

/// The versions of the scene format, and all that differs between them.
///
/// Scenes of different versions may extend each other, so each value carries the version of its
/// own file.
package enum SceneVersion: Int, CaseIterable, Comparable, Sendable {
  /// A percentage in `width` or `height` is of the canvas's shorter side. A wrong value that is
  /// never read, and a key that cannot apply to its layer, are warnings.
  case one = 1
  /// Those percentages are of the parent's room, and those warnings are errors.
  case two = 2

  package static let newest = SceneVersion.two

  package static func < (left: SceneVersion, right: SceneVersion) -> Bool {
    left.rawValue < right.rawValue
  }
}

extension Setting {
  /// Whether a fault in the value is only a warning, as long as the value is never read.
  var isLenient: Bool { version == .one }

  /// The value as the newest version says the same. It must be filled, since a variable may hold
  /// the unit.
  func migrated(as option: Option) -> Setting {
    let isSize = option == .layer.width || option == .layer.height
    guard version == .one, isSize, Dimension(text)?.unit == .percent else { return self }
    var migrated = self
    migrated.text = text.trimmed.dropLast() + Dimension.Unit.percentOfShorterSide.rawValue
    return migrated
  }
}

extension Option {
  /// What a layer is placed and timed by. Others may be placed or timed by a layer that is left
  /// out, so these keys count even then.
  static let placingAndTiming: Set<Option> = [
    layer.box, layer.width, layer.height, layer.align, layer.valign, layer.gap, layer.stack,
    layer.start, layer.end,
  ]

  /// Whether version 1 reads this key of a layer. `mentioned` are the options of the layer and of
  /// its spans.
  func isReadInVersion1(of layer: Layer, isShown: Bool, mentioned: Set<Option>) -> Bool {
    guard isShown || Self.placingAndTiming.contains(self) else { return false }
    guard layerKinds.contains(layer.kind) else { return false }
    if self == .layer.gap { return Relation.spatial.contains { mentioned.contains($0.option) } }
    switch prerequisite {
    case .count: return mentioned.contains(.layer.count)
    case .plate: return mentioned.contains(.layer.plate)
    case .motion, .stroke, .glow, .cover, .layout, .captions, nil: return true
    }
  }
}
