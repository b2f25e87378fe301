import Composer
import Document
import Raster
import Support
import Templates

/// Words what differs between the layers of two clips. Whether their frames do is another question.
struct LayerChanges {
  /// A layer with what its keys say.
  fileprivate struct Entry {
    let name: String
    let timed: TimedLayer
    let placed: ComposedClip.PlacedLayer
    let keys: SceneFingerprinter.Keys
  }

  /// What is compared of a clip.
  struct Side {
    let request: RenderRequest
    fileprivate let clipKeys: SceneFingerprinter.Keys
    /// By the name, and how many before it have the same.
    fileprivate var layers: [String: Entry] = [:]
    fileprivate var order: [String] = []

    init(_ clip: ComparedClip, _ request: RenderRequest) {
      let keys = clip.bound.map(clip.side.fingerprinter.keys(of:))
      self.request = request
      clipKeys = keys?.clip ?? [:]
      var counts: [String: Int] = [:]
      let composed = request.composed
      for (timed, placed) in zip(composed.timed.inspectedLayers, composed.placedLayers) {
        let label = placed.layer.id ?? placed.layer.kind.rawValue
        counts[label, default: 0] += 1
        // Captions come once for each look that their pages have.
        guard placed.layer.id == nil || counts[label] == 1 else { continue }
        let key = "\(label) \(counts[label, default: 0])"
        order.append(key)
        layers[key] = Entry(
          name: placed.layer.id ?? key, timed: timed, placed: placed,
          keys: keys?.layers[placed.layer.mark] ?? [:])
      }
    }

    /// Empty if no output would hold it.
    var sound: [Digest] {
      guard request.outputs.contains(where: { $0.holdsSound || $0.isNotional }),
        request.composed.sound?.isHeard == true
      else { return [] }
      let ofLayers = order.compactMap { layers[$0] }.filter { $0.timed.sound != nil }.flatMap {
        entry in
        let keys: [Option] = [.layer.video, .layer.from, .layer.loop, .layer.volume]
        let frames = entry.timed.frames
        return keys.map { entry.keys[$0] ?? Digest() } + [Digest(of: "\(frames)")]
      }
      return [clipKeys[.clip.audio] ?? clipKeys[.clip.over] ?? Digest()] + ofLayers
    }

  }

  /// Less than this many pixels is not worth a word.
  private static let slack = 0.5
  private static let mostMoments = 3
  private static let mostKeysNamed = 3

  private(set) var happenings: [Happening] = []
  /// When the layers that differ are at rest.
  private(set) var moments: [Double] = []

  init(from old: Side, to new: Side) {
    let rest = new.request.composed.tree.restTime
    for key in (new.order + old.order).uniqued() {
      let found = Self.happenings(from: old.layers[key], to: new.layers[key])
      guard !found.isEmpty, let timed = (new.layers[key] ?? old.layers[key])?.timed else {
        continue
      }
      happenings += found
      moments.append(timed.isAtRest(at: rest) ? rest : timed.restTime)
    }
    if old.clipKeys[.clip.background] != new.clipKeys[.clip.background] {
      happenings.append(Happening(.look, "another background"))
      moments.append(rest)
    }
    moments = Array(moments.uniqued().prefix(Self.mostMoments))
  }

  private static func happenings(from old: Entry?, to new: Entry?) -> [Happening] {
    guard let old, let new else {
      if let old, old.timed.hasOwnInk { return [Happening(.loss, layer: old.name, "is left out")] }
      if let new, new.timed.hasOwnInk { return [Happening(.addition, layer: new.name, "is added")] }
      return []
    }
    var found: [Happening] = []
    func add(_ gravity: Happening.Gravity, _ deed: String) {
      found.append(Happening(gravity, layer: new.name, deed))
    }
    let isReworded = old.placed.text != new.placed.text
    if isReworded { add(.wording, "has other text") }
    if new.timed.hasOwnInk, let deed = resizing(from: old.placed, to: new.placed) {
      add(.size, deed)
    } else if new.timed.hasOwnInk, !isReworded, hasMoved(old.placed.bounds, to: new.placed.bounds) {
      add(.place, "has moved")
    }
    let options = LayerKeys.options.filter { old.keys[$0] != new.keys[$0] }
    if options.contains(.layer.image) || options.contains(.layer.video) {
      add(.wording, "shows another picture")
    }
    let content: [Option] = [.layer.text, .layer.shorter, .layer.image, .layer.video]
    let looks = options.filter { !content.contains($0) }.prefix(mostKeysNamed).map(\.name)
    if !looks.isEmpty {
      add(.look, "has another \(looks.listed(with: "and"))")
    } else if old.timed.frames.lowerBound != new.timed.frames.lowerBound, new.timed.hasOwnInk {
      add(.place, "comes at another time")
    }
    return found
  }

  /// A text goes by its font size, and any other layer by its sides.
  private static func resizing(from old: ComposedClip.PlacedLayer, to new: ComposedClip.PlacedLayer)
    -> String?
  {
    if let before = old.layout?.fontSize, let after = new.layout?.fontSize {
      guard abs(before - after) > slack / 10 else { return nil }
      return after < before ? "is smaller" : "is larger"
    }
    let change = new.bounds.size - old.bounds.size
    guard max(abs(change.x), abs(change.y)) > slack else { return nil }
    if min(change.x, change.y) < -slack, max(change.x, change.y) > slack {
      return "has another shape"
    }
    return change.x + change.y < 0 ? "is smaller" : "is larger"
  }

  private static func hasMoved(_ old: Rect, to new: Rect) -> Bool {
    max(abs(old.midX - new.midX), abs(old.midY - new.midY)) > slack
  }
}
