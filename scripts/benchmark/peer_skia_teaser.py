"""The teaser in Skia from Python, as raw frames on standard output.

Its arguments are the scene, and what `textfx layout` printed for it.
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy
import skia


def text_blob(layout: Any) -> skia.TextBlob:
    run = layout["lines"][0]["runs"][0]
    font = skia.Font(skia.Typeface.MakeFromFile(run["file"]), run["fontSize"])
    font.setSubpixel(True)
    font.setBaselineSnap(False)
    font.setHinting(skia.FontHinting.kNone)
    glyphs = [glyph for piece in run["slices"] for glyph in piece["glyphs"]]
    points = [skia.Point(glyph["x"], glyph["y"]) for glyph in glyphs]
    builder = skia.TextBlobBuilder()
    builder.allocRunPos(font, [glyph["id"] for glyph in glyphs], points)
    return builder.make()


def render(scene: Any, layout: Any) -> None:
    picture, group = scene["layers"]
    width, height = layout["width"], layout["height"]
    pixels = numpy.zeros((height, width, 4), numpy.uint8)
    # Skia resamples BGRA eight times as fast as RGBA, so it is given red for blue throughout.
    fast = skia.kBGRA_8888_ColorType
    surface = skia.Surface(pixels, colorType=fast, alphaType=skia.kPremul_AlphaType)
    canvas = surface.getCanvas()
    decoded = skia.Image.open(picture["image"]).toarray(colorType=skia.kRGBA_8888_ColorType)
    photo = skia.Image.fromarray(
        decoded, colorType=fast, alphaType=skia.kOpaque_AlphaType, copy=False
    )
    linear = skia.SamplingOptions(skia.FilterMode.kLinear)
    panel = skia.Rect.MakeXYWH(*group["box"])
    red, green, blue = bytes.fromhex(group["background"][1:])
    panel_paint = skia.Paint(AntiAlias=True, Color=skia.Color(blue, green, red))
    text = text_blob(layout)
    text_paint = skia.Paint(AntiAlias=True, Color=skia.ColorWHITE)

    frames = scene["fps"] * scene["duration"]
    for frame in range(frames):
        progress = frame / frames
        zoom = 1 + (picture["animate"]["zoom"][1] - 1) * progress
        margin = (1 - zoom) / 2
        target = skia.Rect.MakeXYWH(margin * width, margin * height, zoom * width, zoom * height)
        canvas.drawImageRect(photo, target, linear)

        canvas.save()
        canvas.translate(group["animate"]["x"][1] * progress, 0)
        canvas.saveLayerAlpha(panel, round(255 * group["opacity"]))
        canvas.drawRoundRect(panel, group["radius"], group["radius"], panel_paint)
        canvas.drawTextBlob(text, 0, 0, text_paint)
        canvas.restore()
        canvas.restore()
        sys.stdout.buffer.write(pixels.data)


if __name__ == "__main__":
    render(*(json.loads(Path(path).read_text()) for path in sys.argv[1:]))
