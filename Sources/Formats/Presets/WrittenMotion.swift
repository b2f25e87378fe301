import Document
import Effects
import Raster
import Support
import Values

/// A layer's `animate`. It is read as the one animator of an effect that is as long as the layer.
struct WrittenMotion: MotionRecipe {
  static let trackKeys = LayerTracks.properties.map(\.rawValue) + ["zoom"]

  private let fields: [String: JSON]
  private let preset: Preset

  init(_ json: JSON) throws {
    fields = try json.fields(Self.trackKeys + ["easing"])
    let members = try json.members().filter { $0.key != "zoom" }
    let animator = JSON(value: .object(members), place: json.place)
    preset = try Preset(inPlace: ["kind": "emphasis", "animators": [animator]])
  }

  var zoom: Located<Void>? { fields["zoom"].map { Located((), at: $0.place) } }

  var lastTime: Located<Double>? {
    Self.trackKeys.compactMap { fields[$0] }.flatMap(Self.times).max { $0.value < $1.value }
  }

  func tracks(length: Double, canvas: PixelRect?) throws -> LayerTracks {
    let reader = try EffectReader(preset, arguments: [:], canvas: canvas, layerLength: length)
    var tracks = LayerTracks(length: length)
    tracks.animator = try reader.read().animators[0]
    tracks.zoom = try reader.tracks.numbers(fields["zoom"])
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
