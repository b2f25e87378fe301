import Document
import Support

/// What the flags say about reading a table.
package struct TableOptions: Sendable {
  /// What becomes of a worksheet's rows that are hidden or filtered out.
  package enum HiddenRows: String, CaseIterable, Sendable {
    case skip, include
  }

  /// Those that every command which reads a table takes.
  package static let flags: [Option] = [
    .run.worksheet, .run.hiddenRows, .run.delimiter, .run.assetDir,
  ]

  /// Nil for Unicode.
  package var encoding: TextEncoding?
  /// Nil to detect it.
  package var delimiter: UInt8?
  /// Nil for the first that is visible.
  package var worksheet: Located<String>?
  /// Nil to refuse a sheet that has any.
  package var hiddenRows: HiddenRows?
  /// Further folders in which cells may name files.
  var assetFolders: [Located<String>] = []

  package init() {}

  package init(flags: Settings) throws {
    encoding = flags.encoding
    delimiter = try flags.value(of: Option.run.delimiter)
    worksheet = flags[.run.worksheet]?.located
    hiddenRows = try flags.value(of: Option.run.hiddenRows)
    assetFolders = flags.all(.run.assetDir).map(\.located)
  }
}
