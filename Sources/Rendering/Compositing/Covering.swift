import Raster

/// A zooming picture changes all its pixels in every frame. Where it is opaque they are made in the
/// frame itself, with no bitmap in between and no background under them.
extension DisplayItem {
  /// `marks` are those of the item's list.
  func cover(among marks: [Mark]) -> ZoomedPicture.Cover? {
    guard self.marks.count == 1,
      case .zoomed(let picture) = marks[self.marks.lowerBound].artwork.content
    else { return nil }
    let mark = marks[self.marks.lowerBound]
    guard mark.hasColors, ink.isDirect, ink.opacity == 1 else { return nil }
    return picture.cover(transform: mark.toCanvas)
  }
}

extension ZoomedPicture.Cover {
  func hides(_ band: PixelRect) -> Bool { area.intersection(band) == band }

  /// Bands of one width go together, so that they share the filter's weights.
  func paint(into bitmap: Bitmap, within damage: Damage) {
    var run = PixelRect.empty
    for index in damage.bandIndices(touching: area) {
      let part = damage.bands[index].intersection(area)
      if part.minX == run.minX, part.maxX == run.maxX {
        run = run.union(part)
      } else {
        resampler.fill(run, of: bitmap)
        run = part
      }
    }
    resampler.fill(run, of: bitmap)
  }
}
