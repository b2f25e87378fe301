import Raster
import Support

/// Reads linear, radial and conic gradients, as CSS writes them.
enum GradientSyntax {
  /// A colour stop as it is written.
  private struct WrittenStop {
    let color: Color
    let position: Double?
  }

  private static let directions = [
    "left": Point(x: -1, y: 0), "right": Point(x: 1, y: 0),
    "top": Point(x: 0, y: -1), "bottom": Point(x: 0, y: 1),
  ]

  static func gradient(_ call: FunctionCall) throws -> Gradient {
    let parts = call.inside.fieldsBetweenCommas
    let firstWords = (parts.first ?? "").lowercased().fieldsBetweenSpaces
    let given: Gradient.Form?
    let standard: Gradient.Form
    switch call.name {
    case "linear-gradient":
      given = try linearForm(firstWords)
      standard = .linear(.degrees(180))
    case "radial-gradient":
      given = try RadialSyntax(words: firstWords).map { .radial(try $0.radial()) }
      standard = .radial(Gradient.Radial())
    case "conic-gradient":
      given = try conicForm(firstWords)
      standard = .conic(from: .degrees(0), x: .init(fraction: 0.5), y: .init(fraction: 0.5))
    default:
      let known = ["linear-gradient", "radial-gradient", "conic-gradient"]
      throw Problem.unknown("gradient", call.name, among: known)
    }

    let written = try parts.dropFirst(given == nil ? 0 : 1).flatMap {
      try writtenStops($0, takesAngles: call.name == "conic-gradient")
    }
    guard (2...256).contains(written.count) else {
      throw Problem(
        "a gradient needs 2 to 256 colours", fix: "Write it like linear-gradient(90deg, red, blue)."
      )
    }
    return Gradient(given ?? standard, stops: spread(written))
  }

  /// Nil if the words are a colour stop.
  private static func linearForm(_ words: [String]) throws -> Gradient.Form? {
    if let degrees = words.first.flatMap(Angle.degrees(written:)) {
      return .linear(.degrees(degrees))
    }
    guard words.first == "to" else { return nil }
    let pulls = words.dropFirst().compactMap { directions[$0] }
    let x = pulls.reduce(0) { $0 + $1.x }
    let y = pulls.reduce(0) { $0 + $1.y }
    guard pulls.count == words.count - 1, max(abs(x), abs(y)) == 1 else {
      let fix = "Write one such as 90deg, to right or to top left."
      throw Problem.wrong(words.joined(separator: " "), is: "a direction", fix: fix)
    }
    if x != 0, y != 0 { return .diagonal(x: x, y: y) }
    return .linear(.degrees(y > 0 ? 180 : 90 * x))
  }

  /// Nil if the words are a colour stop.
  private static func conicForm(_ words: [String]) throws -> Gradient.Form? {
    guard words.first == "from" || words.first == "at" else { return nil }
    let start = words.prefix { $0 != "at" }
    let degrees = start.count == 2 ? Angle.degrees(written: start[1]) : nil
    guard start.isEmpty || degrees != nil else {
      let fix = "Write one such as from 90deg, or from 90deg at 30% 40%."
      throw Problem.wrong(words.joined(separator: " "), is: "a conic gradient's start", fix: fix)
    }
    let center =
      try RadialSyntax(words: Array(words[start.count...]))?.radial() ?? Gradient.Radial()
    return .conic(from: .degrees(degrees ?? 0), x: center.x, y: center.y)
  }

  /// A colour with two positions is two stops.
  private static func writtenStops(_ part: String, takesAngles: Bool) throws -> [WrittenStop] {
    let words = part.fieldsBetweenSpaces
    let color = try Grammar.color.read(words.first ?? part)
    guard words.count > 1 else { return [WrittenStop(color: color, position: nil)] }
    return try words.dropFirst().map { word in
      let turns = takesAngles ? Angle.turns(written: word.lowercased()) : nil
      return WrittenStop(color: color, position: try turns ?? position(word))
    }
  }

  private static func position(_ text: String) throws -> Double {
    guard let dimension = Dimension(text), dimension.unit == .percent || text == "0",
      abs(dimension.amount) <= 1e4
    else {
      let fix = "Write a percentage, such as 40%."
      throw Problem.wrong(text, is: "a place in a gradient", fix: fix)
    }
    return dimension.amount / 100
  }

  /// Stops without a position are spread evenly, and none lies before the one before it.
  private static func spread(_ written: [WrittenStop]) -> [Gradient.Stop] {
    var stops = [Gradient.Stop(written[0].color, at: written[0].position ?? 0)]
    for index in written.indices.dropFirst() {
      let before = stops[index - 1].position
      let next = written[index...].firstIndex { $0.position != nil } ?? written.count - 1
      let even = mix(before, written[next].position ?? 1, 1 / Double(next - index + 1))
      let position = max(written[index].position ?? even, before)
      stops.append(Gradient.Stop(written[index].color, at: position))
    }
    return stops
  }
}
