import Effects
import Raster
import Rendering
import Support

/// A transcript with its style: what `textfx captions` adds to a scene.
package struct Captions: Sendable {
  static let layerOptions =
    Option.all.filter { $0.isForLayer && $0.group != .text } + [.box, .opacity]

  let transcript: Transcript
  let style: Preset
  let stylePath: String?
  /// The style's layer with the flags over it.
  private(set) var layer: Settings
  let mostWords: Int
  let offset: Double
  private var arguments: [String: Setting] = [:]

  package init(path: String, flags: Settings, warnings: Warnings) throws {
    let file = try (flags[.captionStyle] ?? Setting("plain", at: nil)).read {
      try PresetLibrary(.captions).file($0, warnings: warnings)
    }
    (style, stylePath) = (try Preset(file, followsSpeech: true), file.path)
    let own =
      try style.fields["layer"].map {
        try SettingsReader(folder: file.path?.folder ?? ".").settings(
          $0, options: Self.layerOptions)
      } ?? Settings()
    var overrides = flags.filter(\.isForLayer)
    // A size that was asked for is kept, or refused.
    if overrides[.fontSize] != nil, overrides[.overflow] == nil {
      overrides.add(Setting("error", at: nil), for: .overflow)
    }

    layer = own.changed { $0.located(as: $1) }.overridden(by: overrides.filter { $0 != .param })
    mostWords =
      try (flags[.maxWords] ?? style.fields["max-words"]?.setting())?.read(
        Parse.integer(in: 1...1000)) ?? 12
    offset = try flags.value(.offset, Parse.signedTime) ?? 0
    let encoding = flags[.encoding].map { TextEncoding(name: $0.text, place: $0.place) }
    transcript = try TranscriptReader.read(path: path, encoding: encoding, warnings: warnings)

    let names = style.parameters.map(\.name)
    for setting in flags.all(.param) {
      let (key, value) = try setting.read { try Parse.assignment($0, like: "color=gold") }
      if let name = names.first(where: { key == $0 || key == "\(style.name).\($0)" }) {
        arguments[name] = Setting(value, at: .named("--param \(name)"))
      } else if layer[.effect] != nil || layer[.exit] != nil {
        layer.add(setting, for: .param)
      } else {
        throw Problem.unknown(
          "parameter", key, among: names, otherwise: names.isEmpty ? "This style has none." : nil,
          at: setting.place)
      }
    }
  }

  func effect(canvas: PixelRect) throws -> Effect {
    try style.effect(arguments: arguments, canvas: canvas)
  }

  /// Upright video is watched in apps that cover its lower third.
  static func safeArea(on canvas: PixelRect) -> String {
    canvas.height * 2 >= canvas.width * 3 ? "reels" : "action"
  }
}
