/// The cues of a caption file.
package struct Transcript: Sendable {
  /// What messages call the file.
  package let name: String
  package var cues: [Cue]
  /// The language that the file names.
  package var language: String?

  package init(name: String, cues: [Cue], language: String? = nil) {
    self.name = name
    self.cues = cues
    self.language = language
  }
}
