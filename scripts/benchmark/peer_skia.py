"""Skia from Python, drawing at subpixel positions into a pipe to ffmpeg.

Its arguments are clip files.
"""

import math
import sys

import numpy
import skia
from clip import BACKGROUND, Clip, load


def subpixel_font(clip: Clip) -> skia.Font:
    font = skia.Font(skia.Typeface.MakeFromFile(clip.font), clip.font_size)
    font.setSubpixel(True)
    font.setBaselineSnap(False)
    font.setHinting(skia.FontHinting.kNone)
    return font


def blob(font: skia.Font, ids: list[int], points: list[skia.Point]) -> skia.TextBlob:
    builder = skia.TextBlobBuilder()
    builder.allocRunPos(font, ids, points)
    return builder.make()


class Wave:
    """Draws all the glyphs in one call, with numpy to move them."""

    def __init__(self, clip: Clip) -> None:
        self.clip = clip
        self.font = subpixel_font(clip)
        self.fill = skia.Paint(AntiAlias=True, Color=skia.ColorWHITE)
        self.ids = [glyph.id for glyph in clip.glyphs]
        self.xs = [glyph.x for glyph in clip.glyphs]
        self.baselines = numpy.array([glyph.baseline for glyph in clip.glyphs])
        self.angles = 0.4 * numpy.array([glyph.number for glyph in clip.glyphs])

    def draw(self, canvas: skia.Canvas, frame: int) -> None:
        turn = math.tau * frame / self.clip.fps / self.clip.seconds
        ys = self.baselines + self.clip.amplitude * numpy.sin(turn + self.angles)
        points = list(map(skia.Point, self.xs, ys.tolist()))
        canvas.drawTextBlob(blob(self.font, self.ids, points), 0, 0, self.fill)


class Appear:
    """Draws each glyph with its own opacity and blur: all the strokes, then all the fills."""

    def __init__(self, clip: Clip) -> None:
        self.clip = clip
        self.font = subpixel_font(clip)
        self.fill = skia.Paint(AntiAlias=True, Color=skia.ColorWHITE)
        self.stroke = skia.Paint(AntiAlias=True, Color=skia.ColorBLACK)
        self.stroke.setStyle(skia.Paint.kStroke_Style)
        self.stroke.setStrokeWidth(2 * clip.stroke)
        self.stroke.setStrokeJoin(skia.Paint.kRound_Join)

    def draw(self, canvas: skia.Canvas, frame: int) -> None:
        poses = [self.clip.pose(glyph, frame) for glyph in self.clip.glyphs]
        for plain in [self.stroke, self.fill]:
            for glyph, pose in zip(self.clip.glyphs, poses, strict=True):
                if pose.opacity <= 0:
                    continue
                paint = skia.Paint(plain)
                paint.setAlphaf(pose.opacity)
                if pose.blur:
                    paint.setMaskFilter(skia.MaskFilter.MakeBlur(skia.kNormal_BlurStyle, pose.blur))
                point = skia.Point(glyph.x, glyph.baseline + pose.dy)
                canvas.drawTextBlob(blob(self.font, [glyph.id], [point]), 0, 0, paint)


def render(clip: Clip) -> None:
    effect = Wave(clip) if clip.amplitude else Appear(clip)
    pixels = numpy.zeros((clip.height, clip.width, 4), numpy.uint8)
    surface = skia.Surface(
        pixels, colorType=skia.kRGBA_8888_ColorType, alphaType=skia.kPremul_AlphaType
    )
    canvas = surface.getCanvas()
    canvas.clear(0xFF000000 | int(BACKGROUND[1:], 16))
    if clip.picture:
        canvas.drawImage(skia.Image.open(clip.picture), 0, 0)
    background = pixels.copy()

    encoder = None if clip.output == "-" else clip.encoder()
    stream = encoder.stdin if encoder and encoder.stdin else sys.stdout.buffer
    for frame in range(clip.frames):
        pixels[:] = background
        effect.draw(canvas, frame)
        stream.write(pixels.data)
    if encoder:
        encoder.communicate()


if __name__ == "__main__":
    for path in sys.argv[1:]:
        render(load(path))
