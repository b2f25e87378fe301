import Typesetting

extension Style {
  /// The direction that `direction` or else `lang` asks for, if either does.
  package var statedDirection: Direction? { self.direction?.value ?? self.lang?.value.direction }
}

extension Composition {
  /// The direction that its main text is said to have, or else has by its first letter.
  package var direction: Direction {
    let texts = allLayers.filter { $0.richText != nil && !$0.isEmpty }
    guard let text = mainText.flatMap({ $0.isEmpty ? nil : $0 }) ?? texts.first else {
      return allLayers.first?.style.statedDirection ?? .ltr
    }
    return text.style.statedDirection ?? Direction(of: Array((text.richText?.string ?? "").utf16))
  }
}
