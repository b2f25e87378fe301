import Document
import Motion
import Platform
import Syntax

extension BoundScene {
  /// The scene as one file. If it `isPortable`, it renders the same frames from any folder. `rate` is
  /// the clip's, if it is not the one that the scene would give by itself.
  package func json(rate: Fraction?, isPortable: Bool) throws -> JSON {
    var writer = SceneWriter(
      bound: self, folder: isPortable ? Files.resolved(".") : ".", keepsURLs: isPortable)
    return try writer.json(rate: rate)
  }
}

/// Writes a bound scene.
///
/// The values in texts stay in variables, where they cannot become markup. One name may have had
/// several, as `item` has in a `repeat`; each then gets a name of its own.
private struct SceneWriter {
  typealias Members = [(String, JSON)]

  static let usedByGroups: [Option] = [.layer.lang, .layer.direction, .layer.align, .layer.valign]

  let bound: BoundScene
  /// What relative paths are joined to.
  let folder: String
  let keepsURLs: Bool
  var variables: Members = []
  /// The name that each value has, by the one that it had and its bytes.
  var names: [[[UInt8]]: String] = [:]
  var taken: Set<String> = ["count"]
  /// The last number that was put after each name.
  var suffixes: [String: Int] = [:]

  mutating func json(rate: Fraction?) throws -> JSON {
    let scene = bound.scene
    // All that a brand says is in the layers by now.
    var clip = scene.clip.without(.clip.brand)
    if let rate, !clip.has(.clip.over) { clip.set(.clip.fps, to: "\(rate)") }
    let layers = list(scene.layers)
    let cards = scene.cards.map { card in
      JSON.object(
        members(card.keys, Card.options) + transition(in: card.keys) + list(card.children ?? []))
    }
    // Layers already have their styles; spans still need theirs.
    let styles = try scene.styles.keys.filter { $0 != WrittenScene.defaultStyle }.sorted().map {
      name in
      let keys = try bound.binder.bind(
        scene.styles[name]?.filter(\.isSpanAttribute) ?? Declarations())
      return (name, JSON.object(members(keys, ScenePartReader.styleOptions)))
    }
    var top: Members =
      [("version", .number(WrittenScene.version))] + members(clip, ClipKeys.options)
    if !variables.isEmpty { top.append(("vars", .object(variables))) }
    if !styles.isEmpty { top.append(("styles", .object(styles))) }
    return .object(top + layers + (cards.isEmpty ? [] : [("cards", .array(cards))]))
  }

  private mutating func list(_ layers: [WrittenLayer]) -> Members {
    layers.isEmpty ? [] : [("layers", .array(layers.map { json(of: $0) }))]
  }

  private mutating func json(of layer: WrittenLayer) -> JSON {
    // A style may have brought keys that are for other sorts of layer.
    let options = LayerKeys.options.filter { layer.keys.has($0) && layer.takes($0) }
    guard let children = layer.children else { return .object(members(layer.keys, options)) }
    // Its texts have what it hands down, unless they have unset it.
    let own = members(
      layer.keys, options.filter { !$0.isInherited || Self.usedByGroups.contains($0) })
    return .object(own + [("layers", .array(children.map { json(of: $0) }))])
  }

  private mutating func transition(in keys: Declarations) -> Members {
    let key = Option.card.transitionArguments
    let given = (try? keys[key]?.values?.get().values(of: key)) ?? []
    let arguments = Dictionary(given.map { ($0.value.name, $0.value.value) }) { _, later in later }
    let rest = arguments.sorted { $0.key < $1.key }.map {
      ($0.key, JSON.string(Phrase.escaping($0.value)))
    }
    return members(keys, [.card.transition]).map {
      ($0, rest.isEmpty ? $1 : .object([("name", $1)] + rest))
    }
  }

