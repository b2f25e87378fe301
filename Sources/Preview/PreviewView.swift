import Composer
import Formats
import Jobs
import Motion
import Platform
import Raster
import Rendering
import Support

/// A template in all its sizes, as one choice makes it.
final class PreviewView: Sendable {
  let id: Int
  private let template: PreviewedTemplate
  private let trial: PreviewedRow
  private let checked = Memo<Int, JSON>()

  init(id: Int, of template: PreviewedTemplate, as choice: PreviewChoice) {
    self.id = id
    self.template = template
    trial = template.trial(of: choice)
  }

  var clips: [PreviewedRow.Variant] { trial.clips }

  func findings() throws -> JSON {
    try checked.value(for: 0) {
      let report = try template.check(trial)
      return [
        "findings": .array(report.findings.map(\.json)),
        "budgets": .array(report.budgets.map(\.json)),
      ]
    }
  }

  func json(generation: Int) -> JSON {
    // The page counts frames at the finest rate, to the end of the longest clip.
    let scenes = clips.map(\.scene)
    let rate = scenes.map(\.frameRate.value).max() ?? 1
    let length = scenes.map { $0.frameRate.time(ofFrame: $0.frameCount) }.max() ?? 0
    return [
      "id": .number(id), "generation": .number(generation), "subject": .string(template.subject),
      "row": .number(trial.row + 1), "rowCount": template.rowCount.map { .number($0) } ?? .null,
      "rate": .number(rate), "frameCount": .number((length * rate).rounded()),
      "restTime": .number(scenes.first?.restTime ?? 0),
      "sizes": .array(trial.sizeNames.map(JSON.string)),
      "clips": .array(clips.map(\.json)), "errors": .array(trial.errors.map(\.withExcerpt)),
      "variables": trial.variables.map { .array($0.map(\.json)) } ?? .null,
    ]
  }
}

extension PreviewedRow.Variant {
  fileprivate var json: JSON {
    let outline = composed.outline
    let cards: [JSON] = outline.cards.map {
      ["start": .number($0.lowerBound), "end": .number($0.upperBound)]
    }
    return [
      "size": .string(size), "width": .number(scene.canvas.width),
      "height": .number(scene.canvas.height),
      "text": .string(String(composed.description.prefix(1000))), "command": .string(command),
      "safeArea": outline.safeArea?.json ?? .null, "cards": .array(cards),
      "layers": .array(outline.layers.map(\.json)),
    ]
  }
}

extension SceneOutline.Entry {
  fileprivate var json: JSON {
    [
      "id": id.map(JSON.string) ?? .null, "name": .string(id ?? name), "box": bounds.json,
      "start": .number(time.lowerBound), "end": .number(time.upperBound),
      "restStart": .number(rest.lowerBound), "restEnd": .number(rest.upperBound),
    ]
  }
}

extension Rect {
  fileprivate var json: JSON {
    .array([minX, minY, width, height].map { .number($0.isFinite ? $0 : 0) })
  }
}

extension Finding {
  fileprivate var withExcerpt: JSON {
    [
      "summary": .string(problem.summary),
      "excerpt": problem.place?.excerpt.map(JSON.string) ?? .null,
      "size": size.map(JSON.string) ?? .null,
    ]
  }
}

extension VariableField {
  fileprivate var json: JSON {
    ["name": .string(name), "value": .string(value), "namesFile": JSON(booleanLiteral: namesFile)]
  }
}
