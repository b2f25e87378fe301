import Motion
import Platform
import Support

extension FilledScene {
  /// A scene file that renders the same frames. With `isPortable`, its paths hold from any folder.
  package func json(rate: Fraction, isPortable: Bool = true) throws -> JSON {
    // The default rate depends on the outputs, which a scene does not hold.
    var clip = document.clip
    if rate != Defaults.frameRate, clip[.over] == nil {
      clip.replace(.fps, with: [Setting("\(rate)", at: nil)])
    }
    var names: [String] = []
    func members(_ settings: Settings, _ options: [Option]) throws -> [(String, JSON)] {
      try options.filter { settings[$0] != nil }.map { option in
        let values = try settings.all(option).suffix(option.traits.contains(.repeats) ? .max : 1)
          .map {
            setting -> JSON in
            if option.placeholder == nil {
              return JSON(booleanLiteral: try setting.read(Parse.boolean))
            }
            if option == .text, variables != nil || settings[.count] != nil {
              names += try template(of: setting, isCounting: settings[.count] != nil).names
              return .string(setting.text)
            }
            var absolute = setting
            absolute.folders = isPortable ? [Files.resolved(".")] : ["."]
            return .string(absolute.located(as: option).text.replacing("{{", with: "{{{{"))
          }
        return (option.name, values.count == 1 ? values[0] : .array(values))
      }
    }
    func list(_ layers: [SceneDocument.Layer]) throws -> [(String, JSON)] {
      layers.isEmpty
        ? []
        : [
          (
            "layers",
            .array(try layers.map { .object(try members($0.settings, SceneReader.layerOptions)) })
          )
        ]
    }
    func table(_ key: String, _ members: [(String, JSON)]) -> [(String, JSON)] {
      members.isEmpty ? [] : [(key, .object(members))]
    }

    let cards = try document.cards.map {
      JSON.object(try members($0.settings, SceneReader.cardOptions) + list($0.layers))
    }
    let body = try list(document.layers) + (cards.isEmpty ? [] : [("cards", .array(cards))])
    // Layers already have their styles; spans still need theirs.
    let styles = try document.styles.filter { $0.key != SceneDocument.defaultStyle }.sorted {
      $0.key < $1.key
    }.map {
      (
        $0.key,
        JSON.object(
          try members(fill($0.value.filter { $0.traits.contains(.span) }), SceneReader.styleOptions)
        )
      )
    }
    let vars = names.uniqued().compactMap { name in
      variables?[name].map { (name, JSON.string($0.text)) }
    }
    return .object(
      try [("version", .number(SceneDocument.version))] + members(clip, SceneReader.clipOptions)
        + table("vars", vars)
        + table("styles", styles) + body)
  }
}
