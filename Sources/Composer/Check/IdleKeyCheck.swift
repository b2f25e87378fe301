import Document
import Support

/// Finds keys that do nothing, since what they shape is not there.
enum IdleKeyCheck {
  private static let dependentOptions = LayerKeys.options.filter { $0.prerequisite != nil }

  static func note(keysOf layer: StyledLayer, in usage: Usage) {
    for option in dependentOptions {
      guard let prerequisite = option.prerequisite,
        let written = layer.layer.style.origin(of: option)
      else { continue }
      let subject = "\(option.name) \(written.value)"
      if layer.has(prerequisite) {
        usage.noteUse(of: subject)
      } else {
        usage.noteNoUse(of: subject, prerequisite.problem(at: written.place))
      }
    }
  }
}

extension StyledLayer {
  fileprivate func has(_ prerequisite: Option.Prerequisite) -> Bool {
    switch prerequisite {
    case .motion: !effects.isEmpty || text?.counter != nil
    case .count: text?.counter != nil
    case .stroke: hasStroke
    case .glow: looks.contains { $0.glow != .zero }
    case .plate: hasPlate
    }
  }
}

extension Option.Prerequisite {
  fileprivate func problem(at place: Place?) -> Problem {
    func lacking(_ what: String, _ option: Option) -> Problem {
      let remedy = Remedy.addSetting(option.name, value: option.placeholder ?? "")
      return Problem("this does nothing without \(what)", remedy: remedy, at: place)
    }
    let keys = LayerKeys.keys
    return switch self {
    case .motion: lacking("an effect", keys.effect)
    case .count: lacking("a count", keys.count)
    case .stroke: lacking("a stroke", keys.stroke)
    case .glow: lacking("a glow", keys.glow)
    case .plate: lacking("a plate", keys.plate)
    }
  }
}
