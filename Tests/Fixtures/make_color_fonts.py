#!/usr/bin/env python3
"""Writes colr0.ttf, colr1.ttf and sbix.ttf, in which U+1F600 is a red square. sbix takes its picture from red.png."""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables.sbixGlyph import Glyph
from fontTools.ttLib.tables.sbixStrike import Strike


def base(name):
    square = TTGlyphPen(None)
    square.moveTo((0, -200))
    for point in [(0, 800), (1000, 800), (1000, -200)]:
        square.lineTo(point)
    square.closePath()
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "face": TTGlyphPen(None).glyph(), "square": square.glyph()}
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({0x1F600: "face"})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": name, "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    return builder


solid = {"Format": 10, "Glyph": "square", "Paint": {"Format": 2, "PaletteIndex": 0, "Alpha": 1}}
for version, layers in enumerate([[("square", 0)], solid]):
    font = base(f"colr{version}")
    font.setupCOLR({"face": layers}, version=version)
    font.setupCPAL([[(1, 0, 0, 1)]])
    font.save(f"colr{version}.ttf")

font = base("sbix")
strike = Strike(ppem=32)
strike.glyphs["face"] = Glyph(glyphName="face", graphicType="png ", imageData=Path("red.png").read_bytes())
font.font["sbix"] = newTable("sbix")
font.font["sbix"].strikes[32] = strike
font.save("sbix.ttf")
