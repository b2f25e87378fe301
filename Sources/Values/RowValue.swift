import Support
import Syntax

/// What a variable holds, whether it comes from a cell, a flag, a file of variables or a scene.
package struct RowValue: Sendable {
  /// What its source knows besides the text.
  package enum Content: Sendable {
    /// What it is depends on what it is used for: `007` is both a number and a text.
    case typed
    case number(WrittenNumber)
    case date(WrittenDate)
    /// A list or an object.
    case structure(JSON)
  }

  /// What it shows. Empty for a list or an object.
  package var formatted: FormattedText
  package var content: Content
  package var source: ValueSource
  package var place: Place?
  /// Where a workbook's cell leads.
  package var link: String?

  package init(
    _ text: String, _ content: Content = .typed, from source: ValueSource, at place: Place? = nil
  ) {
    formatted = FormattedText(text)
    self.content = content
    self.source = source
    self.place = place
  }

  /// A number stays as it was typed, so that 19.90 keeps its zero, and null is empty.
  package init(_ json: JSON, from source: ValueSource, at place: Place?) {
    self.init(json.text ?? json.asTyped ?? "", from: source, at: place)
    if json.isContainer { content = .structure(json) }
    if case .number = json.value, let number = WrittenNumber(stored: text) {
      content = .number(number)
    }
  }

  package init(_ number: WrittenNumber, from source: ValueSource = .program) {
    self.init(number.plainText, .number(number), from: source)
  }

  /// As a command line would give it.
  package var text: String { structure?.written(.oneLine) ?? formatted.string }
  package var isBlank: Bool { structure == nil && formatted.string.isBlank }
  package var isCell: Bool { source.kind == .table }
  package var isTried: Bool { source.kind == .trial || isRequested }
  package var isRequested: Bool { source.kind == .request || source.kind == .signedRequest }

  /// Stands for the value and its source, for as long as that lives. Nil if its text does not say
  /// all.
  package var digest: Digest? {
    guard structure == nil, link == nil, formatted.runs.isEmpty, !source.formatsNumbers else {
      return nil
    }
    var digest = Digest(of: formatted.string)
    digest.add(Int(bitPattern: ObjectIdentifier(source)))
    if case .number(let number) = content { digest.add(number.value) }
    if case .source(_, let offset) = place { digest.add(offset) }
    return digest
  }

  /// A workbook's price with the decimals that its cell shows, as its CSV file would have it.
  package var shownAmount: WrittenNumber? {
    guard source.formatsNumbers, case .number(let stored) = content, stored.currencySign != nil
    else { return nil }
    func digits(of text: String) -> [UInt8] {
      text.utf8.filter((UInt8(ascii: "0")...UInt8(ascii: "9")).contains)
    }
    let roundings = (0...6).lazy.compactMap { WrittenNumber.rounding(stored.value, to: $0) }
    var shown = roundings.first { digits(of: $0.plainText) == digits(of: formatted.string) }
    shown?.currencySign = stored.currencySign
    return shown
  }

  package var structure: JSON? {
    if case .structure(let json) = content { json } else { nil }
  }
}

/// Where values come from, which says how they write numbers and how far they are trusted.
package final class ValueSource: Sendable {
  /// Who has written them.
  package enum Kind: Sendable {
    /// Its numbers are plain in any locale.
    case scene
    /// The number of a counter, which changes with time.
    case counter
    /// A flag, or a file that one names.
    case user
    /// Not trusted to say where outputs go, or to name just any file.
    case table
    /// A check or a web page, which may name no file at all.
    case trial
    /// A server's client, who may name no font or preset either.
    case request
    /// The same with a signature, which lets it name a picture's URL.
    case signedRequest
  }

  package static let program = ValueSource(.scene)
  package static let counter = ValueSource(.counter)
  package static let flags = ValueSource(.user)
  package static let trial = ValueSource(.trial)
  package static let request = ValueSource(.request)
  package static let signedRequest = ValueSource(.signedRequest)

  package let kind: Kind
  /// Where a relative path is looked for. The first folder that has the file is taken.
  package let folders: [String]
  /// Semicolons part the cells, as they do where the comma is the decimal mark.
  let isAmongSemicolons: Bool
  /// A workbook shows a number as its author has chosen.
  package let formatsNumbers: Bool
  /// The decimal mark that a column's cells agree on. It is looked for only when it is wanted.
  let decimalMark: @Sendable () -> DecimalMark?

  package init(
    _ kind: Kind, folders: [String] = ["."], isAmongSemicolons: Bool = false,
    formatsNumbers: Bool = false, decimalMark: @escaping @Sendable () -> DecimalMark? = { nil }
  ) {
    self.kind = kind
    self.folders = folders
    self.isAmongSemicolons = isAmongSemicolons
    self.formatsNumbers = formatsNumbers
    self.decimalMark = decimalMark
  }
}
