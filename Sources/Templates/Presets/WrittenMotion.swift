import Document
import Raster
import Support
import Syntax
import Values

/// A layer's `animate`. Its tracks are read once the layer has a length.
struct WrittenMotion: MotionRecipe {
  static let trackKeys = Property.all(of: .layer).map(\.rawValue) + ["color"]

  private let fields: [String: JSON]

  init(_ json: JSON) throws { fields = try json.fields(Self.trackKeys + ["easing"]) }

  var zoom: Located<Void>? { fields[Property.zoom.rawValue].map { Located((), at: $0.place) } }

  var lastTime: Located<Double>? {
    Self.trackKeys.compactMap { fields[$0] }.flatMap(Self.times).max { $0.value < $1.value }
  }

  func tracks(length: Double, canvas: PixelRect?) throws -> LayerTracks {
    let formulas = FormulaReader(canvas: canvas)
    let reader = TrackReader(formulas: formulas, followsSpeech: false, layerLength: length)
    var tracks = LayerTracks(length: length)
    tracks.animator.easing = try formulas.easing(fields["easing"]) ?? .linear
    tracks.animator.color = try reader.colors(fields["color"])
    for property in Property.all(of: .layer) {
      guard
        let track = try reader.numbers(
          fields[property.rawValue], percentOf: property.whole(on: canvas))
      else { continue }
      if property == .zoom {
        tracks.zoom = track
      } else {
        tracks.animator.tracks.append(.init(property, track))
      }
    }
    return tracks
  }

  private static func times(in track: JSON) -> [Located<Double>] {
    let keyframes = (try? (track["keyframes"] ?? track).elements()) ?? []
    let positions = [track["start"], track["end"]] + keyframes.map { $0["at"] }
    return positions.compactMap { $0?.time }
  }
}

extension JSON {
  /// The seconds of a time with its unit. Nil for all else, such as a bare number.
  var time: Located<Double>? {
    guard let text, Double(decimal: text.trimmed) == nil,
      let seconds = try? Grammar.time.read(text)
    else { return nil }
    return Located(seconds, at: place)
  }
}
