/// What a layer's `animate` says, once the layer has its length.
package struct LayerTracks: Sendable {

  package var animator = Animator()
  package var zoom: Track<Formula>?
  /// The seconds from a progress of 0 to one of 1.
  package let length: Double

  package init(length: Double) { self.length = length }

  /// Whether time changes where the layer is, or whether it is seen.
  package var displaces: Bool {
    animator.tracks.contains { $0.property != .blur && !$0.track.isSteady }
  }

  /// The tracks that are the same all through.
  package var steady: LayerTracks {
    var steady = self
    steady.animator.tracks.removeAll { !$0.track.isSteady }
    if zoom?.isSteady == false { steady.zoom = nil }
    if animator.color?.isSteady == false { steady.animator.color = nil }
    return steady
  }

  package var isSteady: Bool {
    animator.tracks.allSatisfy(\.track.isSteady) && zoom?.isSteady != false
      && animator.color?.isSteady != false
  }
}

extension Track<Formula> {
  fileprivate var isSteady: Bool { keyframes.count == 1 && !values.contains(where: \.readsClock) }
}

extension Track<ColorFormula> {
  fileprivate var isSteady: Bool {
    keyframes.count == 1 && !values.flatMap(\.formulas).contains(where: \.readsClock)
  }
}

extension Formula {
  fileprivate var readsClock: Bool {
    [.time, .frame, .phase, .progress, .level].contains(where: reads)
  }
}
