import Support

/// Finds layers by id, and puts each after those that it depends on.
struct LayerGraph {
  let layers: [SceneDocument.Layer]
  private var indices: [String: Int] = [:]

  init(_ layers: [SceneDocument.Layer]) throws {
    self.layers = layers
    for (index, layer) in layers.enumerated() {
      guard let id = layer.id, indices.updateValue(index, forKey: id) != nil else { continue }
      throw Problem(
        "two layers have the id \(id.quoted)", fix: "Rename one.", at: layer.settings[.id]?.place)
    }
  }

  /// The one of `options` that the layer has, and the layers that it names.
  func relation(of index: Int, among options: [Option]) throws -> (kind: Option, targets: [Int])? {
    let settings = layers[index].settings
    let given = options.filter { settings[$0] != nil }
    guard given.count <= 1 else {
      throw Problem(
        "a layer cannot have both \(given[0].name.quoted) and \(given[1].name.quoted)",
        fix: "Keep one.",
        at: settings[given[1]]?.place)
    }
    return try given.first.map { option in
      let targets = try settings.values(option) { id in
        guard let target = indices[id] else {
          throw Problem.unknown(
            "layer", id, among: indices.keys.sorted(),
            otherwise: #"Give a layer of the same list that "id"."#)
        }
        return target
      }
      return (option, targets)
    }
  }

  func order(by options: [Option]) throws -> [Int] {
    var (order, isDone, path): ([Int], [Bool], [Int]) = ([], layers.map { _ in false }, [])
    func visit(_ index: Int) throws {
      guard !isDone[index] else { return }
      let relation = try relation(of: index, among: options)
      if let first = path.firstIndex(of: index) {
        let circle = (path[first...] + [index]).map { (layers[$0].id ?? "").quoted }.joined(
          separator: ", then ")
        throw Problem(
          "the layers depend on one another in a circle: \(circle)",
          fix: "Let one stand on its own.",
          at: relation.flatMap { layers[index].settings[$0.kind]?.place })
      }
      path.append(index)
      for target in relation?.targets ?? [] { try visit(target) }
      path.removeLast()
      isDone[index] = true
      order.append(index)
    }
    for index in layers.indices { try visit(index) }
    return order
  }
}
