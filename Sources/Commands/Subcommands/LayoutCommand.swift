import Composer
import Document
import Formats
import Jobs
import Raster
import Support
import Typesetting

extension Command {
  static let layout = Command(
    name: "layout",
    argument: "[TEXT]",
    summary: "Prints the text's lines, runs, slices and glyphs as JSON.",
    options: Option.renderFlags.filter(bearsOnLayout),
    examples: ["textfx layout 'Hi there' --font-size 120"],
    run: printLayout)
}

/// Looks and effects do too, since they decide the automatic size and whether ligatures form.
private func bearsOnLayout(_ option: Option) -> Bool {
  guard option.group == .output else { return option != .run.printScene }
  return [.run.strict, .run.json, .run.quiet, .run.ffmpeg].contains(option)
}

private func printLayout(_ invocation: Invocation, warnings: Warnings) throws {
  let report = try layoutReport(for: invocation, warnings: warnings)
  try Console.report(warnings, isStrict: invocation.isOn(\.strict))
  try Console.print(report.json.written(places: 3))
}

private func layoutReport(for invocation: Invocation, warnings: Warnings) throws -> LayoutReport {
  let flags = try invocation.flagsWithText()
  let store = Store()
  let filled = try FilledScene(flags: flags, presets: store.presets, warnings: warnings)
  let composition = try filled.composition(presets: store.presets, warnings: warnings)
  let environment = store.environment(for: try RunOptions(reading: filled.run), warnings: warnings)
  let composed = try Composer.compose(composition, in: environment)
  guard let text = composed.firstText else {
    throw Problem("the scene has no text", at: flags[.run.scene]?.place)
  }
  return LayoutReport(data: text.layout.data, origin: text.origin, canvas: composed.scene.canvas)
}

/// A layout in canvas pixels.
private struct LayoutReport {
  let data: LayoutData
  let origin: Point
  let canvas: PixelRect

  var json: JSON {
    [
      "width": .number(canvas.width),
      "height": .number(canvas.height),
      "fontSize": .number(data.fontSize),
      "lines": .array(data.lines.map(json)),
    ]
  }

  private func json(_ line: LayoutData.Line) -> JSON {
    [
      "text": .string(line.text),
      "x": .number(origin.x + line.x),
      "baseline": .number(origin.y + line.baseline),
      "width": .number(line.width),
      "ascent": .number(line.ascent),
      "descent": .number(line.descent),
      "direction": .string(line.direction.rawValue),
      "runs": .array(data.runs[line.runs].map(json)),
    ]
  }

  private func json(_ run: LayoutData.Run) -> JSON {
    [
      "font": .string(run.font.file.family),
      "file": .string(run.font.file.path),
      "fontSize": .number(run.fontSize),
      "direction": .string(run.direction.rawValue),
      "slices": .array(data.slices[run.slices].map(json)),
    ]
  }

  private func json(_ slice: LayoutData.Slice) -> JSON {
    [
      "text": .string(slice.text),
      "index": .number(slice.index),
      "word": .number(slice.word),
      "x": .number(origin.x + slice.x),
      "width": .number(slice.width),
      "glyphs": .array(data.glyphs[slice.glyphs].map(json)),
    ]
  }

  private func json(_ glyph: LayoutData.Glyph) -> JSON {
    [
      "id": .number(glyph.id),
      "x": .number(origin.x + glyph.position.x),
      "y": .number(origin.y + glyph.position.y),
      "advance": .number(glyph.advance),
    ]
  }
}
