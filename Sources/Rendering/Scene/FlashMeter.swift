import Platform
import Raster
import Support

/// The worst moment of a clip's flashing.
package struct Flashing: Sendable {
  /// The area that flashes more than three times in a second, over the most that WCAG allows. From
  /// 1 up, the clip fails.
  package var severity = 0.0
  package var time = 0.0
  /// Round all that flashes then.
  package var box = PixelRect.empty
  /// It is the red that flashes, and not the brightness.
  package var isRed = false
}

extension Scene {
  /// Paints the frames, and stops at the first that fails. `isWaived` is asked about a time.
  package func flashing(isWaived: (Double) -> Bool) throws -> Flashing {
    var meter = FlashMeter(canvas: canvas, rate: frameRate.value)
    var worst = Flashing()
    guard meter.canSeeFlashes else { return worst }
    let painter = makePainter()
    for frame in 0..<frameCount where worst.severity < 1 {
      try Interruption.check()
      let damage = try painter.paint(frame: frame)
      var now = meter.add(painter.bitmap, damage: damage, frame: frame)
      now.time = frameRate.time(ofFrame: frame)
      if now.severity > worst.severity, !isWaived(now.time) { worst = now }
    }
    return worst
  }
}

/// Follows the general and the red flash thresholds of WCAG 2.3.1 on a grid of cells.
///
/// The standard's screen is 1024x768. A canvas whose shorter side is larger is taken to be shrunk to
/// that, and a smaller one to be shown as it is.
private struct FlashMeter {
  /// A flash is a pair of opposing changes, so this many in a second are more than three.
  private static let fewestChanges = 7
  /// In the pixels of that screen: ten degrees of the visual field, of which a quarter may flash.
  private static let field = PixelRect(maxX: 341, maxY: 256)
  private static let screenHeight = 768.0
  private static let cellOnScreen = 8.0

  /// The rises and falls of one value in one cell.
  private struct Swings {
    /// The furthest that the value has gone since it last turned. Before its first swing, its
    /// highest and lowest.
    var high = -Float.infinity
    var low = Float.infinity
    var direction = 0
    /// The frames of the latest changes, the newest first.
    var changes = SIMD8<Int32>(repeating: .min)

    /// A change counts if it is `least` or more, and its lower end is under `ceiling`.
    mutating func add(_ value: Float, frame: Int, least: Float, ceiling: Float) {
      high = max(high, value)
      low = min(low, value)
      if direction <= 0, value - low >= least, low < ceiling {
        turn(1, at: value, frame: frame)
      } else if direction >= 0, high - value >= least, value < ceiling {
        turn(-1, at: value, frame: frame)
      }
    }

    private mutating func turn(_ direction: Int, at value: Float, frame: Int) {
      self.direction = direction
      high = value
      low = value
      changes = changes[SIMD8<Int32>(0, 0, 1, 2, 3, 4, 5, 6)]
      changes[0] = Int32(frame)
    }

    func flashes(since frame: Double) -> Bool {
      Double(changes[FlashMeter.fewestChanges - 1]) > frame
    }
  }

  private let rate: Double
  /// In the canvas's pixels.
  private let cellSide: Int
  private let columns: Int
  private let rows: Int
  private let fieldColumns: Int
  private let fieldRows: Int
  private let mostCells: Double
  private var brightness: [Swings]
  private var redness: [Swings]

  init(canvas: PixelRect, rate: Double) {
    self.rate = rate
    let scale = max(Double(min(canvas.width, canvas.height)) / Self.screenHeight, 1)
    cellSide = Int(Self.cellOnScreen * scale)
    columns = (canvas.width + cellSide - 1) / cellSide
    rows = (canvas.height + cellSide - 1) / cellSide
    let across = Double(Self.field.width) * scale / Double(cellSide)
    let down = Double(Self.field.height) * scale / Double(cellSide)
    fieldColumns = min(Int(across.rounded()), columns)
    fieldRows = min(Int(down.rounded()), rows)
    mostCells = across * down / 4
    brightness = Array(repeating: Swings(), count: columns * rows)
    redness = brightness
  }

  /// False if the canvas is too small, or the rate too low, for any clip to fail.
  var canSeeFlashes: Bool {
    rate > Double(Self.fewestChanges - 1) && Double(fieldColumns * fieldRows) >= mostCells
  }

  mutating func add(_ bitmap: Bitmap, damage: Damage, frame: Int) -> Flashing {
    let secondAgo = Double(frame) - rate
    var hasNewFlash = false
    for row in 0..<rows {
      let strip = PixelRect(minX: 0, minY: row * cellSide, maxX: 1, maxY: (row + 1) * cellSide)
      let changed = damage.bandIndices(touching: strip).reduce(PixelRect.empty) {
        $0.union(damage.bands[$1])
      }
      guard !changed.isEmpty else { continue }
      for column in changed.minX / cellSide...(changed.maxX - 1) / cellSide {
        let cell = row * columns + column
        let light = self.light(of: bitmap, column: column, row: row)
        let luminance = (light * SIMD3(0.2126, 0.7152, 0.0722)).sum()
        brightness[cell].add(luminance, frame: frame, least: 0.1, ceiling: 0.8)
        let isSaturated = light.x >= 0.8 * light.sum()
        let red = isSaturated ? max(light.x - light.y - light.z, 0) * 320 : 0
        redness[cell].add(red, frame: frame, least: 20, ceiling: .infinity)
        if brightness[cell].flashes(since: secondAgo) || redness[cell].flashes(since: secondAgo) {
          hasNewFlash = true
        }
      }
    }
    guard hasNewFlash else { return Flashing() }
    let general = flashing(of: brightness, since: secondAgo)
    var red = flashing(of: redness, since: secondAgo)
    red.isRed = true
    return general.severity >= red.severity ? general : red
  }

  /// The mean linear light of nine of a cell's pixels. What is clear counts as black.
  private func light(of bitmap: Bitmap, column: Int, row: Int) -> SIMD3<Float> {
    var sum = SIMD3<Double>.zero
    for down in stride(from: 1, through: 5, by: 2) {
      let y = min(row * cellSide + cellSide * down / 6, bitmap.bounds.maxY - 1)
      for across in stride(from: 1, through: 5, by: 2) {
        let x = min(column * cellSide + cellSide * across / 6, bitmap.bounds.maxX - 1)
        let pixel = bitmap.address(x: x, y: y)
        sum += SIMD3(
          linearLight[Int(pixel[0])], linearLight[Int(pixel[1])], linearLight[Int(pixel[2])])
      }
    }
    return SIMD3<Float>(sum / 9)
  }

  /// Finds the fullest field through a table of the sums up to each cell.
  private func flashing(of cells: [Swings], since frame: Double) -> Flashing {
    var result = Flashing()
    let width = columns + 1
    var sums = [Int](repeating: 0, count: width * (rows + 1))
    var most = 0
    for row in 0..<rows {
      var inRow = 0
      for column in 0..<columns {
        if cells[row * columns + column].flashes(since: frame) {
          inRow += 1
          let cell = PixelRect(maxX: cellSide, maxY: cellSide)
          result.box = result.box.union(cell.offsetBy(dx: column * cellSide, dy: row * cellSide))
        }
        let right = column + 1
        let bottom = (row + 1) * width
        sums[bottom + right] = sums[bottom - width + right] + inRow
        let left = max(right - fieldColumns, 0)
        let top = max(row + 1 - fieldRows, 0) * width
        most = max(
          most, sums[bottom + right] - sums[bottom + left] - sums[top + right] + sums[top + left])
      }
    }
    result.severity = Double(most) / mostCells
    return result
  }
}
