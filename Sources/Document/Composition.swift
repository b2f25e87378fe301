import Raster
import Support
import Values

/// A whole clip, in typed values that know where they were written.
///
/// Flags, scene files, table rows, caption files and the library's `Clip` all build one, and the
/// composer makes nodes of it. Nothing in it has a size, a font or a frame number yet.
package struct Composition: Sendable {
  package var clip: ClipOptions
  /// They last through all cards, and lie behind the cards' own layers.
  package var layers: [Layer]
  package var cards: [Card]

  package init(clip: ClipOptions, layers: [Layer], cards: [Card] = []) {
    self.clip = clip
    self.layers = layers
    self.cards = cards
  }

  /// Each group comes before its layers.
  package var allLayers: [Layer] {
    var all: [Layer] = []
    func add(_ layers: [Layer]) {
      for layer in layers {
        all.append(layer)
        if let children = layer.children { add(children.layers) }
      }
    }
    add(layers)
    for card in cards { add(card.layers) }
    return all
  }

  /// The first text that is not placed on another layer, or else the first text.
  package var mainText: Layer? {
    let texts = allLayers.filter { $0.richText != nil }
    return texts.first { !$0.isPlacedOnAnother } ?? texts.first
  }
}

/// A stretch of the clip with layers of its own.
package struct Card: Sendable {
  /// The keys of a clip that a card has too.
  package static let options: [Option] = [ClipKeys.keys.duration, ClipKeys.keys.background]

  package var clip: ClipOptions
  package var layers: [Layer]
  /// Nil for a cut.
  package var transition: TransitionChoice?

  package init(clip: ClipOptions, layers: [Layer]) {
    self.clip = clip
    self.layers = layers
  }
}

/// One thing on the canvas, with what it says of its look, its motion, its room and its time.
@usableFromInline package struct Layer: Sendable {
  /// What a layer shows.
  package indirect enum Content: Sendable {
    case text(RichText)
    /// By its path.
    case picture(Located<String>)
    case video(Located<String>)
    /// A figure that its keys alone describe, such as a shape.
    case drawn(LayerKind)
    case captions(Captions)
    case group(LayerGraph)
  }

  package var content: Content
  /// What a text says instead if it does not fit, from the longest to the shortest.
  package var shorter: [RichText] = []
  /// Nil unless a text names the speaker.
  @Boxed package var speakerTurns: SpeakerTurns? = nil
  package var style: Style
  /// Where it stands in a scene. Nil for a layer that flags or code made.
  package var place: Place?

  package init(_ content: Content, style: Style, at place: Place? = nil) {
    self.content = content
    self.style = style
    self.place = place
  }

  package var id: String? { style.id?.value }

  package var mark: Problem.LayerMark { Problem.LayerMark(id: id, place: place) }

  /// Whether the layer's `allow` waives a check.
  package func allows(_ code: FindingCode) -> Bool { style.allows(code) }

  /// Runs `body`, and makes this the layer of a problem that has none yet. `room` is its box then.
  @inlinable package func blaming<Result>(room: Rect? = nil, _ body: () throws -> Result) throws
    -> Result
  {
    do {
      return try body()
    } catch {
      throw blamed(forAny: error, in: room)
    }
  }

  @usableFromInline func blamed(forAny error: any Error, in box: Rect?) -> any Error {
    (error as? Problem).map { blamed(for: $0, in: box) } ?? error
  }

  package func blamed(for problem: Problem, in box: Rect? = nil) -> Problem {
    var blamed = problem
    blamed.details.layer = problem.details.layer ?? mark
    if let box, problem.details.box == nil, (box.width + box.height).isFinite {
      blamed.details.box = SIMD4(box.minX, box.minY, box.width, box.height)
    }
    blamed.details.others = problem.details.others.map { self.blamed(for: $0, in: box) }
    return blamed
  }

  package var richText: RichText? {
    if case .text(let text) = content { text } else { nil }
  }

  package var captions: Captions? {
    if case .captions(let captions) = content { captions } else { nil }
  }

  /// The path of a picture or a video.
  package var file: Located<String>? {
    switch content {
    case .picture(let path), .video(let path): path
    default: nil
    }
  }

  /// A group's layers.
  package var children: LayerGraph? {
    if case .group(let graph) = content { graph } else { nil }
  }

  /// What a message calls it.
  package var name: String {
    if let id { return id.quoted(limit: 40) }
    if let words = richText?.string ?? file?.value {
      return words.quoted(limit: 40)
    }
    if captions != nil { return "the captions" }
    return "the \(style.layout?.value.rawValue ?? kind.rawValue)"
  }

  package var kind: LayerKind {
    switch content {
    case .text, .captions: .text
    case .picture: .picture
    case .video: .video
    case .drawn(let kind): kind
    case .group: .group
    }
  }

  /// Whether its text, its picture or all of its layers are empty, which leaves the layer out.
  var isEmpty: Bool {
    switch content {
    case .text(let text): text.isBlank && text.renderers == nil
    case .picture(let path), .video(let path): path.value.trimmed.isEmpty
    case .group(let graph): graph.isEmptied
    case .captions(let captions): captions.transcript.cues.isEmpty
    case .drawn: style.qr?.value.isBlank == true
    }
  }

  /// Whether it has a place of its own, which takes it out of a row or column.
  package var isPlacedByItself: Bool { !style.box.isEmpty || isPlacedOnAnother }

  fileprivate var isPlacedOnAnother: Bool { Relation.spatial.contains { style.has($0.option) } }
}

