import Document
import Platform
import Support

/// The folders in which a table's cells may name files. Whoever fills in a table must not be able to
/// put any file of the machine into an asset.
struct CellFence: Sendable {
  /// Absolute, and without links.
  private var folders: [String]

  /// The working folder, the table's, and those that the user has added.
  init(table path: String, assetFolders: [Located<String>]) throws {
    for folder in assetFolders where Files.kind(of: folder.value) != .folder {
      throw Problem(
        "\(folder.value.quoted) is not a folder", fix: "Check the path.", at: folder.place)
    }
    // A table that comes through a descriptor lies nowhere.
    let isDescriptor = ["/dev", "/dev/fd"].contains(path.folder) || path.hasPrefix("/proc/")
    let named = ["."] + (isDescriptor ? [] : [path.folder]) + assetFolders.map(\.value)
    folders = named.map(Files.resolved)
  }

  /// Throws if `value`, which a cell has had a part in, would have `option` read a file outside.
  /// `trusted` are further folders that the template's author has named.
  func check(_ value: Setting, as option: Option, trusting trusted: [String]) throws {
    guard option.readsFile, !value.text.isEmpty else { return }
    guard value.text != "-" else {
      throw Problem("a cell cannot name standard input", fix: "Name a file.", at: value.place)
    }
    let real = Files.destination(of: value.findingFile(for: option).text)
    func holds(_ folder: String) -> Bool {
      (real + "/").utf8.starts(with: folder.appending(path: "").utf8)
    }
    if folders.contains(where: holds) || trusted.lazy.map(Files.resolved).contains(where: holds) {
      return
    }
    throw Problem(
      "\(value.text.quoted) leads out of the working folder, the table's and the scene's, "
        + "and a cell may name no other file",
      fix: "If the table is to use its folder, add that with --asset-dir DIR.", at: value.place)
  }
}

extension Option {
  /// Whether a value may be the path of something that is read or run.
  var readsFile: Bool { (takesPath || presetKind != nil) && self != .run.output }
}
