internal import CPreview
import Composer
import Export
import Platform
import Raster
import Rendering
import Support
import Syntax
import Templates

/// The files that show a diff: a page with a slider, a contact sheet, and a summary in Markdown.
package struct DiffReports {
  private static let mostPageBytes = 40_000_000
  private static let mostPagePictures = 1500
  private static let picturesAtOnce = 50
  private static let mostSheetChanges = 60
  private static let mostSummaryLines = 50
  /// In pixels.
  private static let largestPicture = SIMD2(900.0, 640.0)

  private let page: Setting?
  private let summary: Setting?
  private let sheet: Output?

  package init(flags: Flags) throws {
    page = flags[.run.review]
    summary = flags[.run.summary]
    sheet = try flags[.run.sheet].map(Output.init(sheet:))
    for path in paths { try path.use { try Files.checkWritable($0) } }
  }

  private var paths: [Setting] {
    [page, summary, sheet.map { Setting($0.path, at: $0.place) }].compactMap(\.self)
  }

  /// Returns notes on what was written.
  package func write(_ diff: CampaignDiff, groups: [LikeChanges]) throws -> [Problem] {
    for side in [diff.old, diff.new].compactMap(\.self) {
      var claims = FileClaims(inputs: side.maker.store.media.inputs)
      for path in paths {
        let claimant = FileClaims.Claimant(path: path.text, place: path.place)
        _ = try claims.claim(Footprint(file: path.text), for: claimant)
      }
    }
    if let summary {
      try StagedFile.write(Self.markdown(of: diff, groups: groups), to: summary.text)
    }
    let order = Self.inTurns(groups)
    var notes: [Problem] = []
    if let page {
      let pictures = try Self.pictures(of: diff, in: Array(order.prefix(Self.mostPagePictures)))
      try StagedFile.write(Self.html(of: diff, groups: groups, pictures: pictures), to: page.text)
      if pictures.count < diff.changes.count {
        notes.append(
          Problem("the page has pictures of \(pictures.count.counted("change")), some of each kind")
        )
      }
    }
    if let sheet,
      try !Self.write(sheet, of: diff, showing: Array(order.prefix(Self.mostSheetChanges)))
    {
      notes.append(
        Problem("there is no change to show, so the sheet is not written", at: sheet.place))
    }
    return notes
  }

  /// The changes, with one of each kind before a second of any.
  private static func inTurns(_ groups: [LikeChanges]) -> [Int] {
    let turns = groups.flatMap { Array($0.members.enumerated()) }
    return turns.sorted { $0.offset < $1.offset }.map(\.element).uniqued()
  }

  // MARK: Markdown

  private static func markdown(of diff: CampaignDiff, groups: [LikeChanges]) -> String {
    var lines = ["### textfx diff", "", diff.summary, ""]
    lines += diff.findings.map { "- \(codeSpan($0.problem.cause))" }
    lines += groups.prefix(mostSummaryLines).map {
      "- \(codeSpan($0.happening.words)) in \(codeSpan($0.scope))"
    }
    if groups.count > mostSummaryLines {
      lines.append("- and \((groups.count - mostSummaryLines).grouped) lesser kinds of change")
    }
    return lines.joined(separator: "\n").trimmedAtEnd + "\n"
  }

  /// In it nothing is a link, a mention or a tag.
  private static func codeSpan(_ text: String) -> String {
    let longest = text.utf8.split { $0 != UInt8(ascii: "`") }.map(\.count).max() ?? 0
    let fence = String(repeating: "`", count: longest + 1)
    return "\(fence) \(text.withoutSecrets.printable) \(fence)"
  }

  // MARK: Pictures

  /// Before and after. Nil for a side that has none.
  private static func stills(of change: AssetChange, in diff: CampaignDiff) -> [DiffSide.Still?] {
    [(diff.old, change.old), (diff.new, change.new)].map { side, index in
      index.flatMap { side?.still(of: $0, at: change.time) }
    }
  }

  private static func bitmap(of still: NodeTree) throws -> Bitmap {
    let painter = still.makePainter()
    _ = try painter.paint(frame: 0)
    let size = still.canvas.rect.size
    let scaled = size * min((largestPicture / size).min(), 1)
    return painter.bitmap.resized(width: max(Int(scaled.x), 1), height: max(Int(scaled.y), 1))
  }

  /// By the change's position, the data URLs of before and after.
  private static func pictures(of diff: CampaignDiff, in order: [Int]) throws -> [Int: [String]] {
    var pictures: [Int: [String]] = [:]
    var bytes = 0
    for start in stride(from: 0, to: order.count, by: picturesAtOnce) where bytes < mostPageBytes {
      let indices = Array(order[start...].prefix(picturesAtOnce))
      let results = try Crew.map(indices.count, size: diff.jobs) { number in
        Result {
          try stills(of: diff.changes[indices[number]], in: diff).map {
            try $0.map { try url(of: $0.tree) } ?? ""
          }
        }
      }
      for (index, result) in zip(indices, results) {
        pictures[index] = try result.get()
        bytes += pictures[index]?.reduce(0) { $0 + $1.utf8.count } ?? 0
      }
    }
    return pictures
  }

  private static func url(of still: NodeTree) throws -> String {
    let small = try bitmap(of: still)
    let isOpaque = still.background.isOpaque
    let tree = NodeTree(
      canvas: small.bounds, background: .bitmap(small, isOpaque: isOpaque), nodes: [])
    let output = try Output(handedOverAs: isOpaque ? "jpg" : "png")
    let job = try RenderJob(sheet: tree, description: "", output: output)
    return try job.bytes().dataURL(type: isOpaque ? "image/jpeg" : "image/png")
  }

  /// False if there is nothing to show.
  private static func write(_ sheet: Output, of diff: CampaignDiff, showing order: [Int]) throws
    -> Bool
  {
    var cells: [ContactSheet.Cell] = []
    var model: ComposedClip?
    for change in order.map({ diff.changes[$0] }) {
      for case (let word, let still?) in zip(["before", "after"], stills(of: change, in: diff)) {
        model = model ?? still.clip
        cells.append(
          ContactSheet.Cell(
            "row \(change.rowLabel)  \(change.size)  \(word)", of: try bitmap(of: still.tree),
            isOpaque: still.tree.background.isOpaque, width: 460, height: 300))
      }
    }
    guard let model else { return false }
    let tree = try ContactSheet.tree(
      of: cells, font: model.labelFont, library: model.resources.fonts)
    _ = try RenderJob(sheet: tree, description: diff.summary, output: sheet).run()
    return true
  }

  // MARK: The page

  private static func html(of diff: CampaignDiff, groups: [LikeChanges], pictures: [Int: [String]])
    -> String
  {
    let gravestFirst = groups.flatMap(\.members).uniqued()
    let changes = gravestFirst.map { index -> JSON in
      [
        "change": diff.changes[index].json,
        "pictures": .array((pictures[index] ?? []).map(JSON.string)),
      ]
    }
    let kinds =
      diff.findings.map(\.problem.cause)
      + groups.prefix(mostSummaryLines).map { "\($0.happening.words) in \($0.scope)" }
    let data: JSON = [
      "summary": .string(diff.summary), "kinds": .array(kinds.map(JSON.string)),
      "changes": .array(changes),
    ]
    // With no < in it, nothing can end its element.
    let escaped = data.written(.oneLine).utf8.flatMap {
      $0 == UInt8(ascii: "<") ? Array(#"\u003c"#.utf8) : [$0]
    }
    let template = tfx_page_file("diff.html").map { String(cString: $0) } ?? ""
    let halves = template.split(separator: "DATA_OF_DIFF", maxSplits: 1)
    return halves.joined(separator: String(decoding: escaped, as: UTF8.self))
  }
}
