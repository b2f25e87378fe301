import Raster
import Support

/// Looks at a tree's texts as a viewer would. It serves one thread.
///
/// It has one way of telling what a text adds to a frame: it paints the place with the letters and
/// without them. So clips, masks, blends, motion and later layers need no rules of their own.
package final class Onlooker {
  /// A moment at a size.
  private struct View: Equatable {
    let moment: Moment
    let scale: Double
  }

  /// A view with what is drawn in it.
  private struct Recorded {
    let view: View
    let recording: Recording
  }

  /// What a text says at some moment.
  package struct Utterance {
    package let text: Digest
    package let words: String
  }

  /// Letters are painted at no less, unless they are smaller themselves.
  package static let leastFontSize = 12.0
  /// Texts that rest together are looked at in the same few views.
  private static let keptViews = 8

  private let tree: NodeTree
  private let cache: InspectionCache
  private let painter: ListPainter
  private var recordings: [Recorded] = []
  /// For more texts than these, whole views are cheaper, since they are shared.
  private var partsLeft = 6
  /// By frame. Footage is slow to seek in.
  private let grounds = Memo<Int, Background>(capacity: 1)

  package init(_ tree: NodeTree, cache: InspectionCache = InspectionCache()) {
    self.tree = tree
    self.cache = cache
    painter = cache.takePainter()
  }

  deinit { cache.giveBack(painter) }

  /// The tree is painted small, with `detail` pixels of the canvas becoming between one and two.
  package func sighting(
    ofText id: Digest, at moment: Moment, detail: Double, demands: Sighting.Demands
  ) throws -> Sighting {
    let scale = 1 / max(detail, 1).binade
    let view = View(moment: moment, scale: scale)
    let recording = try surroundings(ofText: id, in: view) ?? recording(of: view)
    guard let log = recording.letters, let text = log.position(ofText: id) else {
      return Sighting()
    }
    let canvas = tree.layers(in: tree.canvas.rect, scale: scale).canvas
    let area = log.texts[text].bounds.intersection(canvas)
    let patch = Patch(
      area: area, list: recording.list(within: area),
      ground: try ground(in: area, at: moment, scale: scale), painter: painter)
    let reader = LetterReader(text: text, in: log, patch: patch, demands: demands)
    let digest = tree.films == nil ? reader.digest(on: canvas) : nil
    let known = digest.map { cache.sightings.value(for: $0) { reader.sighting(on: canvas) } }
    var sighting = known ?? reader.sighting(on: canvas)
    try tree.films?.check()
    sighting.bounds = Transform.scale(x: 1 / scale, y: 1 / scale).bounds(of: sighting.bounds)
    return sighting
  }

  /// What the texts say that are seen at a moment, from the back to the front. One with a hidden
  /// letter is not among them, since that may be hidden on purpose.
  package func utterances(at moment: Moment, demands: Sighting.Demands) throws -> [Utterance] {
    let texts = try recording(of: View(moment: moment, scale: 1)).letters?.texts ?? []
    let seen = try texts.filter { text in
      let detail = text.layout.fontSize / Self.leastFontSize
      let sighting = try sighting(
        ofText: text.label.id, at: moment, detail: detail, demands: demands)
      return sighting.isSeen && (text.label.mayBeCut || !sighting.hasHiddenLetter)
    }
    return seen.map { Utterance(text: $0.label.id, words: $0.words) }
  }

  /// The few nodes that lie near a text, if a view of another scale tells which those are.
  private func surroundings(ofText id: Digest, in view: View) throws -> Recording? {
    guard partsLeft > 0, !recordings.contains(where: { $0.view == view }),
      let other = recordings.last(where: { $0.view.moment == view.moment }),
      let log = other.recording.letters, let text = log.position(ofText: id)
    else { return nil }
    partsLeft -= 1
    // Bounds are rounded outwards at both scales.
    let area = log.texts[text].bounds.expanded(by: 2 + Int(4 * other.view.scale / view.scale))
    var part = tree.layers(in: tree.canvas.rect, scale: view.scale)
    part.nodes = zip(tree.nodes, other.recording.lists).compactMap { node, list in
      list.bounds.intersection(area).isEmpty ? nil : node
    }
    let recording = try part.record(at: view.moment, logsLetters: true)
    return recording.letters?.position(ofText: id) == nil ? nil : recording
  }

  private func recording(of view: View) throws -> Recording {
    if let known = recordings.first(where: { $0.view == view }) { return known.recording }
    let small = tree.layers(in: tree.canvas.rect, scale: view.scale)
    let recording = try small.record(at: view.moment, logsLetters: true)
    recordings =
      recordings.suffix(Self.keptViews - 1) + [Recorded(view: view, recording: recording)]
    return recording
  }

  private func ground(in area: PixelRect, at moment: Moment, scale: Double) throws -> Background {
    guard !area.isEmpty else { return .color(.clear) }
    let whole = try grounds.value(for: moment.frame) {
      guard case .footage(let source) = tree.background else {
        return try tree.background.changed(at: moment, of: tree.clock) ?? tree.background
      }
      return .bitmap(try source.glimpse(ofFrame: moment.frame), isOpaque: true)
    }
    return whole.sampled(in: area, scale: scale)
  }
}

/// A part of a frame, which can be painted with some of its marks changed.
struct Patch {
  let area: PixelRect
  let list: DisplayList
  let ground: Background
  let painter: ListPainter

  init(area: PixelRect, list: DisplayList, ground: Background, painter: ListPainter) {
    self.area = area
    self.list = list
    self.ground = ground
    self.painter = painter
    // What it has kept was cut to another area.
    painter.forgetItems()
  }

  func painted() -> Bitmap { painter.bitmap(of: list, in: area, on: ground) }

  func painted(changing change: (InkedMark) -> InkedMark?) -> Bitmap {
    painter.bitmap(of: list.edited(within: area, change), in: area, on: ground)
  }
}
