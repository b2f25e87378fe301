import Document
import Raster
import Typesetting

/// Where a layer may lie, and where in that it sits.
struct Room: Sendable {
  var rect: Rect
  /// On a canvas of automatic size, the layer may be larger than `rect` in these directions.
  var isOpenAcross = false
  var isOpenDown = false
  var across = Alignment.center
  var down = VerticalAlignment.middle
  /// It is the canvas less its padding, and no wish of the layer's.
  var isDefault = false
  /// A text's plate must stay inside too.
  var holdsPlates = false
  /// The side that a text keeps to whatever its direction: 0 for the left, 1 for the right.
  var side: Double?

  var width: Double { isOpenAcross ? .infinity : rect.width }
  var height: Double { isOpenDown ? .infinity : rect.height }

  /// `across` and `down` as fractions, for content that runs from left to right.
  var alignment: Point { Point(x: across.fraction(in: .ltr), y: down.fraction) }

  /// Takes the largest part of itself that has these proportions.
  mutating func narrow(toRatio ratio: Double) {
    let width = min(self.width, height * ratio)
    guard width.isFinite else { return }
    rect = rect.placing(width: width, height: width / ratio, at: alignment)
    isOpenAcross = false
    isOpenDown = false
    isDefault = false
  }
}

/// What other layers are placed by.
struct PlacementAnchor {
  /// What is seen at rest.
  var bounds: Rect
  var room: Room
  /// 0 if it keeps to the left, and 1 to the right.
  var across: Double
}

extension PlacementAnchor {
  /// For a layer that is left out.
  init(pointIn room: Room) {
    let point = room.rect.placing(width: 0, height: 0, at: room.alignment)
    self.init(bounds: point, room: room, across: room.alignment.x)
  }
}
