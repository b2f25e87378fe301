/// An element of an SVG that is still being put together.
struct SVGTag {
  var name: String
  var attributes: [String] = []
  var styles: [String] = []
  var animations: [String] = []
  var content = ""

  init(_ name: String, _ attributes: String..., content: String = "") {
    self.name = name
    self.attributes = attributes
    self.content = content
  }

  mutating func set(_ attribute: String, to value: String) {
    attributes.append("\(attribute)=\"\(value)\"")
  }

  mutating func animate(with name: String?) {
    if let name { animations.append(name) }
  }

  var hasTransform: Bool { attributes.contains { $0.hasPrefix("transform=") } }

  var text: String {
    var styles = styles
    if !animations.isEmpty { styles.append("animation-name:\(animations.joined(separator: ","))") }
    let style = styles.isEmpty ? [] : ["style=\"\(styles.joined(separator: ";"))\""]
    let opening = ([name] + attributes + style).joined(separator: " ")
    return content.isEmpty ? "<\(opening)/>" : "<\(opening)>\(content)</\(name)>"
  }
}

/// What an SVG refers to by id. Equal definitions are kept once.
struct SVGDefinitions {
  private var ids: [String: String] = [:]
  private(set) var texts: [String] = []

  /// Returns `#` and the id.
  mutating func reference(to tag: SVGTag) -> String {
    let anonymous = tag.text
    if let known = ids[anonymous] { return "#\(known)" }
    let id = SVGNames.name("d", number: ids.count)
    ids[anonymous] = id
    var named = tag
    named.attributes.insert("id=\"\(id)\"", at: 0)
    texts.append(named.text)
    return "#\(id)"
  }
}
