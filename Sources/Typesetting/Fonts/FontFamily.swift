import Support

/// The faces that a name stands for, with the style that the name itself implies.
struct FontFamily {
  var faces: [FaceRecord]
  /// The axis values of a named instance.
  var axes: [FontTag: Double] = [:]
  /// The face that was named by its file or full name.
  var namedFace: FaceRecord?
  /// The faces of the family in other files that were named beside it.
  var relatives: [FaceRecord] = []
}

extension FontLibrary {
  /// As they are when folded.
  private static let genericFamilies = ["sansserif", "serif", "monospace"]

  /// One for each name. Files of one family know of each other.
  func families(named names: [FontRequest.Name]) throws -> [FontFamily] {
    var families = try names.map { name in
      try locating(at: name.place) { try family(named: name) }
    }
    let files = names.indices.filter { names[$0].isPath }
    let byFamily = Dictionary(grouping: files.flatMap { families[$0].faces }, by: \.family)
    for index in files {
      families[index].relatives = byFamily[families[index].faces[0].family] ?? []
    }
    return families
  }

  /// Looks up a file, a family or a face's full name, in that order.
  private func family(named name: FontRequest.Name) throws -> FontFamily {
    if name.isPath {
      let faces = try Self.faces(inFile: name.text)
      let first = faces[0]
      return FontFamily(faces: faces.filter { $0.family == first.family }, namedFace: first)
    }
    let faces = faces(ofFamily: resolvingGeneric(name.text))
    if !faces.isEmpty { return FontFamily(faces: faces) }
    for source in sources {
      let found = try Self.family(withFullName: name.text.folded, among: self.faces(in: source))
      if let found { return found }
    }
    throw unknownFont(name.text)
  }

  private func resolvingGeneric(_ name: String) -> String {
    guard usesSystemFonts, Self.genericFamilies.contains(name.folded) else { return name }
    return SystemFonts.family(forGeneric: name) ?? ""
  }

  /// Finds "Inter Semi Bold" or "Inter-BoldItalic" among static faces, named instances and other
  /// family names. `name` is folded.
  private static func family(
    withFullName name: String, among faces: [FaceRecord]
  ) throws -> FontFamily? {
    let related = faces.filter { face in
      ([face.family] + face.families).contains { name.hasPrefix($0.folded) }
    }

    let staticFaces = related.filter { !$0.isVariable }
    if let face = staticFaces.first(where: { ($0.statedFamily + $0.style).folded == name }) {
      return FontFamily(faces: related.filter(face.isSameFace), namedFace: face)
    }

    let variableFaces = related.filter(\.isVariable).sorted { $0.path < $1.path }
    for face in variableFaces {
      let instances = try face.open().namedInstances
      let instance = instances.first { instance in
        [face.family, face.statedFamily].contains { ($0 + instance.name).folded == name }
      }
      guard let instance else { continue }
      let files = related.filter(face.isSameFace)
      return FontFamily(faces: files, axes: instance.axes, namedFace: face)
    }

    let aliased = related.filter { face in
      face.families.contains { $0.folded == name }
    }
    let upright = aliased.first { !$0.isItalic }
    guard let face = upright ?? aliased.first else { return nil }
    return FontFamily(faces: aliased, namedFace: face)
  }

  private func unknownFont(_ name: String) -> Problem {
    let whereabouts = usesSystemFonts ? "installed" : "in any font folder"
    let cause = "the font \(name.quoted) is not \(whereabouts)"
    if let nearest = name.nearest(among: allFaces.map(\.family).uniqued()) {
      return Problem(cause, fix: "Did you mean \(nearest.quoted)?")
    }
    return Problem(
      cause, fix: "Install it, give its file's path, or choose one from 'textfx fonts'.")
  }
}
