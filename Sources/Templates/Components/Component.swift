import Document
import Support
import Values

/// A layer with variables of its own.
package final class Component: Sendable {
  /// A variable that a component's layers read, and how. It stands for all keys that do so, since
  /// components within components may have very many.
  struct Reading: Hashable, Sendable {
    /// What is taken of the variable.
    enum Manner {
      case value, truth, list, number, date
    }

    let option: Option
    let name: Name
    let manner: Manner
    /// It is the component's own, and not the scene's.
    var isOwn: Bool
  }

  package static let version = 1
  static let mostDepth = 8

  package let description: String
  package let variables: ComponentVariables
  let layer: WrittenLayer
  /// 1 if it uses no other.
  let depth: Int
  private let readings: [Reading]

  init(_ layer: WrittenLayer, variables: ComponentVariables, description: String) throws {
    self.layer = layer
    self.variables = variables
    self.description = description
    let entries = [layer].withAllCases
    depth = 1 + (entries.compactMap(\.component?.depth).max() ?? 0)
    guard depth <= Self.mostDepth else { throw Self.problemOfDepth(at: layer.place) }
    let ofKeys = entries.flatMap(\.keys.all).flatMap { declaration in
      declaration.terms.flatMap { $0.readings(as: declaration.option) }
    }
    readings = (ofKeys + entries.flatMap(\.readingsOfComponent)).uniqued()
  }

  static func problemOfDepth(at place: Place?) -> Problem {
    Limits.exceeded("components lie too deep in one another", limit: "\(mostDepth)", at: place)
  }

  /// What it reads of the variables round it, through its arguments or by itself.
  fileprivate func readings(given arguments: [String: Argument]) -> [Reading] {
    readings.flatMap { reading -> [Reading] in
      guard reading.isOwn, let variable = variables.variable(for: reading.name) else {
        return [reading]
      }
      let terms = [arguments[variable.name], variable.standard].compactMap(\.?.term)
      return terms.flatMap { term in
        guard case .phrase(let phrase) = term.form, let name = phrase.loneVariable else {
          return term.readings(as: reading.option == .layer.when ? .layer.id : reading.option)
        }
        let manner = reading.manner == .value ? variable.kind.manner : reading.manner
        return [Reading(option: reading.option, name: name, manner: manner, isOwn: term.owns(name))]
      }
    }
  }
}

/// What a layer's `vars` give one variable of its component.
struct Argument: Sendable {
  let term: Term
  /// That of the file in which it stands.
  let source: ValueSource
}

extension WrittenLayer {
  /// Keys that read what its component does, for all that looks at a scene's variables.
  var keysOfComponent: [Declarations] {
    readingsOfComponent.uniqued().compactMap { reading in
      var keys = Declarations()
      let option = reading.manner == .list ? Option.layer.repeat : reading.option
      keys.set(Declaration(option, [reading.term]))
      return keys
    }
  }

  fileprivate var readingsOfComponent: [Component.Reading] {
    if let component { return component.readings(given: arguments) }
    // A change to a layer that stands elsewhere, so any key may read its arguments.
    return arguments.sorted { $0.key < $1.key }.flatMap { $1.term.readings(as: .layer.id) }
  }
}

extension Component.Reading {
  /// One that reads the variable in this manner.
  fileprivate var term: Term {
    let filters: [Manner: String] = [.number: "|number", .date: "|date"]
    var term = Term("{{\(name.text)\(filters[manner] ?? "")}}", at: nil)
    if manner == .list {
      term.form = .list(name)
    } else if manner == .truth, let rule = try? Rule(term.text, at: .named(name.text)) {
      term.form = .rule(rule)
    } else {
      term.form = .phrase(Phrase(term.setting))
    }
    return term
  }
}

extension Term {
  fileprivate func readings(as option: Option) -> [Component.Reading] {
    allNames.map {
      Component.Reading(option: option, name: $0, manner: manner(of: $0), isOwn: owns($0))
    }
  }

  private func manner(of name: Name) -> Component.Reading.Manner {
    if allLists.contains(name) { return .list }
    switch form {
    case .rule(let rule):
      return rule.root.namesReadForValues.contains(name) ? .value : .truth
    case .phrase(let phrase):
      let placeholders = phrase.placeholders.filter { $0.subjectNames.contains(name) }
      if placeholders.contains(where: { $0.filters.date != nil }) { return .date }
      let isNumber = placeholders.contains { $0.filters.wantsNumber || $0.variable == nil }
      return isNumber ? .number : .value
    default:
      return .value
    }
  }
}

extension ComponentVariable.Kind {
  fileprivate var manner: Component.Reading.Manner {
    switch self {
    case .number: .number
    case .date: .date
    case .list: .list
    case .text, .length, .color, .picture, .boolean: .value
    }
  }
}
