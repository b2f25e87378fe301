import Motion
import Support

/// When the layers of a scene or a card start and end.
struct LayerTimes {
  private static let relations: [Option] = [.after, .with]

  let arrangement: Arrangement

  /// Without a `length`, what counts from the end is left open.
  private func spans(length: Double?) throws -> [(start: Double, end: Double?)] {
    let graph = arrangement.graph
    var spans: [(start: Double, end: Double?)] = graph.layers.map { _ in (0, nil) }
    for index in try graph.order(by: Self.relations) {
      let settings = graph.layers[index].settings
      var start = try settings.value(.start, Parse.signedTime) ?? 0
      var leaderEnd: Double?
      if let (kind, targets) = try graph.relation(of: index, among: Self.relations) {
        let other = spans[targets[0]]
        if kind == .with { leaderEnd = other.end }
        start +=
          kind == .with
          ? other.start
          : other.end ?? other.start + (arrangement.layers[targets[0]]?.timeline.entered ?? 0)
      } else if start < 0 {
        start += length ?? 0
      }
      let own = try settings.value(.end, Parse.signedTime)
      let end =
        own.flatMap { own in own >= 0 ? own : (leaderEnd ?? length).map { $0 + own } } ?? leaderEnd
      spans[index] = (max(start, 0), end)
    }
    return spans
  }

  /// The length at which every layer can enter, rest and leave. Nil if nothing moves, comes or goes.
  /// With `forReading`, a long text rests until it can have been read.
  func naturalLength(forReading: Bool = false) throws -> Double? {
    let timed = zip(arrangement.layers, try spans(length: nil)).compactMap { layer, span in
      layer.map { ($0, span) }
    }
    guard timed.contains(where: { !$0.timeline.isStill || $1.start > 0 || $1.end != nil }) else {
      return nil
    }
    return timed.map { layer, span in
      span.end ?? span.start
        + layer.timeline.naturalLength(
          rest: max(Defaults.rest, forReading ? layer.content.readingTime : 0))
    }.max()
  }

  /// There are layers, and all of them are left out.
  var isEmptied: Bool { !arrangement.layers.isEmpty && arrangement.layers.allSatisfy { $0 == nil } }

  /// The layers in the clip's `frames`. `place` is where the length was given.
  func resolve(in frames: Range<Int>, place: Place?, context: LayerContext) throws
    -> [ResolvedLayer]
  {
    let length = context.rate.time(ofFrame: frames.count)
    func frame(at time: Double) -> Int {
      frames.lowerBound
        + min(Fraction(approximating: time).roundedProduct(with: context.rate), frames.count)
    }
    return try zip(arrangement.layers, spans(length: length)).compactMap { layer, span in
      guard let layer else { return nil }
      let (settings, first, end) = (
        layer.document.settings, frame(at: span.start), frame(at: span.end ?? length)
      )
      guard first < end else {
        let isLate = first == frames.upperBound && span.end ?? .infinity > span.start
        throw Problem(
          "the layer starts at \(span.start.text()) s, and \(isLate ? "the clip or card" : "it") ends at \((isLate ? length : span.end ?? length).text()) s",
          fix: isLate ? "Start it earlier, or use a longer duration." : "End it after its start.",
          at: settings[isLate ? .start : .end]?.place ?? layer.document.place)
      }
      return try locating(at: layer.document.place) {
        try ResolvedLayer(
          layer, frames: first..<end, place: settings[.end]?.place ?? place, context: context)
      }
    }
  }
}