  /// A wrong value that has come this far is never read, so it is left out.
  private mutating func members(_ keys: Declarations, _ options: [Option]) -> Members {
    options.compactMap { option in
      guard let declaration = keys[option], !declaration.terms.isEmpty else { return nil }
      if case .failure = declaration.values { return nil }
      if let key = option as? Key<Bool>, let flag = try? keys.value(of: key) {
        return (option.name, .boolean(flag))
      }
      let counted = option.repeats ? declaration.terms : declaration.terms.suffix(1)
      let values = counted.map { json(of: $0, for: option) }
      return (option.name, values.count == 1 ? values[0] : .array(values))
    }
  }

  private mutating func json(of term: Term, for option: Option) -> JSON {
    if let object = term.object {
      return object.changingLeaves { leaf, _ in
        leaf.text.map { .string(Phrase.escaping($0)) } ?? leaf
      } ?? object
    }
    if option.holdsText, let filling = term.filling { return .string(text(of: filling)) }
    // For the ledger, a URL counts by its file's bytes, and its signature may change every day.
    if !keepsURLs, term.text.isURL, let known = bound.binder.downloads.version(of: term.text) {
      return .string(known)
    }
    var moved = term
    moved.folders = [folder]
    return .string(Phrase.escaping(moved.findingFile(for: option).text))
  }

  // MARK: Texts

  private mutating func text(of filling: Filling) -> String {
    var coming = filling.insertions[...]
    return filling.phrase.parts.map { part in
      switch part {
      case .own(let text): Phrase.escaping(text)
      case .braces: "{{{{"
      case .placeholder: text(of: coming.removeFirst(), in: filling.scope)
      }
    }.joined()
  }

  private mutating func text(of insertion: Filling.Insertion, in scope: Scope) -> String {
    let placeholder = insertion.placeholder
    var filters = placeholder.filterTexts
    if let forms = insertion.forms,
      let index = filters.firstIndex(where: { $0.hasPrefix("plural") })
    {
      filters[index] = "plural:\(name(for: forms, like: "forms"))"
    }
    let subject: String
    if placeholder.names.contains(where: { $0.builtIn == .speaker }) {
      subject = textOfSpeaker(placeholder, in: scope)
    } else if case .expression(let rule) = placeholder.subject, insertion.isRunning {
      subject =
        "="
        + rule.text { wanted in
          guard let value = try? scope[wanted], value.source.kind != .counter else { return nil }
          let date = try? scope.reader.date(in: value)?.plainText
          return name(
            for: date ?? (try? scope.reader.number(in: value)?.spelled) ?? value.text,
            like: wanted.text)
        }
    } else if insertion.isRunning {
      subject = "count"
    } else {
      // Each is spelt so that it gives the same under its filters whatever the source and its locale.
      let formatted = insertion.subject.formatted
      var plain = insertion.number?.spelled ?? insertion.date?.plainText
      if plain == nil, !formatted.runs.isEmpty {
        plain = formatted.html
        if !placeholder.filters.dropsHTML { filters.insert("html", at: 0) }
      }
      subject = name(for: plain ?? formatted.string, like: placeholder.variable?.text ?? "result")
    }
    return "{{\(([subject] + filters).joined(separator: "|"))}}"
  }

  /// It changes with time, so it stays as it is.
  private mutating func textOfSpeaker(_ placeholder: Placeholder, in scope: Scope) -> String {
    guard case .expression(let rule) = placeholder.subject else { return "@speaker" }
    return "="
      + rule.text { wanted in
        guard wanted.builtIn != .speaker, let value = try? scope[wanted] else { return nil }
        return name(for: value.text, like: wanted.text)
      }
  }

  private mutating func name(for value: String, like written: String) -> String {
    let use = [Array(written.utf8), Array(value.utf8)]
    if let known = names[use] { return known }
    let wanted = String(written.drop { $0 == "@" })
    var name = wanted
    while !taken.insert(name).inserted {
      suffixes[wanted, default: 1] += 1
      name = "\(wanted) \(suffixes[wanted, default: 1])"
    }
    names[use] = name
    variables.append((name, .string(Brand.fills(value) ? Phrase.escaping(value) : value)))
    return name
  }
}
