import Support

/// The faces that a name stands for, with the style that the name itself implies.
struct FontFamily {
  var faces: [FaceRecord]
  /// The axis values of a named instance.
  var axes: [FontTag: Double] = [:]
  /// The face that was named by its file or full name.
  var namedFace: FaceRecord?
}

extension FontLibrary {
  /// As they are when folded.
  private static let genericFamilies = ["sansserif", "serif", "monospace"]

  /// Looks up a file, a family or a face's full name, in that order.
  func family(named name: FontRequest.Name) throws -> FontFamily {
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
      face.families.contains { name.hasPrefix($0.folded) }
    }

    let staticFaces = related.filter { !$0.isVariable }
    if let face = staticFaces.first(where: { ($0.family + $0.style).folded == name }) {
      return FontFamily(faces: [face], namedFace: face)
    }

    let variableFaces = related.filter(\.isVariable).sorted { $0.path < $1.path }
    for face in variableFaces {
      let instances = try face.open().namedInstances
      if let instance = instances.first(where: { (face.family + $0.name).folded == name }) {
        return FontFamily(faces: [face], axes: instance.axes, namedFace: face)
      }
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
