import Document
import Support
import Syntax
import Values

/// A key with its values. If they are all constants, they are typed once, for all rows.
final class Declaration: Sendable {
  let option: Option
  /// None unset the key, also in the declarations that this overrides.
  let terms: [Term]
  /// Nil if it reads variables, is unset, or holds text. A fault counts only where it is read.
  let values: Result<KeyValues, Problem>?
  let isConstant: Bool
  /// The variables that it may read.
  let names: [Name]
  /// Of its name and its constants.
  let digest: Digest

  /// With `presets`, to name a preset that is not there is a fault.
  init(_ option: Option, _ terms: [Term], presets: PresetStore? = nil) {
    self.option = option
    isConstant = terms.allSatisfy(\.isConstant)
    names = isConstant ? [] : terms.flatMap(\.names).uniqued()

    let found = terms.map { $0.isConstant ? $0.findingFile(for: option) : $0 }
    self.terms = found
    guard isConstant, !terms.isEmpty, !option.holdsText else {
      values = nil
      digest = Digest()
      return
    }
    values = Result { try Self.values(of: found, for: option, presets: presets) }.mapError(
      Problem.init)
    digest = found.reduce(into: Digest(of: option.name)) { $0.add(Digest(of: $1.text)) }
  }

  private static func values(of terms: [Term], for option: Option, presets: PresetStore?) throws
    -> KeyValues
  {
    for term in terms where option.presetKind != nil && term.object == nil {
      try presets?.require(term.setting, for: option)
    }
    guard terms.contains(where: { $0.object != nil }) else {
      return try option.read(terms.map { Located($0.datum, at: $0.place) })
    }
    if option == .layer.animate, let object = terms.last?.object {
      return Option.layer.animate.holding(Located(try WrittenMotion(object), at: object.place))
    }
    let keys = Option.layer
    func recipe(_ object: JSON) throws -> any Recipe {
      option == keys.shader ? try ShaderPreset(inPlace: object) : try Preset(inPlace: object)
    }
    let names = try terms.map { term in
      Located(PresetName(term.text, writtenInPlace: try term.object.map(recipe)), at: term.place)
    }
    return ([keys.exit, keys.shader].first { $0 == option } ?? keys.effect).holding(names)
  }
}

/// The keys of a layer, a style, a card, a clip or a command line.
struct Declarations: Sendable {
  private var table = OptionTable<Declaration>()

  var all: [Declaration] { table.elements }
  var names: [Name] { all.flatMap(\.names) }

  subscript(option: Option) -> Declaration? { table[option] }

  mutating func set(_ declaration: Declaration) { table[declaration.option] = declaration }

  /// Sets an option to constants that the program has made.
  mutating func set(_ option: Option, to texts: String..., at place: Place? = nil) {
    set(Declaration(option, texts.map { Term($0, at: place) }))
  }

  /// True also of an option that is unset on purpose.
  func mentions(_ option: Option) -> Bool { table.contains(option) }
  func has(_ option: Option) -> Bool { table[option]?.terms.isEmpty == false }
  func terms(_ option: Option) -> [Term] { table[option]?.terms ?? [] }

  /// The last value, which is the one that counts unless the option repeats.
  func term(_ option: Option) -> Term? { table[option]?.terms.last }

  /// Nil unless it is a constant.
  func value<Value>(of key: Key<Value>) throws -> Value? {
    try table[key]?.values?.get().values(of: key).last?.value
  }

  /// The constants. It throws the first fault among them.
  func values<Keys>() throws -> KeyedValues<Keys> {
    var values = KeyedValues<Keys>()
    for declaration in all {
      if let typed = try declaration.values?.get() { values.set(typed) }
    }
    return values
  }

  var namesShader: Bool {
    has(.layer.shader) || all.flatMap(\.terms).contains { !ShaderSyntax.all(in: $0.text).isEmpty }
  }

  /// Whether they give a layer something to say.
  var hasText: Bool { Option.wordSources.contains(where: has) }

  /// Whether a layer's `allow` waives a finding.
  func allows(_ code: FindingCode?) -> Bool {
    let codes = try? table[.layer.allow]?.values?.get().values(of: Option.layer.allow)
    return codes?.contains { $0.value == code } == true
  }

  /// These with `other`'s in the place of their own. Parameters add up, unless the effect is
  /// replaced too.
  func overridden(by other: Declarations) -> Declarations {
    guard !other.all.isEmpty else { return self }
    let keys = Option.layer
    var merged = self
    if other.has(keys.text) || other.has(keys.textFile) {
      merged.table[keys.text] = nil
      merged.table[keys.textFile] = nil
    }
    if mentions(keys.param), other.has(keys.effect) { merged.set(keys.param) }
    merged.table.override(by: other.table)
    if has(keys.param), other.has(keys.param), !other.has(keys.effect) {
      merged.set(Declaration(keys.param, terms(keys.param) + other.terms(keys.param)))
    }
    return merged
  }

  func filter(_ isKept: (Option) -> Bool) -> Declarations {
    changed { isKept($0.option) ? $0 : nil }
  }

  func without(_ options: Option...) -> Declarations {
    var rest = self
    for option in options { rest.table[option] = nil }
    return rest
  }

  /// Each changed, or dropped for nil.
  func changed(by change: (Declaration) throws -> Declaration?) rethrows -> Declarations {
    var changed = self
    changed.table = try table.changed(by: change)
    return changed
  }
}
