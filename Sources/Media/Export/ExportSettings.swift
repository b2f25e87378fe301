import Platform
import Support

package enum Quality: String, CaseIterable, Sendable {
  case draft, standard, high
}

package struct ExportSettings: Sendable {
  package var quality = Quality.standard
  package var jobs = Machine.cores
  /// Nil for as many as `jobs`. An encoder's bytes depend on it.
  package var encoderThreads: Int?
  /// Nil until an output needs it.
  package var ffmpeg: FFmpeg?
  /// How often an animated picture plays. Nil for forever.
  package var plays: Int?

  package init() {}
}
