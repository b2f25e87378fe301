import Raster
import Support

/// Makes a sighting of one text from paintings of its place.
final class LetterReader {
  /// A pixel in the thick of a letter.
  private struct InkPixel {
    let x: Int
    let y: Int
    /// How much of it the text covers, up to 255.
    let coverage: UInt8
  }

  /// How a pixel of ink compares with what would be there without it.
  private struct Comparison {
    var isSeen = false
    var isLostToAlpha = false
    /// Nil if what is behind is not opaque, so that it depends on where the clip is shown.
    var ratio: Float?
    var backing = Channels.zero

    var isReadable: Bool { isSeen && ratio ?? .infinity >= Float(Contrast.leastReadable) }
  }

  /// A comparison with what it was made of: the colours with and without letters, and the coverage.
  private struct KnownComparison {
    let inputs: SIMD3<UInt32>
    let comparison: Comparison
  }

  /// A smaller change of a channel is rounding.
  private static let leastChange: Float = 2.5 / 255
  /// Colours that differ by this much in a channel can be told apart even if they are equally light.
  private static let plainChange: Float = 0.2
  private static let leastBackingAlpha: Float = 0.9
  /// With less, a letter's pixels say nothing of its colour.
  private static let leastCoverage: UInt8 = 16
  private static let mostRivals = 8

  private let text: Int
  private let log: LetterLog
  private let patch: Patch
  private let demands: Sighting.Demands

  /// By a hash of their inputs. On a colour or a gradient, most pixels need none of their own.
  private var known: [KnownComparison?] = []

  private lazy var whole = patch.painted()
  private lazy var bare = painted(withFaces: { _ in nil }, keepingDressing: false)
  /// A letter may stand out only from its own stroke or shadow.
  private lazy var faceless = painted(withFaces: { _ in nil }, keepingDressing: true)
  /// Ink that reaches the frame changes it in one of these colours at least.
  private lazy var probes = [Color.white, .black].map { color in
    painted(withFaces: { $0.filled(with: color) }, keepingDressing: false)
  }

  init(text: Int, in log: LetterLog, patch: Patch, demands: Sighting.Demands) {
    self.text = text
    self.log = log
    self.patch = patch
    self.demands = demands
  }

  private var faces: [LetterLog.Face] { log.texts[text].faces }

  /// Covers all that a sighting depends on. Nil on a picture, or near another text.
  func digest(on canvas: PixelRect) -> Digest? {
    guard case .color(let ground) = patch.ground, neighbours.isEmpty else { return nil }
    var digest = patch.list.digest
    for number in [Int(ground.pixel), canvas.width, canvas.height, demands.hasHardAlpha ? 1 : 0] {
      digest.add(number)
    }
    digest.add(demands.leastRatio)
    for face in faces {
      digest.add(face.mark.key)
      digest.add((face.mark.x << 32) &+ face.mark.y)
      digest.add(face.ink.knockout ?? -1)
    }
    return digest
  }

  /// Its bounds are in the pixels of `canvas`.
  func sighting(on canvas: PixelRect) -> Sighting {
    var sighting = Sighting()
    let faces = faces
    guard !faces.isEmpty else { return sighting }
    known = Array(repeating: nil, count: 256)
    let coverage = coverage()
    let inks = faces.map { Self.ink(in: $0.mark.bounds, of: coverage) }
    sighting.contrast.reserve(pixels: inks.reduce(0) { $0 + $1.count })
    let usualArea = faces.map(\.mark.bounds.area).sorted()[faces.count / 2]
    for (face, ink) in zip(faces, inks) {
      let bounds = face.mark.bounds
      var letter = read(ink, countsForContrast: !face.mark.hasColors, into: &sighting)
      letter.offCanvas = 1 - Double(bounds.intersection(canvas).area) / Double(max(bounds.area, 1))
      letter.isSmall = bounds.area * 3 < usualArea
      // It has shrunk to nothing.
      if ink.isEmpty, letter.offCanvas == 0, !letter.isSmall { letter.blocked = 1 }
      sighting.letters.append(letter)
    }
    sighting.bounds = log.texts[text].bounds.rect
    sighting.rivals = rivals(for: inks)
    return sighting
  }

  private func painted(
    withFaces change: (InkedMark) -> InkedMark?, keepingDressing: Bool
  ) -> Bitmap {
    patch.painted { drawn in
      guard let tag = drawn.mark.tag, tag.text == text else { return drawn }
      if tag.isFace { return change(drawn) }
      return keepingDressing ? drawn : nil
    }
  }

  // MARK: Where the letters should be

  /// The faces as they would be if nothing cut them. A shader is part of their shape.
  private func coverage() -> Bitmap {
    var whole = DisplayList()
    for alike in faces.chunked(by: { $0.shaders.map(\.digest) == $1.shaders.map(\.digest) }) {
      let shaders = alike[0].shaders
      let area = shaders.isEmpty ? patch.area : log.texts[text].bounds
      var list = DisplayList()
      for face in alike {
        var ink = Ink(brush: .white, opacity: 1)
        if face.ink.knockout != nil { ink.knockout = 0 }
        let bounds = face.mark.bounds.intersection(area)
        if !bounds.isEmpty { list.append(face.mark, bounds: bounds, ink: ink) }
      }
      whole.append(
        shaders.reversed().reduce(list) { $0.filtered(by: .shader($1), within: patch.area) })
    }
    return patch.painter.bitmap(of: whole, in: patch.area)
  }

