import Support

/// Turns a name and a style into a font. Whatever differs from the request is an error or a warning.
struct FontMatcher {
  /// A font with what is to be said if it comes to be used.
  struct Match {
    let font: Font
    var caveats: [Problem] = []
  }

  /// The faces that a name stands for, with the style that the name itself implies.
  struct Family {
    var faces: [FaceRecord]
    var axes: [FontTag: Double] = [:]
    /// The face that was named by its file or full name.
    var named: FaceRecord?
  }

  let library: FontLibrary
  let request: FontRequest

  func family(named name: FontRequest.Name) throws -> Family {
    if name.isPath {
      let faces = try FontLibrary.faces(inFile: name.text)
      return Family(faces: faces.filter { $0.family == faces[0].family }, named: faces[0])
    }
    let isGeneric =
      library.usesSystemFonts && ["sansserif", "serif", "monospace"].contains(name.text.folded)
    let faces = library.faces(
      ofFamily: isGeneric ? SystemFonts.family(forGeneric: name.text) ?? "" : name.text)
    if !faces.isEmpty { return Family(faces: faces) }
    if let family = try face(withFullName: name.text.folded) { return family }
    let families = library.allFaces.map(\.family).uniqued()
    let advice = "Install it, give its file's path, or choose one from 'textfx fonts'."
    throw Problem(
      "the font \(name.text.quoted) is not \(library.usesSystemFonts ? "installed" : "in any font folder")",
      fix: name.text.nearest(among: families).map { "Did you mean \($0.quoted)?" } ?? advice)
  }

  /// Finds "Inter Semi Bold" or "Inter-BoldItalic" among static faces, named instances and other family names.
  private func face(withFullName name: String) throws -> Family? {
    for source in library.sources {
      let related = source().filter { $0.families.contains { name.hasPrefix($0.folded) } }
      if let face = related.first(where: { !$0.isVariable && ($0.family + $0.style).folded == name }
      ) {
        return Family(faces: [face], named: face)
      }
      for face in related.filter(\.isVariable).sorted(by: { $0.path < $1.path }) {
        let instances = try FontLibrary.open(face.path, index: face.index).namedInstances
        if let instance = instances.first(where: { (face.family + $0.name).folded == name }) {
          return Family(faces: [face], axes: instance.axes, named: face)
        }
      }
      let aliased = related.filter { $0.families.contains { $0.folded == name } }
      if let face = aliased.first(where: { !$0.isItalic }) ?? aliased.first {
        return Family(faces: aliased, named: face)
      }
    }
    return nil
  }

  /// The family's best font. Only the `primary` one must have the axes asked for; fallbacks follow as they can.
  func match(_ family: Family, like primary: Font? = nil) throws -> Match {
    let own = try family.named.map {
      FontLibrary.font(
        try FontLibrary.open($0.path, index: $0.index), axes: family.axes, synthesis: .init())
    }
    let model = own ?? primary
    let weight = request.axes["wght"] ?? request.weight ?? model?.value(of: "wght") ?? 400
    let width = request.axes["wdth"] ?? request.width ?? own?.value(of: "wdth") ?? 100
    let isItalic =
      request.isItalic ?? model.map { $0.value(of: "ital") >= 0.5 || $0.value(of: "slnt") != 0 }
      ?? false

    var faces = family.faces
    // A named face stands alone until another style is asked of it.
    if let named = family.named,
      named.distance(weight: weight, width: width, isItalic: isItalic) > 1, !named.isVariable
    {
      faces += library.faces(ofFamily: named.family)
    }
    let variable = try faces.filter { face in
      guard face.isVariable, !request.neededAxes.isEmpty else { return false }
      let file = try FontLibrary.open(face.path, index: face.index)
      return request.neededAxes.allSatisfy { file.axis($0) != nil }
    }
    let ranked = (variable.isEmpty ? faces : variable).map { face in
      (
        face: face,
        key: (
          face.distance(weight: weight, width: width, isItalic: isItalic),
          face.path == family.named?.path ? "" : face.path
        )
      )
    }
    let face = ranked.min { $0.key < $1.key }?.face ?? faces[0]
    let file = try FontLibrary.open(face.path, index: face.index)
    if primary == nil { try checkAxes(of: file, among: faces) }

    var axes = family.axes.merging(["wght": weight, "wdth": width]) { _, asked in asked }
    if isItalic, !face.isItalic, own == nil || request.isItalic != nil {
      axes["ital"] = 1
      axes["slnt"] = file.axis("slnt")?.range.lowerBound
    }
    let found = weight.clamped(to: face.weights)
    let synthesis = Font.Synthesis(
      isBold: !file.hasColor && weight >= 600 && found <= 500,
      isSlanted: !file.hasColor && isItalic && !face.isItalic && file.axis("ital") == nil
        && file.axis("slnt") == nil)
    var match = Match(
      font: FontLibrary.font(
        file, axes: axes.merging(request.axes) { _, asked in asked }, synthesis: synthesis))
    func caveat(_ text: String) {
      match.caveats.append(
        Problem(
          "\(face.family) has no \(text)", fix: "'textfx fonts' lists the styles of each family."))
    }
    if synthesis.isBold { caveat("bold, so its letters are thickened artificially") }
    if synthesis.isSlanted { caveat("italic, so its letters are slanted artificially") }
    guard primary == nil, !file.hasColor else { return match }
    if !synthesis.isBold, request.weight != nil, abs(found - weight) >= 50 {
      caveat("weight \(weight.text()), so \(found.text()) is used")
    }
    if request.width != nil, abs(width.clamped(to: face.widths) - width) > 1 {
      caveat("width \(width.text())%, so \(width.clamped(to: face.widths).text())% is used")
    }
    return match
  }

  private func checkAxes(of file: FontFile, among faces: [FaceRecord]) throws {
    for tag in request.neededAxes {
      guard let axis = file.axis(tag) else {
        let known = try faces.filter(\.isVariable).flatMap {
          try FontLibrary.open($0.path, index: $0.index).axes
        }
        let names = known.map(\.tag.description).uniqued()
        throw Problem(
          "\(file.family) has no variable axis \(tag.description.quoted)",
          fix: names.isEmpty
            ? "Use a variable font; 'textfx fonts' lists their axes."
            : "It has \(names.listed(with: "and")).")
      }
      if let value = request.axes[tag], !axis.range.contains(value) {
        throw Problem(
          "\(file.family) cannot be set to \(tag)=\(value.text())",
          fix:
            "Use a value from \(axis.range.lowerBound.text()) to \(axis.range.upperBound.text()).")
      }
    }
  }
}
