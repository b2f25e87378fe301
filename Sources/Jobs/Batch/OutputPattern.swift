import Assets
import Platform
import Support
import Templates

/// A batch's `-o`, before any row fills it in.
struct OutputPattern {
  /// How many folders deep `{{name|path}}` is followed.
  private static let deepestPath = 8
  private static let unnamed = ["frames/{{row}}", "clips/{{row}}"]

  /// The deepest folder that is the same for all rows.
  private let folder: String
  /// What follows that folder.
  private let rest: Substring

  private init(_ text: String) {
    let fixed = text.firstRange(of: "{{").map { text[..<$0.lowerBound] } ?? text[...]
    let restStart = fixed.lastIndex(of: "/").map(text.index(after:)) ?? text.startIndex
    folder = restStart == text.startIndex ? "." : String(text[..<restStart])
    rest = text[restStart...]
  }

  static func all(in flags: Flags) -> [OutputPattern] {
    let written = flags.all(.run.output).map(\.text)
    return (written.isEmpty ? unnamed : written).map(OutputPattern.init)
  }

  /// Tells a batch from others that write into the same folder: by its table, its scene, and by all
  /// but the cells that goes into its outputs' names. How a path is spelled does not count.
  static func identity(ofBatch flags: Flags, table: String) -> Digest {
    let patterns = all(in: flags)
    func isInNames(_ name: some StringProtocol) -> Bool {
      patterns.contains { $0.rest.contains(name) }
    }
    func spelled(_ path: String) -> String {
      path.isURL ? path : Files.path(to: path, from: patterns[0].folder)
    }
    let scenes = flags.all(.run.scene).map(\.text).map {
      PresetLibrary.isPath($0) ? spelled($0) : $0
    }
    let files = ([table] + flags.all(.run.vars).map(\.text)).map(spelled)
    let values = flags.all(.run.set).map(\.text).filter { isInNames($0.prefix { $0 != "=" }) }
    let named = flags.options.filter { $0 != .run.output && isInNames("{{\($0.name)") }
    let others = (named + [.run.map, .run.worksheet]).flatMap(flags.all).map(\.text)
    let parts = patterns.map { String($0.rest) } + scenes + files + values + others
    return Digest(of: parts.joined(separator: "\n"))
  }

  /// Those that its outputs may lie in.
  var folders: [String] {
    let hasPaths = rest.contains("path") && rest.contains("|")
    let depth = hasPaths ? Self.deepestPath : rest.count { $0 == "/" }
    var level = [folder]
    var all = level
    for _ in 0..<depth {
      level = level.flatMap(Self.visibleFolders(in:))
      all += level
    }
    return all
  }

  private static func visibleFolders(in folder: String) -> [String] {
    let names = Files.names(in: folder).filter { !$0.hasPrefix(".") }
    return names.map(folder.appending(path:)).filter { Files.kind(of: $0) == .folder }
  }
}
