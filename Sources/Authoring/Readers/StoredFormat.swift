import Support

extension JSON {
  /// Reads a stored format. The version is checked first, since a newer file may have keys that are unknown here.
  init(parsing source: SourceText, as what: String, version current: Int) throws {
    try self.init(parsing: source)
    guard let version = try members().first(where: { $0.key == "version" })?.value else {
      throw Problem("the \(what) has no version", fix: #"Add "version": \#(current)."#, at: place)
    }
    guard try version.setting().text == "\(current)" else {
      throw Problem(
        "this textfx reads \(what)s of version \(current), not \(try version.setting().text.quoted)",
        fix: "Upgrade textfx, or correct the version.", at: version.place)
    }
  }
}
