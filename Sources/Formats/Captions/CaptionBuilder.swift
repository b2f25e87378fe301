import Document
import Support

/// Makes the composition of `textfx captions`: one layer, from a transcript, a style and flags.
package struct CaptionBuilder {
  /// What a caption style's `layer` may hold.
  static let layerOptions = LayerKeys.options.filter { option in
    let isFlag = option.group != .text && option.group != .layer
    return isFlag || option == .layer.box || option == .layer.opacity
  }

  private let flags: Settings
  private let style: Preset
  private let presets: PresetStore
  private let warnings: Warnings

  package static func composition(
    ofTranscriptAt path: String, flags: Settings, presets: PresetStore, warnings: Warnings
  ) throws -> Composition {
    let builder = try CaptionBuilder(flags: flags, presets: presets, warnings: warnings)
    let layer = try builder.layer(ofTranscriptAt: path)
    let channel = try presets.channel(flags[.clip.channel]?.located, warnings: warnings)
    let defaults = channel?.applied(to: flags.filter { $0 == .clip.over }) ?? Settings()
    return Composition(
      clip: try ClipOptions(reading: defaults.overridden(by: flags)), layers: [layer])
  }

  private init(flags: Settings, presets: PresetStore, warnings: Warnings) throws {
    let name = flags[.run.captionStyle]?.located ?? Located("plain")
    let file = try name.use { try presets.library(of: .captions).file($0, warnings: warnings) }
    style = try Preset(file, followsSpeech: true)
    self.flags = flags
    self.presets = presets
    self.warnings = warnings
  }

  private func layer(ofTranscriptAt path: String) throws -> Layer {
    var settings = try layerSettings()
    let transcript = try TranscriptReader.read(
      path: path, encoding: flags.encoding, warnings: warnings)
    var captions = Captions(transcript: transcript, recipe: style)
    captions.arguments = try takeArguments(leavingOthersIn: &settings)
    captions.offset = try flags.value(of: Option.run.offset) ?? 0
    if let most = try flags[.run.maxWords] ?? style.fields["max-words"]?.setting(),
      let words = try Option.run.maxWords.value(of: [most.located])
    {
      captions.mostWords = words.value
    }

    var reader = StyleReader(presets: presets)
    let layer = Layer(.captions(captions), style: reader.style(settings))
    try reader.reportFaults(of: layer, isShown: true, to: warnings)
    return layer
  }

  /// The style's `layer` with the flags over it.
  private func layerSettings() throws -> Settings {
    let reader = SettingsReader(folder: style.path?.folder ?? ".", version: .one, schema: "style")
    let own = try style.fields["layer"].map { try reader.settings($0, options: Self.layerOptions) }
    var overrides = flags.filter(\.isForLayer).without(.layer.param)
    // A size that was asked for is kept, or refused.
    if overrides.has(.layer.fontSize), !overrides.has(.layer.overflow) {
      overrides.add(Setting("error", at: nil), for: .layer.overflow)
    }
    let found = (own ?? Settings()).changed { setting, option in setting.findingFile(for: option) }
    return found.overridden(by: overrides)
  }

  /// The values of `--param` that the style takes. The others are for the layer's effects.
  private func takeArguments(
    leavingOthersIn settings: inout Settings
  ) throws -> [String: Located<String>] {
    let names = style.parameterNames
    var arguments: [String: Located<String>] = [:]
    for setting in flags.all(.layer.param) {
      let assignment = try setting.read(.assignment(like: "color=gold"))
      let key = assignment.name
      if let name = names.first(where: { key == $0 || key == "\(style.name).\($0)" }) {
        arguments[name] = Located(assignment.value, at: .named("--param \(name)"))
      } else if settings.has(.layer.effect) || settings.has(.layer.exit) {
        settings.add(setting, for: .layer.param)
      } else {
        let advice = names.isEmpty ? "This style has none." : nil
        throw Problem.unknown("parameter", key, among: names, otherwise: advice, at: setting.place)
      }
    }
    return arguments
  }
}
