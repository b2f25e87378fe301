import Platform
import Support

/// Finds the hyphenation dictionary of a language. Each is kept for as long as the library is.
package final class HyphenationLibrary: Sendable {
  /// A language's usual script and region, or its own, as the parts of a file's name.
  private struct Tag {
    let language: String
    let script: String
    let region: String

    init(_ language: Language) {
      let subtags = language.subtags.map(String.init) + ["", "", ""]
      // Norwegian has its dictionaries under the names of its two written forms.
      self.language = subtags[0] == "no" ? "nb" : subtags[0]
      script = subtags[1]
      region = subtags[2]
    }

    /// For a language whose countries divide words differently, the one whose rules hold.
    var standard: String? {
      switch language {
      case "en": ["US", "CA", "PH", "PR"].contains(region) ? "US" : "GB"
      case "pt": region == "BR" ? "BR" : "PT"
      default: nil
      }
    }

    var isHyphenated: Bool { language != "vi" && !unhyphenatedScripts.contains(script) }

    /// Debian's name. Nil if it has none.
    var package: String? {
      if let standard { return "hyphen-\(language)-\(standard.lowercased())" }
      if language == "nb" || language == "nn" { return "hyphen-no" }
      if language == "et" { return "myspell-et" }
      return packagedLanguages.contains(language) ? "hyphen-\(language)" : nil
    }
  }

  private static let unhyphenatedScripts: Set<String> = [
    "Arab", "Aran", "Hebr", "Syrc", "Thaa", "Nkoo", "Ethi", "Hani", "Hans", "Hant", "Jpan", "Kore",
    "Hira", "Kana", "Hang", "Bopo", "Yiii", "Thai", "Laoo", "Khmr", "Mymr", "Tibt",
  ]
  private static let packagedLanguages: Set<String> = [
    "af", "as", "be", "bg", "bn", "ca", "cs", "da", "de", "el", "es", "fr", "gl", "gu", "hi", "hr",
    "hu", "id", "is", "it", "kn", "lt", "lv", "ml", "mn", "mr", "nl", "or", "pa", "pl", "ro", "ru",
    "sk", "sl", "sr", "sv", "ta", "te", "uk", "zu",
  ]

  private let folder: String
  /// By the language's locale.
  private let paths = Memo<String, String?>(capacity: 4096)
  private let dictionaries = Memo<String, HyphenationDictionary>()

  package init(folder: String = "/usr/share/hyphen") { self.folder = folder }

  /// Nil for a language that is not hyphenated. Also, with a warning, for one that has no
  /// dictionary to install.
  package func dictionary(
    for language: Language, at place: Place? = nil, findings: Findings
  ) throws -> HyphenationDictionary? {
    let tag = Tag(language)
    guard tag.isHyphenated else { return nil }
    if let path = paths.value(for: language.locale, make: { path(for: tag) }) {
      return try locating(at: place) {
        try dictionaries.value(for: path) {
          try HyphenationDictionary(path: path, isGerman: tag.language == "de")
        }
      }
    }

    let cause = "there is no hyphenation dictionary for \(language.tag.quoted)"
    if let package = tag.package {
      throw Problem(cause, fix: "Install it (apt install \(package)).", at: place)
    }
    findings.warn(
      "\(cause), so its words stay whole",
      fix: "Put one at \(folder)/hyph_\(tag.language).dic, or type soft hyphens.", at: place)
    return nil
  }

  /// Without links, since many regions share one file.
  private func path(for tag: Tag) -> String? {
    let stem = "hyph_\(tag.language)"
    var names = ["\(stem)_\(tag.script)_\(tag.region).dic", "\(stem)_\(tag.region).dic"]
    if let standard = tag.standard {
      names.append("\(stem)_\(standard).dic")
    } else {
      names.append("\(stem).dic")
      names += Files.names(in: folder).filter { $0.hasPrefix("\(stem)_") && $0.hasSuffix(".dic") }
    }
    let paths = names.map { folder.appending(path: $0) }
    return paths.first { Files.kind(of: $0) == .file }.map(Files.resolved)
  }
}
