import Assets
import Document
import Support
import Syntax
import Tables
import Values

/// Makes constants of the declarations that read variables.
struct Binder: Sendable {
  /// What these keys of an object take is never read as an expression.
  private static let wordKeys: Set = [
    "kind", "description", "help", "trigger", "by", "anchor", "order", "easing", "clip", "shape",
    "characters",
  ]

  var scope: Scope
  let presets: PresetStore
  let downloads: Downloads
  let findings: Findings
  /// Nil if no flag gives a value that something must use.
  var usage: Usage?

  func within(_ scope: Scope?) -> Binder {
    var inner = self
    inner.scope = scope ?? self.scope
    return inner
  }

  /// The binder that reads numbers in the language of these keys. A wrong one is reported later.
  func inLanguage(of keys: Declarations) throws -> Binder {
    let given = try? keys[.layer.lang].map { $0.isConstant ? $0 : try bind($0) }
    let language = try? given?.values?.get().values(of: Option.layer.lang).last?.value
    guard language != scope.reader.language else { return self }
    return within(scope.changed { $0.reader.language = language })
  }

  func noteUse(of names: [Name]) {
    guard let usage else { return }
    for name in names.flatMap(\.withHeads) { usage.noteUse(of: name) }
  }

  func holds(_ term: Term?) throws -> Bool {
    guard let term, case .rule(let rule) = term.form else { return true }
    let scope = scope.seen(by: term)
    refuseFormulaErrors(in: rule.uses.compactMap { $0.name.isReserved ? nil : try? scope[$0.name] })
    return try locating(at: term.place) { try scope.holds(rule.root) }
  }

  /// All but the content.
  func bind(_ keys: Declarations) throws -> Declarations {
    try keys.changed { $0.isConstant || $0.option.isContent ? $0 : try bind($0) }
  }

  func bind(_ declaration: Declaration) throws -> Declaration {
    let option = declaration.option
    let written =
      option == .layer.points ? try declaration.terms.flatMap(numbers) : declaration.terms
    let terms = try written.compactMap { term in
      // Without its picture, a layer is left out rather than taken for text.
      let isFile = [.layer.image, .layer.video, .layer.qr, .layer.captions].contains(option)
      return try bind(term, for: option) ?? (isFile ? Term("", at: term.place) : nil)
    }
    return Declaration(option, terms, presets: presets)
  }

  /// A lone variable stands for all the numbers of its list.
  private func numbers(in term: Term) throws -> [Term] {
    guard case .phrase(let phrase) = term.form, let name = phrase.loneVariable,
      let whole = try scope.seen(by: term)[name]
    else { return [term] }
    noteUse(of: [name])
    return try ItemList.elements(of: whole, named: name.text).map { element in
      let value = whole.part(element)
      return Term(try scope.reader.requiredNumber(in: value).plainText, at: value.place)
    }
  }

  /// Nil if all that is left is a default of "" or an item's empty key, which unsets the option.
  func bind(_ term: Term, for option: Option) throws -> Term? {
    if case .object(let json, let phrases) = term.form { return try bind(json, phrases, of: term) }
    guard case .phrase(let phrase) = term.form else { return term }
    noteUse(of: phrase.names)
    let filling = try Filling(
      phrase, of: term, by: PlaceholderFiller(scope: scope, notation: option.notation))
    let filled = filling.term
    if !option.holdsText { refuseFormulaErrors(in: filling.sources) }
    if option == .run.output { try OutputName.check(filling) }
    if !option.holdsText { try checkFiles(in: filled, as: option, from: filling) }
    guard filling.text.isEmpty else { return filled }
    let empty = try phrase.names.filter { try filling.scope[$0]?.isBlank == true }
    return empty.allSatisfy(filling.scope.isOptional) ? nil : filled
  }

  /// For cells that steer a clip. Those that are drawn get a closer look.
  private func refuseFormulaErrors(in values: [RowValue]) {
    for value in values where value.isCell && value.structure == nil {
      if let error = CellDebris.formulaError(in: value.text, at: value.place) {
        findings.add(error)
      }
    }
  }

  // MARK: Files

  /// Checks the value if it may be a path, and each shader's file that it names.
  func checkFiles(in term: Term, as option: Option, from filling: Filling) throws {
    if filling.sources.contains(where: \.isRequested) {
      return try checkRequested(term, as: option, from: filling)
    }
    let shaderPaths = term.shaderPaths(for: option)
    for path in shaderPaths {
      var named = term
      named.datum = .text(String(path))
      try checkFile(named, as: .layer.shader, from: filling)
    }
    if option.readsFile, shaderPaths.isEmpty || option.notation == .path {
      try checkFile(term, as: option, from: filling)
    }
  }

