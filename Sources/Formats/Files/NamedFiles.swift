import Document
import Platform

extension FilledScene {
  /// The files that the scene's keys name, whether or not it can be composed.
  package var namedFiles: [String] {
    let all = [scene.clip] + scene.cards.map(\.settings) + scene.allLayers.map(\.settings)
    return all.flatMap(\.paths).filter { Files.kind(of: $0) == .file }
  }
}

extension Settings {
  /// The values that may be paths.
  fileprivate var paths: [String] {
    let takingFiles = options.filter { $0.traits.contains(.path) || $0.traits.contains(.maybePath) }
    return takingFiles.flatMap(all).map(\.text)
  }
}
