import Document
import Support
import Typesetting
import Values

/// Reads the values of placeholders as numbers and dates, each as its source writes them.
struct CellNumbers {
  /// What stands in help for the values that are one number, with or without a unit.
  private static let numericPlaceholders: Set = ["N", "TIME", "LENGTH", "DEGREES", "RATE", "BYTES"]
  /// A language is slow to look up.
  private static let languages = Memo<String, Language?>(capacity: 256)

  /// What `number-locale` says.
  let locale: Language?
  /// The language that the numbers are shown in.
  let language: Language?
  /// A percent sign will follow the number, so a workbook's 15% is 15, and not the 0.15 it stores.
  var showsPercent = false
  /// All rows have this locale, so the cells of a column should agree with it.
  var isLocaleOfTable = false

  /// Nil for a wrong tag, which is reported where its key is read.
  static func language(_ tag: Setting) -> Language? {
    languages.value(for: tag.text) { try? tag.read(.language) }
  }

  /// Nil if the value is no number. It throws if there is no telling which number it is.
  func number(in value: Setting) throws -> WrittenNumber? {
    let percentage = showsPercent ? value.cell?.storedPercentage : nil
    if let stored = percentage ?? value.cell?.storedNumber {
      return try NumberReader.plain.number(in: stored)
    }
    return try value.located.use(reader(for: value).number)
  }

  /// Nil if the value is no date. It throws if there is no telling which date it is.
  func date(in value: Setting) throws -> WrittenDate? {
    let text = value.cell?.storedDate ?? value.text
    return try Located(text, at: value.place).use(DateReader(writtenIn: locale).date)
  }

  func requiredNumber(in value: Setting) throws -> WrittenNumber {
    if let number = try number(in: value) { return number }
    try Self.refuseFormulaError(in: value)
    let fix =
      value.isCell
      ? "Write it without words or units, or leave the cell empty."
      : "Write it like 1299.50, with a decimal point and no grouping."
    throw Problem("\(value.text.quoted) is not a number", fix: fix, at: value.place)
  }

  func requiredDate(in value: Setting) throws -> WrittenDate {
    if let date = try date(in: value) { return date }
    try Self.refuseFormulaError(in: value)
    let other = locale.map { "or as \($0.tag.quoted) does" } ?? "or add --number-locale"
    throw Problem(
      "\(value.text.quoted) is not a date", fix: "Write it like 2026-12-24, \(other).",
      at: value.place)
  }

  /// The value as an option's own grammar wants it.
  func plainText(of value: Setting, for option: Option) throws -> String {
    if option == .layer.count { return try ends(in: value).map(plainText).joined(separator: "..") }
    let isNumeric = Self.numericPlaceholders.contains(option.placeholder ?? "")
    if isNumeric, locale != nil, let share = value.cell?.storedPercentage { return share + "%" }
    // These are seldom grouped, so without a locale a point stays a point.
    guard locale != nil, isNumeric,
      let number = try number(in: value), number.currencySign == nil
    else { return value.text }
    if let percentage = value.cell?.storedPercentage { return percentage + "%" }
    return number.plainText + (number.isPercentage ? "%" : "")
  }

  /// What is wrong with showing the value as an amount of `currency`.
  func mismatch(of value: Setting, with currency: Currency) -> Problem? {
    let written = try? reader(for: value).number(in: value.text)
    guard let sign = written?.currencySign, !currency.mayBeWritten(as: sign) else { return nil }
    return Problem(
      "\(value.text.quoted) would be shown as an amount of \(currency.code)",
      fix: "Correct the cell or the format.", at: value.place
    ).asError(.cell)
  }

  /// No waiver could make a number of it.
  private static func refuseFormulaError(in value: Setting) throws {
    guard let error = CellDebris.formulaError(in: value.text, at: value.place) else { return }
    throw Problem(error.cause, fix: error.fix, at: error.place).coded(.cell)
  }

  /// A value may hold a whole range.
  private func ends(in value: Setting) -> [Setting] {
    value.text.split(separator: "..", maxSplits: 1, omittingEmptySubsequences: false).map { text in
      var end = value
      end.text = String(text)
      return end
    }
  }

  private func plainText(of value: Setting) throws -> String {
    guard value.isCell else { return try number(in: value)?.plainText ?? value.text }
    guard !value.isBlank else {
      throw Problem(
        "the cell is empty, and a count needs a number", fix: "Fill it.", at: value.place)
    }
    return try requiredNumber(in: value).plainText
  }

  private func reader(for value: Setting) -> NumberReader {
    guard let cell = value.cell, !cell.isStoredNumber else { return .plain }
    if let locale {
      return isLocaleOfTable ? .stated(locale, neighbours: cell.columnMark) : .stated(locale)
    }
    return .unstated(
      shownIn: language, neighbours: cell.columnMark, isAmongSemicolons: cell.isAmongSemicolons)
  }
}
