import Document
import Motion
import Platform
import Raster
import Support
import Syntax

/// What a brand's file says, or a scene's `default-brand`.
package struct WrittenBrand: Sendable {
  /// The colours that a brand may name.
  enum Role: String, CaseIterable {
    case ground, ink, accent, muted, panel
    case onAccent = "on-accent"
    case secondAccent = "accent-2"
  }

  /// How round panels and buttons are.
  enum Corners: String, CaseIterable {
    case square, soft, round
  }

  /// How things come in.
  enum Motion: String, CaseIterable {
    case calm, snappy, playful
  }

  static let version = 1
  private static let mostBytes = 100_000
  private static let keys = [
    "$schema", "version", "description", "colors", "fonts", "logo", "corners", "motion",
  ]
  private static let fontKeys = ["heading", "body", "weight"]

  private(set) var colors: [Role: Color] = [:]
  /// Fonts and the logo by their keys. Paths are as seen from the working folder.
  private(set) var settings: [String: Setting] = [:]
  private(set) var corners: Corners?
  private(set) var motion: Motion?

  init() {}

  init(at path: String, encoding: TextEncoding?) throws {
    let bytes = try Files.read(path, limit: Self.mostBytes)
    let source = try TextFile.source(bytes, name: TextFile.name(ofPath: path), encoding: encoding)
    try self.init(JSON(parsing: source, as: "brand", version: Self.version), in: path.folder)
  }

  init(_ json: JSON, in folder: String) throws {
    try json.requireVersion(Self.version)
    let fields = try json.fields(Self.keys).filter { $1 != .null }
    let given = try fields["colors"]?.fields(Role.names) ?? [:]
    for role in Role.allCases {
      colors[role] = try given[role.rawValue].map(Self.color)
    }
    let fonts = try fields["fonts"]?.fields(Self.fontKeys) ?? [:]
    for key in ["heading", "body"] {
      settings[key] = try fonts[key].map { try Self.setting($0, as: .layer.font, in: folder) }
    }
    settings["weight"] = try fonts["weight"]?.setting()
    _ = try settings["weight"]?.read(.weight)
    settings["logo"] = try fields["logo"].map { try Self.setting($0, as: .layer.image, in: folder) }
    corners = try fields["corners"]?.setting().use { try Corners(named: $0, what: "corners") }
    motion = try fields["motion"]?.setting().use { try Motion(named: $0, what: "motion") }
  }

  /// This brand, with what it leaves open from another. Colours that were chosen to go with the
  /// other's are kept only where they still read.
  func completed(by fallback: WrittenBrand) -> WrittenBrand {
    var whole = self
    whole.settings.merge(fallback.settings) { own, _ in own }
    whole.corners = corners ?? fallback.corners
    whole.motion = motion ?? fallback.motion
    let changesBase = [.ground, .ink, .accent].contains { colors[$0] != nil }
    guard changesBase else {
      whole.colors.merge(fallback.colors) { own, _ in own }
      return whole
    }
    whole.colors[.accent] = colors[.accent] ?? fallback.colors[.accent]
    let ground = colors[.ground] ?? fallback.colors[.ground]
    let ink = colors[.ink] ?? fallback.colors[.ink]
    if let ground, let ink, ink.contrast(with: ground) >= BrandColors.strongContrast {
      whole.colors[.ground] = ground
      whole.colors[.ink] = ink
    }
    return whole
  }

  private static func color(_ json: JSON) throws -> Color {
    let setting = try json.setting()
    let color = try setting.read(.color)
    guard color.alpha == 1 else {
      throw Problem(
        "\(setting.text.quoted) lets the ground through, so nothing can be made to read on it",
        fix: "Give a brand opaque colours. For a clear canvas, use --background transparent.",
        at: json.place)
    }
    return color
  }

  private static func setting(_ json: JSON, as option: Option, in folder: String) throws -> Setting
  {
    var term = Term(try json.plainText(), at: json.place)
    term.folders = [folder]
    return term.findingFile(for: option).setting
  }

  /// The JSON Schema of a brand's file.
  package static var schema: JSON {
    func object(of names: [String], _ type: JSON) -> JSON {
      let properties = JSON.object(names.map { ($0, ["type": type]) })
      return ["type": "object", "properties": properties, "additionalProperties": false]
    }
    let properties: JSON = [
      "$schema": ["type": "string"],
      "version": ["const": .number(version)],
      "description": ["type": "string"],
      "colors": object(of: Role.names, "string"),
      "fonts": object(of: fontKeys, ["string", "number"]),
      "logo": ["type": ["string", "null"]],
      "corners": ["enum": .array(Corners.names.map(JSON.string))],
      "motion": ["enum": .array(Motion.names.map(JSON.string))],
    ]
    return [
      "$schema": "https://json-schema.org/draft/2020-12/schema", "title": "textfx brand",
      "type": "object", "properties": properties, "required": ["version"],
      "additionalProperties": false,
    ]
  }
}
