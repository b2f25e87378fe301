extension String {
  private var withoutTrailingSlashes: Substring {
    var rest = self[...]
    while rest.utf8.count > 1, rest.utf8.last == UInt8(ascii: "/") {
      rest = Substring(rest.utf8.dropLast())
    }
    return rest
  }

  /// The folder that holds this path.
  package var folder: String {
    let path = withoutTrailingSlashes.utf8
    guard let slash = path.lastIndex(of: UInt8(ascii: "/")) else { return "." }
    return slash == path.startIndex ? "/" : String(decoding: path[..<slash], as: UTF8.self)
  }

  package var fileName: String {
    String(decoding: utf8.split(separator: UInt8(ascii: "/")).last ?? ""[...].utf8, as: UTF8.self)
  }

  /// What follows the file name's last dot, in lower case.
  package var fileExtension: String {
    let name = fileName
    return name.lastIndex(of: ".").map { name[$0...].dropFirst().lowercased() } ?? ""
  }

  /// `path` taken from this folder, unless it is absolute.
  package func appending(path: String) -> String {
    if path.utf8.first == UInt8(ascii: "/") || self == "." { return path }
    return hasSuffix("/") ? self + path : "\(self)/\(path)"
  }
}
