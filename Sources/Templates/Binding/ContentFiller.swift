import Document
import Support
import Syntax
import Values

/// Puts a row's words and pictures into the layers of a design.
struct ContentFiller {
  /// That of the row.
  let binder: Binder
  let samples: [String: RowValue]
  /// Whether `{{` means nothing, but in the text of a layer that counts.
  let isLiteral: Bool

  func filled(_ layers: [WrittenLayer]) throws -> [WrittenLayer] {
    try layers.mapGatheringErrors { designed in
      var layer = designed
      layer.children = try designed.children.map(filled)
      guard !layer.isGroup else { return layer }
      let binder = binder.within(layer.scope?.withValues(of: binder.scope))
      layer.keys = try layer.keys.changed {
        $0.isConstant || $0.option.holdsText ? $0 : try binder.bind($0)
      }
      if layer.isText {
        layer.keys = try TextFiller(layer.keys, binder: binder, isLiteral: isLiteral).filled()
      }
      ValueChecks(samples: samples).problems(inKeys: layer.keys).forEach(binder.findings.add)
      return layer
    }
  }
}

/// Fills a layer's text and its shorter ones, once its other keys are bound.
private struct TextFiller {
  private var keys: Declarations
  private let binder: Binder
  private let isLiteral: Bool
  private var filler: PlaceholderFiller

  /// With `isLiteral`, `{{` means nothing unless the layer counts.
  init(_ keys: Declarations, binder: Binder, isLiteral: Bool) throws {
    self.keys = keys
    self.binder = binder
    self.isLiteral = isLiteral
    filler = PlaceholderFiller(scope: binder.scope)
    // A wrong count is reported where its key is read.
    let fallback = keys.has(.layer.count) ? try Grammar.countRange.read("0..0") : nil
    let range = (try? keys.value(of: Option.layer.count)) ?? fallback
    let format = fallback == nil ? nil : try? keys.value(of: Option.layer.countFormat)
    filler.counting = range.map { .init(range: $0, format: format ?? .number) }
    if keys[.layer.text]?.names.contains(where: { $0.builtIn == .speaker }) == true {
      filler.scope = filler.scope.changed { $0.speaker = "" }
    }
    guard range != nil || binder.scope.reader.language != nil else { return }
    filler.scope = filler.scope.changed { contents in
      contents.count = range?.to
      contents.cellLanguage = contents.reader.language
    }
  }

  consuming func filled() throws -> Declarations {
    var texts = keys.terms(.layer.text).suffix(1)
    if let file = keys.term(.layer.textFile) { texts = [try contents(of: file)] }
    if texts.isEmpty, filler.counting != nil { texts = [Term("{{count}}", at: nil)] }
    keys = keys.without(.layer.textFile)
    for (option, terms) in [
      (Option.layer.text as Option, Array(texts)), (.layer.shorter, keys.terms(.layer.shorter)),
    ] where !terms.isEmpty {
      keys.set(Declaration(option, try terms.map(fill)))
    }
    return keys
  }

  private func fill(_ term: Term) throws -> Term {
    guard term.text.utf8.count <= Limits.textBytes else {
      throw Limits.exceeded(
        "the text has \(term.text.unicodeScalars.count.grouped) characters",
        limit: Limits.characters.grouped, at: term.place)
    }
    let phrase =
      if case .phrase(let known) = term.form, !isLiteral {
        known
      } else {
        Phrase(term.setting, isLiteral: isLiteral && filler.counting == nil)
      }
    binder.noteUse(of: phrase.names)
    return try Filling(phrase, of: term, by: filler).term
  }

  /// Blank space at the end of a line or of the file cannot be seen in an editor, so it is not part
  /// of the text.
  private func contents(of file: Term) throws -> Term {
    guard !keys.has(.layer.text) else {
      throw Problem("the text is given twice", fix: "Give either text or a file.", at: file.place)
    }
    let contents = try locating(at: file.place) {
      try binder.downloads.reading(file.text) {
        try TextFile.read($0, limit: Limits.textBytes, encoding: binder.presets.encoding)
      }
    }
    let lines = contents.split(separator: "\n", omittingEmptySubsequences: false)
    return Term(
      lines.map(\.trimmedAtEnd).joined(separator: "\n").trimmedAtEnd, at: .named(file.text))
  }
}

extension Limits {
  /// Room for markup round every character of the longest text.
  static let textBytes = 40 * characters
}