  /// A request may give a paint without a shader, and with a signature a picture's URL.
  private func checkRequested(_ term: Term, as option: Option, from filling: Filling) throws {
    let shaders = ShaderSyntax.all(in: term.text).map(\.name)
    let ownShaders = ShaderSyntax.all(in: filling.written.text).map(\.name)
    let addsShader = !shaders.allSatisfy(ownShaders.contains)
    guard addsShader || (option.readsFile && !term.text.isEmpty) else { return }
    let takesPaint = option.takesPaintOrPicture
    if !addsShader, takesPaint, (try? Grammar.paint.read(term.text)) != nil { return }
    let takesPicture = takesPaint || option == .layer.image
    guard takesPicture, term.text.isURL, !addsShader else {
      throw Problem(
        "a request cannot name a file, a font or a preset, and it would set \(option.name.quoted)",
        fix: takesPicture ? "Give a picture by its URL." : "Leave that to the scene.",
        at: filling.written.place)
    }
    guard !filling.sourceKinds.contains(.request) else {
      throw Problem(
        "a picture by URL needs a signature",
        fix: "Start the server with a key, and sign the address.")
    }
    try downloads.fetch(fromCell: term.text, mostBytes: Limits.requestedPictureBytes)
  }

  /// Refuses a file or a URL that a cell or a web page may not name. Whoever wrote the phrase may have named a
  /// folder for it.
  private func checkFile(_ term: Term, as option: Option, from filling: Filling) throws {
    let written = filling.written
    guard !term.text.isEmpty else { return }
    if filling.sourceKinds.contains(.trial) {
      try Self.refuseFile(term.text, triedAs: option, at: written.place)
    }
    guard filling.sourceKinds.contains(.table) else { return }
    if term.text.isURL, let mostBytes = option.mostDownloadBytes {
      return try term.setting.use { try downloads.fetch(fromCell: $0, mostBytes: mostBytes) }
    }
    var trusted = written.folders + (scope.sceneFolder.map { [$0] } ?? [])
    let opening = filling.text == term.text ? written.text.prefix { $0 != "{" } : ""
    if let slash = opening.lastIndex(of: "/") {
      trusted += written.folders.map { $0.appending(path: String(opening[...slash])) }
    }
    try scope.row.table?.fence.check(
      term.findingFile(for: option).text, written: term.setting, trusting: trusted)
  }

  private static func refuseFile(_ text: String, triedAs option: Option, at place: Place?) throws {
    let isName = !PresetLibrary.isPath(text) && !Option.fileEndings.contains(text.fileExtension)
    let takesNames = option.presetKind != nil || option == .layer.font
    let takesPaint = option.takesPaintOrPicture
    if (takesNames && isName) || (takesPaint && (try? Grammar.paint.read(text)) != nil) { return }
    let wanted = takesPaint ? "a paint" : "a name"
    throw Problem(
      "a value that is only tried cannot name a file, and \(text.quoted) is given as \(option.name)",
      fix: takesNames || takesPaint
        ? "Use \(wanted), or give the file with --set." : "Give it with --set.", at: place)
  }

  // MARK: Objects

  /// Each string is filled by itself, so that no value can add a key. What an optional variable
  /// leaves empty is left out.
  private func bind(_ object: JSON, _ phrases: [[UInt8]: Phrase], of term: Term) throws -> Term {
    let filled =
      try object.changingLeaves { leaf, key in
        guard let text = leaf.text, let phrase = phrases[Array(text.utf8)] else { return leaf }
        var written = Term(text, at: leaf.place)
        written.form = .phrase(phrase)
        written.owner = term.owner
        let isWord = key.map(Self.wordKeys.contains) ?? false
        // A cell's number is read as it is for any other key that takes one.
        guard let bound = try bind(written, for: isWord ? .layer.text : .layer.rotation) else {
          return nil
        }
        if !isWord {
          for insertion in bound.filling?.insertions ?? [] {
            try Self.requirePlain(insertion, at: leaf.place)
          }
        }
        return JSON(value: .string(bound.text), place: bound.place)
      } ?? object
    var bound = term
    bound.form = .object(filled, phrases: [:])
    bound.datum = .text(filled.written(.oneLine))
    return bound
  }

  /// A value may stand in an expression, and must not become part of its syntax.
  private static func requirePlain(_ insertion: Filling.Insertion, at place: Place?) throws {
    let text = insertion.text
    let number = text.hasSuffix("deg") ? String(text.dropLast(3)) : text
    guard Dimension(number) == nil, !["true", "false"].contains(text),
      (try? Grammar.signedTime.read(text)) == nil, (try? Grammar.paint.read(text)) == nil
    else { return }
    throw Problem(
      "\(text.quoted) is not a number, a length, a time or a colour",
      fix: "Give the variable one value, and keep expressions in the scene.",
      at: Place(blaming: insertion.sources) ?? place)
  }
}

extension Limits {
  fileprivate static let requestedPictureBytes = 20_000_000
}