/// The sorts of layer that a key may or may not apply to.
package enum LayerKind: String, CaseIterable, Sendable {
  case text, picture, video, rectangle, ellipse, path, line, area, qr, waveform, group
}

/// The shapes that a layer can be.
package enum Shape: String, CaseIterable, Sendable {
  case rectangle, ellipse, path, line, area

  package var kind: LayerKind {
    switch self {
    case .rectangle: .rectangle
    case .ellipse: .ellipse
    case .path: .path
    case .line: .line
    case .area: .area
    }
  }
}

/// How a layer shows the clip's sound.
package enum WaveformStyle: String, CaseIterable, Sendable {
  case bars, line
}

/// Whether a picture lies inside its room or fills it.
package enum PictureFit: String, CaseIterable, Sendable {
  case contain, cover
  /// One thing on a clear or plain ground is cropped to its ink and contained. Any other covers.
  case auto
}

/// Which margins are cut off a picture.
package enum PictureCrop: String, CaseIterable, Sendable {
  /// Clear or plain ones.
  case ink
  /// The same, but a plain ground keeps a slim border, since it shows as a plate.
  case logo
}

/// The point of a picture that is kept in view when the picture is cropped.
package struct Focus: Sendable {
  /// In fractions of the picture's width and height.
  package private(set) var point = Point(x: 0.5, y: 0.5)
  /// It is to be found in the picture.
  package private(set) var isAutomatic = false

  /// The middle, if optional variables have left both values out. Nil stands for `auto`.
  package init(_ percentages: [Located<Double?>]) throws {
    guard let first = percentages.first else { return }
    isAutomatic = percentages.count == 1 && first.value == nil
    if isAutomatic { return }
    guard percentages.count == 2, let x = first.value, let y = percentages[1].value else {
      throw Problem("the focus has only one value", fix: "Give both x and y.", at: first.place)
    }
    point = Point(x: x / 100, y: y / 100)
  }
}

/// Where a layer sits in the height of its room.
package enum VerticalAlignment: String, CaseIterable, Sendable {
  case top, middle, bottom

  /// 0 at the top and 1 at the bottom.
  package var fraction: Double {
    switch self {
    case .top: 0
    case .middle: 0.5
    case .bottom: 1
    }
  }
}

/// What a layer's `box` says.
package struct Box: Sendable {
  package let x: Located<Dimension>
  package let y: Located<Dimension>
  package let width: Located<Dimension>
  package let height: Located<Dimension>

  /// Nil unless all four are there. An optional variable may have left some out.
  package init?(_ values: [Located<Dimension>]) throws {
    guard values.count == 4 else { return nil }
    x = values[0]
    y = values[1]
    width = values[2]
    height = values[3]
    if let empty = [width, height].first(where: { $0.value.amount <= 0 }) {
      throw Problem(
        "the box is empty", fix: "Give it a width and a height above 0.", at: empty.place)
    }
    if [width, height].allSatisfy({ $0.value.unit == .bare && $0.value.amount < 1 }) {
      throw Problem(
        "bare numbers are pixels, so the box is smaller than one",
        fix: #"Write percentages, such as "80%"."#, at: width.place)
    }
  }
}
