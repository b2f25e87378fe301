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

  var width: Double { isOpenAcross ? .infinity : rect.width }
  var height: Double { isOpenDown ? .infinity : rect.height }

  /// `across` and `down` as fractions, for content that runs from left to right.
  var alignment: Point { Point(x: across.fraction(in: .ltr), y: down.fraction) }
}

/// What other layers are placed by.
struct PlacementAnchor {
  /// What is seen at rest.
  var bounds: Rect
  var room: Room
  /// 0 if it keeps to the left, and 1 to the right.
  var across: Double
}
