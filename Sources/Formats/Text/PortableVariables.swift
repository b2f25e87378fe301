/// Writes templates for a scene that stands alone, and collects the `vars` that they need.
///
/// Values stay in variables, where they cannot become markup. One name may have had several, as
/// `item` has in a `repeat`; each then gets a name of its own.
struct PortableVariables {
  /// A value under the name that a template has for it.
  private struct Use: Hashable {
    let name: String
    let value: [UInt8]
  }

  /// What the result of arithmetic is called.
  private static let resultName = "result"
  private static let formsName = "forms"

  private(set) var members: [(String, JSON)] = []
  private var names: [Use: String] = [:]
  private var taken: Set<String> = []
  /// The last number that was put after each name.
  private var suffixes: [String: Int] = [:]

  mutating func text(of template: Template) -> String {
    template.text { insertion in
      let placeholder = insertion.placeholder
      let forms = insertion.forms.map { name(for: $0, like: Self.formsName) }
      guard let value = insertion.plainValue else { return placeholder.text(formsIn: forms) }
      guard case .variable(let wanted) = placeholder.subject else {
        return placeholder.text(naming: name(for: value, like: Self.resultName), formsIn: forms)
      }
      return placeholder.text(naming: name(for: value, like: wanted), formsIn: forms)
    }
  }

  private mutating func name(for value: String, like wanted: String) -> String {
    let use = Use(name: wanted, value: Array(value.utf8))
    if let known = names[use] { return known }
    var name = wanted
    while !taken.insert(name).inserted {
      suffixes[wanted, default: 1] += 1
      name = "\(wanted) \(suffixes[wanted, default: 1])"
    }
    names[use] = name
    members.append((name, .string(value)))
    return name
  }
}
