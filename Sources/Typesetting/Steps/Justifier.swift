import Raster

/// Stretches a line at its spaces and between its Chinese and Japanese characters, all alike.
struct Justifier {
  let paragraph: Paragraph

  /// Adds `pixels` to a line's `clusters`, which are in reading order. False if the line has no
  /// place for them.
  func stretch(_ clusters: inout [Cluster], by pixels: Double) -> Bool {
    // An indent stays as it is, and invisible characters part nothing.
    let shown = clusters.indices.filter { clusters[$0].advance != .zero }
      .drop { isSpace(clusters[$0]) }
    let spaces = shown.filter { isSpace(clusters[$0]) }
    let gaps = zip(shown, shown.dropFirst()).compactMap { first, second in
      mayPart(clusters[first], from: clusters[second]) ? first : nil
    }
    guard !spaces.isEmpty || !gaps.isEmpty else { return false }

    let share = Length(pixels: pixels / Double(spaces.count + gaps.count))
    for index in spaces {
      clusters[index].widening += share
      clusters[index].advance += share
    }
    for index in gaps { clusters[index].spacing += share }
    return true
  }

  /// A no-break space keeps its width, since it holds together what is read as one.
  private func isSpace(_ cluster: Cluster) -> Bool {
    paragraph.isHangingSpace(at: cluster.range.lowerBound)
  }

  private func mayPart(_ first: Cluster, from second: Cluster) -> Bool {
    let scalars = [first, second].map { paragraph.text.scalar(at: $0.range.lowerBound) }
    return scalars.contains(where: \.isUnspacedEastAsian)
      && !scalars.contains(where: \.properties.isWhitespace)
  }
}
