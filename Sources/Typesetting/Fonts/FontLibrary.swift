import Platform
import Support

/// The fonts that a render may use: those in given folders, then the system's. Files are opened once.
package final class FontLibrary: Sendable {
  private struct FileKey: Hashable {
    let path: String
    let index: Int
  }

  private struct FontKey: Hashable {
    let file: FileKey
    let coordinates: [Double]
    let synthesis: Font.Synthesis
  }

  private static let files = Memo<FileKey, FontFile>()
  private static let fonts = Memo<FontKey, Font>()

  package let usesSystemFonts: Bool
  let folderFaces: [FaceRecord]
  private let families = Memo<String, [FaceRecord]>()
  private let rankings = Memo<FallbackRanking, [[FaceRecord]]>()

  package init(folders: [(path: String, place: Place?)] = [], usesSystemFonts: Bool = true) throws {
    self.usesSystemFonts = usesSystemFonts
    folderFaces = try folders.flatMap { folder in
      try locating(at: folder.place) {
        let faces = try Self.fontPaths(in: folder.path, depth: 0).flatMap(Self.faces)
        if !faces.isEmpty { return faces }
        let state = Files.kind(of: folder.path) == .folder ? "holds no font" : "is not a folder"
        throw Problem(
          "\(folder.path.quoted) \(state)", fix: "Name a folder with TTF, OTF, TTC or WOFF2 files.")
      }
    }
  }

  /// Hidden files are passed over: archives from macOS have a `._Font.ttf`, which is no font, beside each font.
  private static func fontPaths(in folder: String, depth: Int) -> [String] {
    Files.names(in: folder).filter { !$0.hasPrefix(".") }.map(folder.appending).flatMap { path in
      if Files.kind(of: path) == .folder {
        return depth < 8 ? fontPaths(in: path, depth: depth + 1) : []
      }
      return FontFile.extensions.contains(path.fileExtension) ? [path] : []
    }
  }

  static func faces(inFile path: String) throws -> [FaceRecord] {
    try (0..<open(path, index: 0).faceCount).map { FaceRecord(try open(path, index: $0)) }
  }

  package static func open(_ path: String, index: Int) throws -> FontFile {
    try files.value(for: FileKey(path: path, index: index)) {
      try FontFile(path: path, index: index)
    }
  }

  /// Equal settings give the same object, so fonts can be compared by identity.
  static func font(_ file: FontFile, axes: [FontTag: Double], synthesis: Font.Synthesis) -> Font {
    let coordinates = file.axes.map { (axes[$0.tag] ?? $0.standard).clamped(to: $0.range) }
    let key = FontKey(
      file: FileKey(path: file.path, index: file.index), coordinates: coordinates,
      synthesis: synthesis)
    return fonts.value(for: key) {
      Font(file: file, coordinates: coordinates, synthesis: synthesis)
    }
  }

  /// The sources in order of preference. Each is a function, so that the system is asked only if need be.
  var sources: [() -> [FaceRecord]] {
    [{ self.folderFaces }] + (usesSystemFonts ? [{ SystemFonts.faces }] : [])
  }

  package var allFaces: [FaceRecord] { sources.flatMap { $0() } }

  /// The faces of a family, from the first source that has it.
  func faces(ofFamily name: String) -> [FaceRecord] {
    let wanted = name.folded
    return families.value(for: wanted) {
      sources.lazy.map { $0().filter { $0.family.folded == wanted } }.first { !$0.isEmpty } ?? []
    }
  }

  /// All families, the best fallback first. Those of the folders come before the system's.
  func families(by ranking: FallbackRanking) -> [[FaceRecord]] {
    rankings.value(for: ranking) { sources.flatMap { ranking.sorted($0()) } }
  }

  /// Inter, or else the first family of the folders, or else the system's sans-serif.
  package var defaultFamily: String? {
    if !faces(ofFamily: "Inter").isEmpty { return "Inter" }
    let own = folderFaces.first { $0.mayCover("a") } ?? folderFaces.first
    return own?.family ?? (usesSystemFonts ? SystemFonts.family(forGeneric: "sans-serif") : nil)
  }
}
