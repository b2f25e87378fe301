import Media
import Support
import Typesetting

/// What resolving draws on besides the settings.
package struct Resources: Sendable {
  package let warnings: Warnings
  package let fonts: FontLibrary
  package let presets: PresetLibrary
  private let ffmpegPath: Setting?

  package init(_ settings: Settings, warnings: Warnings) throws {
    self.warnings = warnings
    fonts = try FontLibrary(
      folders: settings.all(.fontDir).map { ($0.text, $0.place) }, usesSystemFonts: !settings.isOn(.noSystemFonts))
    presets = try PresetLibrary(searchPath: Machine.variable("TEXTFX_PRESETS"), warnings: warnings)
    ffmpegPath = settings[.ffmpeg]
  }

  func ffmpeg(for purpose: String) throws -> FFmpeg {
    try FFmpeg(given: ffmpegPath?.text, at: ffmpegPath?.place, for: purpose)
  }
}
