import Authoring
import Support
import Typesetting

extension Command {
  static let fonts = Command(
    name: "fonts", argument: "[QUERY]", summary: "Lists font families with their weights and axes.",
    options: [.fontDir, .noSystemFonts, .json],
    examples: ["textfx fonts inter"]
  ) { invocation, warnings in
    let query = invocation.argument ?? ""
    let all = Dictionary(grouping: try FontLibrary(invocation.settings).allFaces, by: \.family)
    let families = all.filter { query.isEmpty || $0.key.folded.contains(query.folded) }.map(
      FamilySummary.init
    ).sorted {
      $0.name < $1.name
    }
    if try invocation.settings.isOn(.json) {
      return try Console.print(JSON.array(families.map(\.json)).written())
    }
    guard !families.isEmpty else {
      let fix = query.nearest(among: Array(all.keys)).map { "Did you mean \($0.quoted)?" }
      return Console.report(
        Problem(
          query.isEmpty ? "there are no fonts" : "no family matches \(query.quoted)", fix: fix),
        as: .note)
    }
    try Console.print(Console.table(families.map { [$0.name.printable, $0.styles] }))
  }
}

private struct FamilySummary {
  let name: String
  let faces: [FaceRecord]

  var weights: [Double] {
    faces.flatMap { [$0.weights.lowerBound, $0.weights.upperBound] }.map { $0.rounded() }.uniqued()
      .sorted()
  }
  var widths: [Double] {
    faces.flatMap { [$0.widths.lowerBound, $0.widths.upperBound] }.uniqued().sorted()
  }

  var axes: [FontFile.Axis] {
    let all = faces.filter(\.isVariable).flatMap {
      (try? FontLibrary.open($0.path, index: $0.index))?.axes ?? []
    }
    return Dictionary(all.map { ($0.tag, $0) }) { first, _ in first }.values.sorted {
      $0.tag < $1.tag
    }
  }

  var styles: String {
    let ranges = axes.map {
      "\($0.tag)=\($0.range.lowerBound.text())..\($0.range.upperBound.text())"
    }
    let parts: [String?] = [
      weights.map { $0.text() }.joined(separator: " "),
      faces.contains(where: \.isItalic) ? "italic" : nil,
      widths.count > 1 ? "widths " + widths.map { $0.text() }.joined(separator: " ") : nil,
      faces.contains(where: \.hasColor) ? "colour" : nil,
      ranges.isEmpty ? nil : "axes " + ranges.joined(separator: " "),
    ]
    return parts.compactMap { $0 }.joined(separator: "; ")
  }

  var json: JSON {
    let axes: [JSON] = axes.map {
      [
        "tag": .string($0.tag.description), "min": .number($0.range.lowerBound),
        "default": .number($0.standard),
        "max": .number($0.range.upperBound),
      ]
    }
    return [
      "family": .string(name), "weights": .array(weights.map(JSON.number)),
      "widths": .array(widths.map(JSON.number)),
      "italic": JSON(booleanLiteral: faces.contains(where: \.isItalic)),
      "color": JSON(booleanLiteral: faces.contains(where: \.hasColor)),
      "axes": .array(axes), "files": .array(faces.map(\.path).uniqued().sorted().map(JSON.string)),
    ]
  }
}
