import Authoring
import Raster
import Rendering
import Support
import Typesetting

extension Command {
  /// It takes looks and effects too, since they decide the automatic size and whether ligatures form.
  static let layout = Command(
    name: "layout", argument: "[TEXT]",
    summary: "Prints the text's lines, runs, slices and glyphs as JSON.",
    options: Option.rendering.filter {
      ($0.group != .output && $0 != .printScene)
        || [.strict, .json, .quiet, .ffmpeg].contains($0)
    },
    examples: ["textfx layout 'Hi there' --font-size 120"]
  ) { invocation, warnings in
    let settings = try invocation.settingsWithText()
    let store = Store()
    let resolved = try ResolvedScene(
      FilledScene(flags: settings, store: store, warnings: warnings), store: store,
      warnings: warnings)
    guard let (layout, origin) = resolved.firstText else {
      throw Problem("the scene has no text", at: settings[.scene]?.place)
    }
    try Console.report(warnings, isStrict: settings.isOn(.strict))
    try Console.print(
      LayoutReport(data: layout.data, origin: origin).json(canvas: resolved.scene.canvas).written(
        places: 3))
  }
}

private struct LayoutReport {
  let data: LayoutData
  let origin: Point

  func json(canvas: PixelRect) -> JSON {
    [
      "width": .number(canvas.width), "height": .number(canvas.height),
      "fontSize": .number(data.fontSize),
      "lines": .array(data.lines.map(json)),
    ]
  }

  private func json(_ line: LayoutData.Line) -> JSON {
    [
      "text": .string(line.text), "x": .number(origin.x + line.x),
      "baseline": .number(origin.y + line.baseline),
      "width": .number(line.width),
      "ascent": .number(line.ascent), "descent": .number(line.descent),
      "direction": .string(line.direction.rawValue),
      "runs": .array(data.runs[line.runs].map(json)),
    ]
  }

  private func json(_ run: LayoutData.Run) -> JSON {
    [
      "font": .string(run.font.file.family), "file": .string(run.font.file.path),
      "fontSize": .number(run.fontSize),
      "direction": .string(run.direction.rawValue),
      "slices": .array(data.slices[run.slices].map(json)),
    ]
  }

  private func json(_ slice: LayoutData.Slice) -> JSON {
    let glyphs: [JSON] = data.glyphs[slice.glyphs].map { glyph in
      [
        "id": .number(glyph.id), "x": .number(origin.x + glyph.position.x),
        "y": .number(origin.y + glyph.position.y),
        "advance": .number(glyph.advance),
      ]
    }
    return [
      "text": .string(slice.text), "index": .number(slice.index), "word": .number(slice.word),
      "x": .number(origin.x + slice.x),
      "width": .number(slice.width), "glyphs": .array(glyphs),
    ]
  }
}
