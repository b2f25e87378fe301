import Platform
import Support
import Vectors

/// A tree's frames as vectors, with what they use that a format may lack.
package struct VectorExport: Sendable {
  package let clip: VectorClip
  package let features: [FeatureUse]
}

extension NodeTree {
  /// `rest` is what is shown without animation. The tree has no footage and no video.
  /// Of the texts that it is `concealing`, only the letters that are seen are written.
  /// Unless the format `hasBlur`, whatever is blurred becomes a picture.
  package func vectors(
    ofFrames frames: Range<Int>, rest: Moment, concealing texts: Set<Digest> = [],
    hasPictures: Bool, hasBlur: Bool
  ) throws -> VectorExport {
    try VectorLimits.check(frameCount: frames.count)
    var whole = self
    whole.flatPictures = FlatPictures()
    if let backdrop = background.node(covering: canvas) { whole.nodes.insert(backdrop, at: 0) }
    var concealer = Concealer(whole, concealing: texts)
    let moments = hasPictures ? [rest] + frames.map(moment(ofFrame:)) : []
    let cuttings = try concealer.cuttings(at: moments)
    let baker = Baker(canvas: canvas, cuttings: cuttings) { [whole] in
      try whole.lastingArrangements(in: frames)
    }
    var sketcher = Sketcher(canvas: canvas.rect, cuttings: cuttings, baker: baker, hasBlur: hasBlur)

    var earlier: Recording?
    var ofNodes = [Sketch?](repeating: nil, count: whole.nodes.count)
    let restTime = max(rest.time - frameRate.time(ofFrame: frames.lowerBound), 0)
    let clip = try VectorClip(
      canvas: canvas, rate: frameRate, frameCount: frames.count,
      restTime: min(restTime, frameRate.time(ofFrame: frames.count))
    ) { frame in
      let moment = frame.map { self.moment(ofFrame: frames.lowerBound + $0) } ?? rest
      // What a node says of two moments does not hold for its state at rest.
      let known = earlier?.moment.isAtRest == false && texts.isEmpty ? earlier : nil
      let drawn = try whole.record(
        at: moment, viewport: Self.everywhere, after: known, isSketching: true,
        logsLetters: !texts.isEmpty)
      let recording = concealer.withoutUnseenLetters(drawn)
      defer { earlier = recording }
      return try recording.lists.indices.flatMap { index -> [Sketch] in
        let list = recording.lists[index]
        if list.digest != earlier?.lists[index].digest {
          ofNodes[index] = Sketch(.group(.init(try sketcher.sketches(of: list))))
        }
        return ofNodes[index]?.group?.children ?? []
      }
    }
    return VectorExport(clip: clip, features: sketcher.features)
  }

  /// The `arrangement` of all marks that may become pictures, and keep it for some frames.
  private func lastingArrangements(in frames: Range<Int>) throws -> Set<Digest> {
    var frameCounts: [Digest: Int] = [:]
    var earlier: Recording?
    for frame in frames {
      try Interruption.check()
      let recording = try record(
        at: moment(ofFrame: frame), viewport: Self.everywhere, after: earlier, isSketching: true)
      earlier = recording
      let lists = recording.lists.flatMap { list in
        [list] + list.groups.flatMap { [$0.content, $0.mask ?? DisplayList()] }
      }
      let arrangements = lists.flatMap { list in
        list.items.filter { $0.ink.totalBlur > 0 || $0.ink.brush.needsPixels }.map {
          list.marks[$0.marks].arrangement
        }
      }
      for arrangement in Set(arrangements) { frameCounts[arrangement, default: 0] += 1 }
    }
    let leastFrames = min(8, frames.count)
    return Set(frameCounts.filter { $0.value >= leastFrames }.keys)
  }
}
