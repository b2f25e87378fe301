import Authoring
import Media
import Platform
import Raster
import Rendering
import Support

extension Campaign {
  /// More would make a picture that no viewer opens.
  package static let mostSheetCells = 300

  /// Writes a contact sheet of the good rows at rest, evenly sampled. Returns how many clips it left out.
  package func writeSheet(of rows: [RowResult], to output: Output) throws -> Int {
    let all = rows.filter { $0.status != .failed }.flatMap { row in
      row.variants.indices.map { (row: row.number - 1, variant: $0, size: row.variants[$0].size) }
    }
    let shown = all.indices.sampled(Self.mostSheetCells).map { all[$0] }
    guard !shown.isEmpty else { return 0 }
    @Sendable func resolved(_ number: Int) throws -> ResolvedScene {
      try request(
        row: shown[number].row, variant: shown[number].variant,
        among: sizes(ofRow: shown[number].row),
        warnings: Warnings()
      ).resolved
    }
    let height = shown.count > 100 ? 120 : 240
    let cells = try Crew.map(shown.count, size: jobs) { number in
      Result {
        let still = try resolved(number).scene.still(at: nil)
        let painter = still.makePainter()
        _ = try painter.paint(frame: 0)
        let label = "\(shown[number].row + 1)   \(shown[number].size ?? "")"
        return ContactSheet.Cell(
          label, of: painter.bitmap, isOpaque: still.background.isOpaque, width: height * 16 / 9,
          height: height)
      }
    }.map { try $0.get() }
    let first = try resolved(0)
    let sheet = try ContactSheet.scene(
      of: cells, font: first.labelFont, library: first.resources.fonts)
    _ = try RenderJob(sheet, content: .init(description: table.name.fileName), outputs: [output])
      .run()
    return all.count - shown.count
  }
}
