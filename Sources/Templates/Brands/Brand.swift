import Document
import Support
import Values

/// The variables `brand.NAME`. Every clip has them: from a brand's file, from the scene's
/// `default-brand`, or else the standard ones.
final class Brand: Sendable {
  /// What a brand's `motion` stands for.
  private struct Manner {
    let entrance: String
    let transition: String
    let easing: String
  }

  static let standard = Brand(WrittenBrand(), isGiven: false)
  static let prefix = "brand."

  /// By their whole names.
  let values: [String: RowValue]
  /// Whether it comes from a file.
  let isGiven: Bool
  let digest: Digest
  /// The rows of a batch all ask for the same defaults.
  private let filledDefaults = Memo<Digest, RowValue>(capacity: 1000)

  init(_ written: WrittenBrand, isGiven: Bool) {
    let corners = written.corners ?? .soft
    let motion = written.motion ?? .calm
    let manner = Self.manner(of: motion)
    var settings = written.settings
    settings["heading"] = settings["heading"] ?? settings["body"]
    // Few families have a weight beyond bold.
    let weight = settings["heading"] == nil ? "800" : "700"
    let roundness: [WrittenBrand.Corners: String] = [.square: "0", .soft: "1", .round: "3"]
    var texts = BrandColors(written.colors).all.mapValues(\.hexadecimal)
    texts.merge([
      "heading": "", "body": "", "logo": "", "weight": weight, "given": "\(isGiven)",
      "corners": corners.rawValue, "roundness": roundness[corners] ?? "", "motion": motion.rawValue,
      "entrance": manner.entrance, "transition": manner.transition, "easing": manner.easing,
    ]) { color, _ in color }

    let lights = ["ground": "ground", "color": "glow", "color2": "glow-2", "color3": "glow-2"]
    let arguments = lights.sorted { $0.key < $1.key }.map { "\($0.key)=\(texts[$0.value] ?? "")" }
    texts["backdrop"] = "shader(mesh, \(arguments.joined(separator: ", ")), strength=1, speed=0)"

    var values: [String: RowValue] = [:]
    var digest = Digest()
    for (key, text) in texts.sorted(by: { $0.key < $1.key }) {
      let setting = settings[key] ?? Setting(text, at: nil)
      values[Self.prefix + key] = RowValue(setting.text, from: .program, at: setting.place)
      digest.add(Digest(of: setting.text))
    }
    self.values = values
    self.digest = digest
    self.isGiven = isGiven
  }

  /// Whether a default in a scene's `vars` is filled from the brand.
  static func fills(_ text: String) -> Bool { text.mentions("{{\(prefix)") }

  /// A scene's defaults, with the brand's values in the place of their placeholders.
  func filling(_ defaults: [String: RowValue]) throws -> [String: RowValue] {
    try defaults.mapValues { written in
      guard let digest = written.digest, Self.fills(written.text) else { return written }
      return try filledDefaults.value(for: digest) { try fill(written) }
    }
  }

  private func fill(_ written: RowValue) throws -> RowValue {
    let term = Term(written.text, at: written.place)
    let phrase = Phrase(term.setting)
    if let name = phrase.loneVariable, let value = values[name.text] { return value }
    let noTime = Problem("a default cannot read the time")
    let scope = Scope(Scope.Contents(row: Row(), now: .failure(noTime), brand: self))
    let filling = try Filling(phrase, of: term, by: PlaceholderFiller(scope: scope))
    return RowValue(filling.text, from: written.source, at: written.place)
  }

  private static func manner(of motion: WrittenBrand.Motion) -> Manner {
    switch motion {
    case .calm: Manner(entrance: "lift", transition: "lift", easing: "ease-out-cubic")
    case .snappy: Manner(entrance: "slide", transition: "push", easing: "ease-out-expo")
    case .playful: Manner(entrance: "pop", transition: "iris", easing: "spring(0.7, 0.4)")
    }
  }
}

extension WrittenScene {
  /// Dresses the one layer that flags make. The ink is only for the brand's own ground.
  mutating func adopt(_ brand: Brand, withGround: Bool) {
    var style = standard
    func take(_ key: String, as option: Option, into keys: inout Declarations) {
      guard let value = brand.values[Brand.prefix + key], !value.isBlank else { return }
      keys.set(option, to: value.text, at: value.place)
    }
    take("heading", as: .layer.font, into: &style)
    if withGround {
      take("ink", as: .layer.color, into: &style)
      take("ground", as: .clip.background, into: &clip)
    }
    styles[Self.defaultStyle] = style
  }
}
