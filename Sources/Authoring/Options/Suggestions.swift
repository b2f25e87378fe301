import Motion
import Support

extension Option {
  /// The names that the option takes, besides any numbers and paths.
  package func suggestions() throws -> [String] {
    switch self {
    case .effect: return try PresetLibrary(.effects).names
    case .exit:
      let library = try PresetLibrary(.effects)
      return library.names.filter {
        (try? Preset(library.file($0, warnings: Warnings())))?.kind == .entrance
      }
    case .scene: return try PresetLibrary(.scenes).names
    case .captionStyle: return try PresetLibrary(.captions).names
    case .safeArea: return try PresetLibrary(.safeAreas).names
    case .easing: return Easing.named.map(\.name)
    case .size: return Parse.sizeNames
    case .weight: return Parse.weights.map(\.0)
    case .fontWidth: return Parse.widths.map(\.0)
    case .countFormat: return ["number", "compact", "percent", "mm:ss"]
    default: return Self.choices(in: placeholder ?? "")
    }
  }

  /// The words that a placeholder such as `N|forever` spells out. Those in capitals only stand for values.
  package static func choices(in placeholder: String) -> [String] {
    placeholder.split(separator: "|").filter { $0.first?.isLowercase == true }.map(String.init)
  }

  package var takesPath: Bool {
    !traits.isDisjoint(with: [.path, .maybePath]) || placeholder?.firstRange(of: "PATH") != nil
  }
}
