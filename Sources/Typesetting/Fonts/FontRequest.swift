import Support

/// The font that a style asks for.
package struct FontRequest: Hashable, Sendable {
  /// A family, a face's full name, or a file.
  package struct Name: Hashable, Sendable {
    package let text: String
    package let place: Place?
    /// It is the font of the text around a span that names its own, so no fallback by choice.
    var isInherited = false

    package init(_ text: String, at place: Place? = nil) {
      self.text = text
      self.place = place
    }

    package var isPath: Bool {
      text.contains("/") || FontFile.extensions.contains(text.fileExtension)
    }
  }

  /// In order of preference. Empty for the default font.
  package var names: [Name] = []
  /// From 1 to 1000. Nil for the weight of the named face, or else regular.
  package var weight: Double?
  /// As a percentage of the normal width.
  package var width: Double?
  package var isItalic: Bool?
  package var axes: [FontTag: Double] = [:]
  /// Axes that an effect will move, so a variable face is needed although no value is fixed.
  package var animatedAxes: Set<FontTag> = []
  package var language: Language?

  package init() {}

  /// Puts a span's own fonts before those that it inherits.
  package mutating func prefer(_ own: [Name]) {
    guard !own.isEmpty else { return }
    for index in names.indices { names[index].isInherited = true }
    names.insert(contentsOf: own, at: 0)
  }

  /// The axes that the chosen face must have.
  var neededAxes: [FontTag] { animatedAxes.union(axes.keys).sorted() }
}
