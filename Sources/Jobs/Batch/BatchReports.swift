import Document
import Formats
import Media
import Platform
import Support

/// The files that tell of a whole run: the manifest, the review page and the contact sheet. Their
/// paths are checked before any row is rendered.
package struct BatchReports {
  /// What the user may want to know, though nothing is wrong.
  package private(set) var notes: [Problem] = []
  private let campaign: Campaign
  private var takenPaths: [String]
  private var manifestPath: String?
  private var reviewPath: String?
  private var sheet: Output?

  package init(for campaign: Campaign, flags: Settings, dataPath: String) throws {
    self.campaign = campaign
    takenPaths = [Files.resolved(dataPath)]
    manifestPath = try flags[.run.manifest].map { try claim($0) }?.value
    reviewPath = try flags[.run.review].map { try claim($0) }?.value
    sheet = try flags[.run.sheet].map { try Output(sheet: claim($0)) }
  }

  private mutating func claim(_ setting: Setting) throws -> Located<String> {
    let path = setting.text.replacing("{{shard}}", with: "\(campaign.shard.number)")
    if campaign.shard.count > 1, path == setting.text {
      let cause = "shards that share a folder overwrite this file"
      notes.append(Problem(cause, fix: "Put {{shard}} in its name.", at: setting.place))
    }
    try locating(at: setting.place) {
      guard path.firstRange(of: "{{") == nil else {
        throw Problem("this file is for all rows", fix: "The only placeholder here is {{shard}}.")
      }
      guard !takenPaths.contains(Files.resolved(path)) else {
        throw Problem("this would overwrite \(path.quoted)", fix: "Write to another path.")
      }
      try Files.checkWritable(path)
    }
    takenPaths.append(Files.resolved(path))
    return Located(path, at: setting.place)
  }

  /// Each item has the warnings of the whole run too, since they bear on its outputs.
  package func manifest(of rows: [RowResult]) -> JSON {
    let shared = sharedWarnings
    return [
      "items": .array(rows.map { $0.json(sharedWarnings: shared) }),
      "warnings": .array(shared.map(JSON.string)),
    ]
  }

  /// Returns notes on what was written.
  package func write(_ rows: [RowResult], summary: String) throws -> [Problem] {
    if let manifestPath {
      try StagedFile.write(manifest(of: rows).written() + "\n", to: manifestPath)
    }
    if let reviewPath {
      let page = ReviewPage(at: reviewPath).html(
        title: campaign.table.name.fileName, summary: summary, warnings: sharedWarnings, rows: rows)
      try StagedFile.write(page, to: reviewPath)
    }
    guard let sheet, try campaign.writeSheet(of: rows, to: sheet) > 0 else { return [] }
    return [Problem("the sheet shows \(Campaign.mostSheetCells) clips, evenly spread")]
  }

  private var sharedWarnings: [String] { campaign.warnings.map(\.inFlagTerms.summary) }
}
