internal import CICU

/// Finds the line breaks that UAX 14 allows between a number and its unit or currency.
enum Quantities {
  /// What the text between two breaks is to a quantity.
  private enum Role {
    case number
    /// Three digits, which may go on with the number before them, as in "10 000".
    case digitGroup
    /// A number that takes nothing after it, such as "5," or "20%".
    case closedNumber
    /// It follows its number.
    case unit
    /// It may stand on either side.
    case currency
    case other

    var isNumber: Bool { self == .number || self == .digitGroup }
  }

  /// No quantity has more parts than "1 000 000 000 €", so a row of figures can still wrap.
  private static let mostParts = 5
  /// As in "19,-", "5k" and "100+".
  private static let numberEndings = Set("-–kKM+".unicodeScalars)

  /// Abbreviations that are common words too, such as "in" and "a", are left out.
  private static let units = words(
    """
    nm µm μm mm cm dm m km ft yd mi ha mg g kg t oz lb lbs ml mL cl cL dl l L gal
    ms s sec min h hr hrs Std Min Uhr AM PM pm a.m p.m mph kph rpm fps dpi px pt pcs Stk
    kB KB MB GB TB Ko Mo Go Mbps Gbps Mbit Gbit Hz kHz MHz GHz dB MP
    W kW MW Wh kWh V mAh Ah PS hp Nm kJ cal kcal psi
    k K M bn Mio Mrd Md Mds mln mld mil tys
    euro euros Euro Euros dollar dollars Dollar cent cents Cent ct pesos reais Kč Ft lei Lei TL đ
    мм см м км г кг т мл л мин ч шт ГБ МБ ТБ Вт кВт тыс млн млрд р руб рублей грн лв
    円 元 圓 万 萬 億 亿 千 個 个 件 人 名 歳 岁 年 月 日 時 时 分 秒 倍 折 割 원 만 억 개 명 년 월
    บาท กม กก ريال درهم دينار جنيه ر.س د.إ كم كغ ש״ח ש"ח रुपये
    """)
  /// Those that are no currency signs and no ISO 4217 codes.
  private static let currencies = words("kr Kr zł Fr Rs Rp RM रु")

  private static func words(_ list: String) -> Set<String> {
    Set(list.split(whereSeparator: \.isWhitespace).map(String.init))
  }

  /// For each of `parts`, which are the stretches between breaks without their trailing spaces,
  /// whether it belongs on one line with the next.
  static func ties(between parts: [Range<Int>], of text: [UInt16]) -> [Bool] {
    var ties = [Bool](repeating: false, count: parts.count)
    guard text.scalars(in: text.indices).contains(where: \.isFigure) else { return ties }
    let roles = parts.map { role(of: $0, in: text) }

    var start = 0
    while start < roles.count {
      let nearby = roles[start...].prefix(mostParts)
      var end = endOfQuantity(in: nearby)
      // A rate, such as "km/h", goes on after its slash.
      if end > start + 1, end < roles.count, text[parts[end].lowerBound - 1] == CodeUnit.slash {
        end += 1
      }
      for index in start..<end - 1 { ties[index] = true }
      start = end
    }
    return ties
  }

  /// The index after the quantity that opens `roles`, or else after the first part.
  private static func endOfQuantity(in roles: ArraySlice<Role>) -> Int {
    var rest = roles
    let opensWithCurrency = rest.first == .currency
    if opensWithCurrency { rest.removeFirst() }
    if opensWithCurrency, rest.first == .closedNumber { return rest.startIndex + 1 }
    guard rest.popFirst()?.isNumber == true else { return roles.startIndex + 1 }
    rest = rest.drop { $0 == .digitGroup }

    let endOfNumber = rest.startIndex
    // A unit and a currency both follow in "5 Mio. €".
    if rest.first == .unit { rest.removeFirst() }
    if rest.first == .currency, !opensWithCurrency { rest.removeFirst() }
    let hasUnit = opensWithCurrency || rest.startIndex > endOfNumber
    return hasUnit ? rest.startIndex : roles.startIndex + 1
  }

  private static func role(of part: Range<Int>, in text: [UInt16]) -> Role {
    // A counter pads its number with invisible characters.
    let visible = Array(text.scalars(in: part).filter { !$0.isIgnorable })
    return visible.contains(where: \.isFigure) ? role(ofFigures: visible) : role(ofWord: visible)
  }

  private static func role(ofFigures scalars: [Unicode.Scalar]) -> Role {
    // Punctuation ends a number, so in "In 2024, € 5" the year has no claim on the sign.
    guard let last = scalars.last, last.isFigure || numberEndings.contains(last) else {
      return .closedNumber
    }
    return scalars.prefix(while: \.isFigure).count == 3 ? .digitGroup : .number
  }

  private static func role(ofWord scalars: [Unicode.Scalar]) -> Role {
    var core = scalars.drop { !$0.isPartOfWords && !$0.isUnitSign }
    while let last = core.last, !last.isPartOfWords, !last.isUnitSign { core.removeLast() }
    guard let first = core.first, let last = core.last else { return .other }

    let word = String(String.UnicodeScalarView(core))
    if last.isCurrencySign || currencies.contains(word) || isCurrencyCode(word) { return .currency }
    return first.isUnitSign || units.contains(word) ? .unit : .other
  }

  private static func isCurrencyCode(_ word: String) -> Bool {
    guard word.utf8.count == 3, word.allSatisfy(\.isUppercase) else { return false }
    return tfx_is_currency(Array(word.utf16) + [0])
  }
}
