"""Skia from Python, drawing at subpixel positions into a pipe to ffmpeg. Its arguments are clip files."""

import math
import sys

import numpy
import skia
from clip import BACKGROUND, Clip, load


def blob(font: skia.Font, ids: list[int], points: list[skia.Point]) -> skia.TextBlob:
    builder = skia.TextBlobBuilder()
    builder.allocRunPos(font, ids, points)
    return builder.make()


def draw_appear(canvas: skia.Canvas, clip: Clip, font: skia.Font, frame: int) -> None:
    stroke = skia.Paint(AntiAlias=True, Color=skia.ColorBLACK, Style=skia.Paint.kStroke_Style)
    stroke.setStrokeWidth(2 * clip.stroke)
    stroke.setStrokeJoin(skia.Paint.kRound_Join)
    poses = [(glyph, clip.pose(glyph, frame)) for glyph in clip.glyphs]
    for plain in [stroke, skia.Paint(AntiAlias=True, Color=skia.ColorWHITE)]:
        for glyph, pose in (pair for pair in poses if pair[1].opacity > 0):
            paint = skia.Paint(plain)
            paint.setAlphaf(pose.opacity)
            if pose.blur:
                paint.setMaskFilter(skia.MaskFilter.MakeBlur(skia.kNormal_BlurStyle, pose.blur))
            canvas.drawTextBlob(blob(font, [glyph.id], [skia.Point(glyph.x, glyph.baseline + pose.dy)]), 0, 0, paint)


def render(clip: Clip) -> None:
    font = skia.Font(skia.Typeface.MakeFromFile(clip.font), clip.font_size)
    font.setSubpixel(True)
    font.setBaselineSnap(False)
    font.setHinting(skia.FontHinting.kNone)
    pixels = numpy.zeros((clip.height, clip.width, 4), numpy.uint8)
    surface = skia.Surface(pixels, colorType=skia.kRGBA_8888_ColorType, alphaType=skia.kPremul_AlphaType)
    canvas, white = surface.getCanvas(), skia.Paint(AntiAlias=True, Color=skia.ColorWHITE)
    canvas.clear(0xFF000000 | int(BACKGROUND[1:], 16))
    if clip.picture:
        canvas.drawImage(skia.Image.open(clip.picture), 0, 0)
    background = pixels.copy()
    _, ids, xs, baselines, numbers = zip(*clip.glyphs, strict=True)
    bases, angles = numpy.array(baselines), 0.4 * numpy.array(numbers)
    encoder = None if clip.output == "-" else clip.encoder()
    stream = encoder.stdin if encoder and encoder.stdin else sys.stdout.buffer
    for frame in range(clip.frames):
        pixels[:] = background
        if clip.amplitude:
            ys = bases + clip.amplitude * numpy.sin(math.tau * frame / clip.fps / clip.seconds + angles)
            canvas.drawTextBlob(blob(font, list(ids), list(map(skia.Point, xs, ys.tolist()))), 0, 0, white)
        else:
            draw_appear(canvas, clip, font, frame)
        stream.write(pixels.data)
    if encoder:
        encoder.communicate()


if __name__ == "__main__":
    for path in sys.argv[1:]:
        render(load(path))
