import Transcripts

/// What differs between the files of two clips, and shows in no frame.
struct FileChanges {
  private(set) var happenings: [Happening] = []
  private let old: RenderRequest
  private let new: RenderRequest

  init(from old: LayerChanges.Side, to new: LayerChanges.Side) throws {
    self.old = old.request
    self.new = new.request
    compareSizes()
    try compareOutputs()
    if old.sound != new.sound { add(.wording, "other sound") }
  }

  private mutating func add(_ gravity: Happening.Gravity, _ words: String) {
    happenings.append(Happening(gravity, words))
  }

  private mutating func compareSizes() {
    let before = old.pacedTree
    let after = new.pacedTree
    if before.canvas != after.canvas { add(.size, "another size") }
    guard !new.outputs.allSatisfy(\.isStill) else { return }
    if before.frameRate != after.frameRate {
      add(.size, "another frame rate")
    } else if before.frameCount != after.frameCount {
      let seconds = [before, after].map {
        $0.frameRate.time(ofFrame: $0.frameCount).text(places: 2)
      }
      let word = after.frameCount > before.frameCount ? "longer" : "shorter"
      happenings.append(
        Happening(.size, "\(word), from \(seconds[0]) s to \(seconds[1]) s", kind: word))
    }
  }

  private mutating func compareOutputs() throws {
    func differs(_ value: (RenderRequest) throws -> some Equatable) rethrows -> Bool {
      try value(old) != value(new)
    }
    let outputs = new.outputs
    if differs({ $0.outputs.map(\.path) }) { add(.size, "an output has another name") }
    if differs({ $0.outputs.map(\.budget) }) { add(.size, "another max-bytes") }
    if outputs.contains(where: \.format.takesPlays), differs(\.job.settings.plays) {
      add(.size, "another number of plays")
    }
    if outputs.contains(where: \.format.isAd), differs(\.job.settings.clickURL) {
      add(.wording, "another click-url")
    }
    if outputs.contains(where: \.isSubtitles), try differs(Self.subtitles(of:)) {
      add(.wording, "other subtitles")
    }
  }

  private static func subtitles(of request: RenderRequest) throws -> String {
    let cues = try request.composed.subtitles?.makeCues() ?? []
    return WebVTTWriter.text(of: cues, language: nil, notes: [])
  }
}
