import Document
import Support

/// Gives a text that says `{{@speaker}}` one wording for each voice of the scene's captions.
struct SpeakerTexts {
  private static let mostVoices = 100
  private static let timingOptions: [Option] = [
    .layer.start, .layer.after, .layer.with, .layer.stagger,
  ]

  /// Each once, in the order in which they are heard.
  private let voices: [String]
  private let turns: [SpeakerTurns.Turn]

  /// `read` makes the layer of captions. Nil if the scene has none that are shown.
  init?(in scene: WrittenScene, at place: Place?, read: (WrittenLayer) throws -> Layer) throws {
    guard let written = scene.allLayers.first(where: \.isCaptions) else { return nil }
    guard Self.startsWithClip(in: scene.layers) else {
      throw Problem(
        "{{@speaker}} needs captions that start with the clip",
        fix: #"Put them outside cards and timed groups, and move them with "offset"."#, at: place)
    }
    let layer = try read(written)
    let cues = layer.captions?.transcript.cues.filter { !$0.isAside } ?? []
    let voices = cues.map(\.voice).uniqued()
    guard voices.count <= Self.mostVoices else {
      throw Limits.exceeded(
        "the captions have \(voices.count.grouped) speakers", limit: "\(Self.mostVoices)", at: place
      )
    }
    guard !voices.isEmpty else { return nil }
    let offset = layer.style.offset?.value ?? 0
    self.voices = voices
    turns = cues.chunked { $0.voice == $1.voice }.map { run in
      SpeakerTurns.Turn(
        start: run[0].start + offset, text: voices.firstIndex(of: run[0].voice) ?? 0)
    }
  }

  private static func startsWithClip(in layers: [WrittenLayer]) -> Bool {
    layers.contains { layer in
      let options = layer.isCaptions ? timingOptions.dropLast() : timingOptions[...]
      guard !options.contains(where: layer.keys.has) else { return false }
      return layer.isCaptions || startsWithClip(in: layer.children ?? [])
    }
  }

  /// `build` makes the text of a term.
  func turns(of filling: Filling, build: (Term) throws -> RichText) throws -> SpeakerTurns {
    let texts = try voices.map { voice in
      let filler = PlaceholderFiller(scope: filling.scope.changed { $0.speaker = voice })
      return try build(Filling(filling.phrase, of: filling.written, by: filler).term)
    }
    return SpeakerTurns(texts: texts, turns: turns)
  }
}
