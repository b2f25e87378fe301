import Support
import Values

/// A flag, a scene's key or a span's attribute, whatever the type of its value.
///
/// Readers, help, completions, the schema and the reference are all made from these. Each is
/// declared once, as a `Key` or a `ListKey` of a `KeySet`, and is compared by identity.
@usableFromInline package class Option: Hashable, @unchecked Sendable {
  /// The heading that an option stands under in help.
  package enum Group: String, CaseIterable, Sendable {
    case text = "Text"
    case type = "Type"
    case look = "Look"
    case captions = "Caption"
    case canvas = "Canvas"
    case motion = "Motion"
    case scene = "Scene"
    case output = "Output"
    case batch = "Batch"
    case check = "Check"
    case diff = "Diff"
    case server = "Server"
    case transcript = "Transcript"
    case listing = "Listing"
    /// Keys of a scene's layers that are no flags.
    case layer = "Layer"
  }

  /// What is special about an option.
  package enum Trait: Equatable, Sendable {
    /// It is also an attribute of a markup span.
    case span
    /// A group hands it down to its texts, as it does all keys of the group `type`.
    case inherited
    /// It names a file or folder, which a scene gives relative to itself.
    case path
    /// It takes a file or something else, such as a name.
    case maybePath
    /// It names a preset of this kind, or a preset's file.
    case preset(PresetKind)
    /// In JSON it may be an object, whose members stand for `NAME=VALUE`.
    case object
    /// In JSON a value may be an object, which is kept whole.
    case structure
    /// In JSON it is a list of just this many values, which `example` describes.
    case tuple(count: Int, example: String)
    /// It makes a layer a figure of this kind.
    case makes(LayerKind)
    /// It applies only to these kinds of layer.
    case only([LayerKind])
    /// It does nothing without this.
    case needs(Prerequisite)
  }

  /// What a layer must have for some keys to do anything.
  package enum Prerequisite: Sendable {
    case motion, count, stroke, glow, plate, cover, layout, captions
  }

  package let name: String
  package let group: Group
  /// What stands for the value in help. Nil for a switch.
  package let placeholder: String?
  /// Words that a shell may offer.
  package let suggestions: [String]
  package let traits: [Trait]
  package let help: String
  /// Whether all its values count. Otherwise the last one wins, so that a script can override its
  /// own defaults.
  package let repeats: Bool
  package let notation: Notation
  /// Whether a group hands it down to its texts.
  package let isInherited: Bool
  package let layerKinds: [LayerKind]
  package private(set) var madeKind: LayerKind?
  package private(set) var presetKind: PresetKind?
  package private(set) var prerequisite: Prerequisite?

  private let reader: @Sendable (Option, [Located<Datum>]) throws -> KeyValues

  fileprivate init<Value>(
    _ group: Group, _ name: String, _ grammar: Grammar<Value>, _ traits: [Trait], help: String,
    repeats: Bool, check: @escaping @Sendable ([Located<Value>]) throws -> Void
  ) {
    self.name = name
    self.group = group
    self.traits = traits
    self.help = help
    self.repeats = repeats
    placeholder = grammar.placeholder
    suggestions = grammar.suggestions
    notation = traits.contains(.path) ? .path : grammar.notation
    isInherited = group == .type || traits.contains(.inherited)
    var kinds = LayerKind.allCases
    for trait in traits {
      switch trait {
      case .only(let only): kinds = isInherited ? only + [.group] : only
      case .makes(let kind): madeKind = kind
      case .preset(let kind): presetKind = kind
      case .needs(let needed): prerequisite = needed
      default: break
      }
    }
    layerKinds = kinds
    let remembering = grammar.remembering
    reader = { option, data in
      let counted = repeats ? data : data.suffix(1)
      let values = try counted.map { Located(try $0.use(remembering.value), at: $0.place) }
      try check(values)
      return TypedValues(values, of: option, written: data.last)
    }
  }

  @usableFromInline package static func == (left: Option, right: Option) -> Bool { left === right }
  @usableFromInline package func hash(into hasher: inout Hasher) {
    hasher.combine(ObjectIdentifier(self))
  }

  package var isSpanAttribute: Bool { traits.contains(.span) }
  package var isSwitch: Bool { placeholder == nil }

  /// Gives the data their type. This is where strings end.
  package func read(_ data: [Located<Datum>]) throws -> KeyValues { try reader(self, data) }

  package func read(_ texts: [Located<String>]) throws -> KeyValues {
    try read(texts.map { Located(Datum.text($0.value), at: $0.place) })
  }
}

/// An option with one value.
@usableFromInline package final class Key<Value: Sendable>: Option, @unchecked Sendable {
  package init(
    _ group: Group, _ name: String, _ grammar: Grammar<Value>, _ traits: Trait..., help: String
  ) {
    super.init(group, name, grammar, traits, help: help, repeats: false) { _ in }
  }

  /// The value of the last text.
  package func value(of texts: [Located<String>]) throws -> Located<Value>? {
    try read(texts).values(of: self).last
  }

  /// For a value that no grammar has read, such as an object.
  @usableFromInline package func holding(_ value: Located<Value>) -> KeyValues {
    TypedValues([value], of: self)
  }
}

/// An option that repeats. In JSON it takes a list.
@usableFromInline package final class ListKey<Value: Sendable>: Option, @unchecked Sendable {
  /// `check` looks at the values together.
  package init(
    _ group: Group, _ name: String, _ grammar: Grammar<Value>, _ traits: Trait..., help: String,
    check: @escaping @Sendable ([Located<Value>]) throws -> Void = { _ in }
  ) {
    super.init(group, name, grammar, traits, help: help, repeats: true, check: check)
  }

  package func values(of texts: [Located<String>]) throws -> [Located<Value>] {
    try read(texts).values(of: self)
  }

  /// For values that no grammar has read, such as objects.
  @usableFromInline package func holding(_ values: [Located<Value>]) -> KeyValues {
    TypedValues(values, of: self)
  }
}
