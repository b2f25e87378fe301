import Raster
import Typesetting

/// Poses units in one frame as they are asked for, and adds the poses up for a slice or a stretch of slices.
final class PosedText {
  let text: LookTable
  private let time: Double
  private var posers: [Poser]
  /// For each poser, the unit that was last asked for. Neighbouring slices mostly share it.
  private var latest: [(unit: Int, pose: Pose?)]
  /// How far tracking and changed advances push each slice along its line. Empty if nothing does.
  private var shifts: [Double] = []

  init(text: LookTable, posers: [Poser], time: Double) {
    (self.text, self.time, self.posers, latest) = (
      text, time, posers, posers.map { _ in (-1, nil) }
    )
    let animators = posers.map(\.stage.animator)
    if animators.contains(where: {
      !$0.axes.isEmpty || $0.tracks.contains { $0.property == .tracking }
    }) {
      shifts = spreadLines()
    }
  }

  func shift(ofSlice slice: Int) -> Double { shifts.isEmpty ? 0 : shifts[slice] }

  private func pose(ofUnit unit: Int, by index: Int) -> Pose? {
    if latest[index].unit != unit {
      latest[index] = (unit, posers[index].pose(of: posers[index].stage.table.units[unit]))
    }
    return latest[index].pose
  }

  func pose(ofSlice slice: Int, skippingChanges: Bool = false) -> Pose {
    var sum = Pose()
    sum.offset.x = shift(ofSlice: slice)
    for index in posers.indices
    where !(skippingChanges && posers[index].stage.schedule.effect.playsOnChange) {
      let unit = Int(posers[index].stage.table.unitOfSlice[slice])
      if unit >= 0, let pose = pose(ofUnit: unit, by: index) { sum.add(pose) }
    }
    return sum
  }

  /// The pose of a shape that spans `slices`. It follows units that hold them all, and fades in with the others.
  /// The animator that draws it, `owner`, does not move it, so that one animator can hide text behind a bar.
  func pose(ofShapeOver slices: [Int], owner: Stage) -> Pose {
    var sum = Pose()
    for (index, stage) in posers.map(\.stage).enumerated()
    where stage.number != owner.number && !stage.schedule.effect.playsOnChange {
      let units = slices.map { Int(stage.table.unitOfSlice[$0]) }
      guard !units.contains(-1) else { continue }
      let isOneUnit = units.allSatisfy { $0 == units[0] }
      if isOneUnit, var pose = pose(ofUnit: units[0], by: index) {
        // Masks are cut to the letters, and would cut a shape that reaches beyond them.
        let isMasked =
          pose.extras.map { !$0.windows.isEmpty || !$0.edges.isEmpty || $0.fillOpacity < 1 }
          ?? false
        if isMasked {
          pose = Pose(
            opacity: stage.kind == .entrance
              ? stage.presence(of: stage.table.units[units[0]], at: time) : 1)
        }
        sum.add(pose)
      } else if !isOneUnit, stage.kind == .entrance {
        sum.opacity *= units.map { stage.presence(of: stage.table.units[$0], at: time) }.max() ?? 1
      }
    }
    return sum
  }

  /// Lines grow from the point at which they are aligned. Joined letters get no tracking between them.
  private func spreadLines() -> [Double] {
    let data = text.layout.data
    var shifts = [Double](repeating: 0, count: data.slices.count)
    for line in data.lines {
      var (total, trackingBefore) = (0.0, 0.0)
      for slice in line.slices {
        let extras = pose(ofSlice: slice).extras
        let tracking = extras?.tracking ?? 0
        if slice > line.slices.lowerBound {
          let (left, right) = (data.slices[slice - 1], data.slices[slice])
          let isJoined =
            abs(left.index - right.index) == 1
            && (left.index < right.index ? left : right).isJoinedToNext
          if !isJoined, left.width > 0, right.width > 0 { total += (trackingBefore + tracking) / 2 }
        }
        shifts[slice] = total
        total += VariedSlice(slice, axes: extras?.axes ?? [], in: text.layout)?.growth ?? 0
        trackingBefore = tracking
      }
      for slice in line.slices { shifts[slice] -= total * line.alignment }
    }
    return shifts
  }
}

/// A slice's glyphs at other axis values. They keep the shaping, kerning included, and take the new advances.
struct VariedSlice {
  private(set) var glyphs: [LayoutData.Glyph] = []
  private(set) var growth = 0.0

  /// Nil if the font does not change.
  init?(_ position: Int, axes: [(tag: FontTag, value: Double)], in layout: TextLayout) {
    let slice = layout.data.slices[position]
    let run = layout.data.runs[slice.run]
    let font = axes.reduce(run.font) { $0.varied($1.tag, to: $1.value) }
    guard font !== run.font else { return nil }
    for var glyph in layout.data.glyphs[slice.glyphs] {
      // A mark has no advance, and stays over the middle of the letter that grew.
      glyph.position.x += glyph.advance == 0 ? growth / 2 : growth
      glyph.artwork = glyph.artwork.flatMap { _ in font.artwork(of: glyph.id) }
      if glyph.advance != 0 {
        growth += (font.advance(of: glyph.id) - run.font.advance(of: glyph.id)) * run.fontSize
      }
      glyphs.append(glyph)
    }
  }
}
