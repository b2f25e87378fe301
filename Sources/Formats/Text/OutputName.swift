import Media
import Support

/// What a value may do to the name of an output.
enum OutputName {
  /// A cell may be part of an output's name. It may not add a folder, climb out of one, or turn a
  /// still into a sequence.
  static func check(_ cell: Setting, turning template: String, into path: String) throws {
    guard !cell.text.trimmed.isEmpty else {
      throw Problem(
        "the cell is empty, and the output's name needs it",
        fix: "Fill it, or name outputs by {{row}}.", at: cell.place)
    }
    if let hidden = cell.text.unicodeScalars.first(where: disguisesName) {
      throw Problem(
        "the invisible \(hidden.codePointText) cannot be part of an output's name",
        fix: "Remove it from the cell, or name outputs by {{row}}.", at: cell.place)
    }
    let breaksName = cell.text.unicodeScalars.contains {
      $0 == "/" || $0.properties.generalCategory == .control
    }
    guard !breaksName, dotFolders(in: path) == dotFolders(in: template),
      isPattern(path) == isPattern(template)
    else {
      throw Problem(
        "\(cell.text.quoted) cannot be part of an output's name",
        fix: "A cell may not add /, .., %d or a line break to a path.", at: cell.place)
    }
  }

  /// Whether the character reorders a name in a listing, or breaks its line.
  private static func disguisesName(_ scalar: Unicode.Scalar) -> Bool {
    let category = scalar.properties.generalCategory
    return scalar.properties.isBidiControl || category == .lineSeparator
      || category == .paragraphSeparator
  }

  private static func dotFolders(in path: String) -> Int {
    let components = path.utf8.split(separator: UInt8(ascii: "/"))
    return components.count { component in component.allSatisfy { $0 == UInt8(ascii: ".") } }
  }

  private static func isPattern(_ path: String) -> Bool {
    path.fileName.contains("%") && (try? Output(path: path))?.isSequence == true
  }
}