  private static func ink(in bounds: PixelRect, of coverage: Bitmap) -> [InkPixel] {
    let area = bounds.intersection(coverage.bounds)
    var fullest = leastCoverage
    for y in area.rows where fullest < .max {
      for x in area.columns { fullest = max(fullest, coverage.alpha(x: x, y: y)) }
    }
    var pixels: [InkPixel] = []
    pixels.reserveCapacity(area.area / 2)
    for y in area.rows {
      for x in area.columns where coverage.alpha(x: x, y: y) > fullest / 2 {
        pixels.append(InkPixel(x: x, y: y, coverage: coverage.alpha(x: x, y: y)))
      }
    }
    return pixels
  }

  // MARK: What is there

  private func read(
    _ ink: [InkPixel], countsForContrast: Bool, into sighting: inout Sighting
  ) -> Sighting.Letter {
    var letter = Sighting.Letter()
    let share = 1 / Double(max(ink.count, 1))
    let whole = whole
    let bare = bare
    for pixel in ink {
      let shown = whole.color(x: pixel.x, y: pixel.y)
      let behind = bare.color(x: pixel.x, y: pixel.y)
      let inputs = SIMD3(shown, behind, UInt32(pixel.coverage))
      let slot = Int(UInt8(truncatingIfNeeded: (behind &* 0x9E37_79B1) >> 24) ^ pixel.coverage)
      if known[slot]?.inputs != inputs {
        known[slot] = KnownComparison(inputs: inputs, comparison: compare(pixel, with: bare))
      }
      var comparison = known[slot]?.comparison ?? Comparison()
      if !comparison.isReadable { comparison = better(than: comparison, at: pixel) }
      if !comparison.isSeen, isBlocked(pixel) {
        letter.blocked += share
        continue
      }
      if !comparison.isSeen { letter.blendedIn += share }
      if comparison.isLostToAlpha { sighting.isLostToAlpha = true }
      if countsForContrast, let ratio = comparison.ratio {
        sighting.contrast.add(ratio: ratio, backing: comparison.backing)
      }
    }
    return letter
  }

  private func better(than withGround: Comparison, at pixel: InkPixel) -> Comparison {
    let withDressing = compare(pixel, with: faceless)
    guard withDressing.isSeen else { return withGround }
    let isBetter = !withGround.isSeen || withDressing.ratio ?? 0 > withGround.ratio ?? 0
    return isBetter ? withDressing : withGround
  }

  private func compare(_ pixel: InkPixel, with other: Bitmap) -> Comparison {
    let shown = whole.channels(x: pixel.x, y: pixel.y)
    var backing = other.channels(x: pixel.x, y: pixel.y)
    // The letters are painted small, so few of their pixels are wholly covered.
    let change = (shown - backing) / (Float(pixel.coverage) / 255)
    var ink = (backing + change).withinRange
    var comparison = Comparison()
    if demands.hasHardAlpha {
      comparison.isLostToAlpha = ink.w < 0.5 && change.w > Self.leastChange
      ink = ink.withHardAlpha
      backing = backing.withHardAlpha
    }
    let distance = ink.distance(to: backing)
    comparison.isSeen = distance >= Self.leastChange
    guard backing.w > Self.leastBackingAlpha else { return comparison }

    let ratio = ink.contrast(with: backing)
    comparison.ratio = ratio
    comparison.backing = backing
    if ratio < Float(demands.leastRatio), distance < Self.plainChange { comparison.isSeen = false }
    return comparison
  }

  private func isBlocked(_ pixel: InkPixel) -> Bool {
    let backing = bare.channels(x: pixel.x, y: pixel.y)
    return probes.allSatisfy { probe in
      probe.channels(x: pixel.x, y: pixel.y).distance(to: backing) < Self.leastChange
    }
  }

  // MARK: Other texts

  private lazy var neighbours = log.texts.indices.filter { other in
    other != text && !log.texts[other].bounds.intersection(patch.area).isEmpty
  }

  private func rivals(for inks: [[InkPixel]]) -> [Sighting.Rival] {
    neighbours.prefix(Self.mostRivals).compactMap { other in
      let overlap = overlap(of: inks, withText: other)
      return overlap > 0 ? Sighting.Rival(id: log.texts[other].label.id, overlap: overlap) : nil
    }
  }

  /// The share of the letter in which both texts reach the frame most.
  private func overlap(of inks: [[InkPixel]], withText other: Int) -> Double {
    func painted(keepingOwn: Bool) -> Bitmap {
      patch.painted { drawn in
        guard let tag = drawn.mark.tag else { return drawn }
        if tag.text == text { return keepingOwn ? drawn : nil }
        return tag.text == other && tag.isFace ? nil : drawn
      }
    }
    let neither = painted(keepingOwn: false)
    func pixels(among inks: [[InkPixel]], changedIn bitmap: Bitmap, by least: Float) -> [[InkPixel]]
    {
      inks.map { ink in
        ink.filter { pixel in
          let shown = bitmap.channels(x: pixel.x, y: pixel.y)
          return shown.distance(to: neither.channels(x: pixel.x, y: pixel.y)) > least
        }
      }
    }
    let underOther = pixels(among: inks, changedIn: bare, by: Self.plainChange)
    guard underOther.contains(where: { !$0.isEmpty }) else { return 0 }
    let own = painted(keepingOwn: true)
    let shared = pixels(among: underOther, changedIn: own, by: Self.leastChange)
    // A full stop has too few pixels to go by.
    return zip(shared, inks).map { Double($0.count) / Double(max($1.count, 12)) }.max() ?? 0
  }
}
