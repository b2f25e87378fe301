import Platform
import Support

/// All that a job reads and writes. Whatever is to be written is claimed here first, and is refused
/// if it would take the place of an input or of another output.
struct FileClaims {
  /// Who reads or writes some paths.
  struct Claimant {
    /// What is done with the paths.
    enum Role { case input, output, folder }

    /// As the user spelt it.
    let path: String
    var place: Place?
    /// In a batch, the row that writes it.
    var row: Int?
    /// Which of the row's sizes.
    var variant = 0
    var role = Role.output
  }

  private typealias Holding = NameTable<Claimant>.Holding

  private var names = NameTable<Claimant>()
  private var lowercasedOutputs = NameTable<Claimant>()
  /// The folders on the way to outputs. Any number of outputs may share one.
  private var folders: Set<String> = []

  init(inputs: InputFiles) {
    // Sorted, since threads meet them in any order and messages should not depend on it.
    for path in inputs.paths.sorted() {
      let footprint = Footprint(file: path)
      guard footprint.identity != nil else { continue }
      names.add(footprint, for: Claimant(path: path, role: .input), byIdentity: true)
    }
  }

  /// Throws if the paths are taken. Returns a warning if they would be on a file system that
  /// ignores case.
  mutating func claim(_ footprint: Footprint, for claimant: Claimant) throws -> Problem? {
    let newFolders = unclaimedFolders(of: footprint)
    for wanted in [footprint] + newFolders.map(Footprint.init(name:)) {
      if let holding = names.holding(in: wanted) { throw Self.clash(of: claimant, with: holding) }
    }

    var passerBy = claimant
    passerBy.role = .folder
    for folder in newFolders { names.add(Footprint(name: folder), for: passerBy) }
    folders.formUnion(newFolders)
    // Other shards replace outputs meanwhile, and a new file may get the identity of an old one.
    names.add(footprint, for: claimant, byIdentity: footprint.isLinked)

    let lowercased = footprint.lowercased
    if let twin = lowercasedOutputs.holding(in: lowercased) {
      return Self.warning(for: claimant, twin: twin.holder)
    }
    lowercasedOutputs.add(lowercased, for: claimant)
    return nil
  }

  private func unclaimedFolders(of footprint: Footprint) -> [String] {
    var found: [String] = []
    for var folder in footprint.folders {
      while !folders.contains(folder), !found.contains(folder) {
        found.append(folder)
        folder = folder.folder
      }
    }
    return found
  }

  // MARK: Messages

  private static func clash(of claimant: Claimant, with holding: Holding) -> Problem {
    let rival = holding.holder
    let path = claimant.path.quoted
    if rival.role == .input {
      return Problem(
        "\(path) would overwrite the input \(rival.path.quoted)", fix: "Write to another path.",
        at: claimant.place)
    }
    let isOtherRow = rival.row != claimant.row
    let isOtherClip = isOtherRow || rival.variant != claimant.variant
    guard let row = rival.row, claimant.row != nil, isOtherClip else {
      let owner = isOtherRow ? rival.row.map { " of row \($0)" } : nil
      return Problem(
        "\(rival.path.quoted)\(owner ?? "") and \(path) would write the same file twice",
        fix: "Give each output its own path.", at: claimant.place)
    }
    let owner = isOtherRow ? "row \(row)" : "another size"
    guard rival.path == claimant.path else {
      return Problem(
        "\(path) and \(rival.path.quoted) of \(owner) would both write "
          + holding.path.fileName.quoted,
        fix: "Give each its own path, with a sign such as - before a frame number.",
        at: claimant.place)
    }
    let placeholder = isOtherRow ? "{{row}}, or a column that differs," : "{{@size}}"
    return Problem(
      "\(path) is also the output of \(owner)", fix: "Put \(placeholder) in the path.",
      at: claimant.place)
  }

  private static func warning(for claimant: Claimant, twin: Claimant) -> Problem {
    Problem(
      "\(claimant.path.quoted) and \(twin.path.quoted) write names that differ only in case",
      fix: "Rename one, since macOS and Windows take them for the same file.", at: claimant.place)
  }
}
