"""MoviePy, with a text clip for each glyph. It places them at whole pixels."""

import sys

from clip import BACKGROUND, Clip, Glyph, load
from moviepy import ColorClip, CompositeVideoClip, TextClip


def letter(clip: Clip, glyph: Glyph) -> TextClip:
    box = (round(1.2 * clip.font_size), round(clip.ascent + clip.descent))
    corner = {"horizontal_align": "left", "vertical_align": "top"}
    text = TextClip(font=clip.font, text=glyph.text, font_size=clip.font_size, color="white", size=box, **corner)
    return text.with_position(lambda t: (glyph.x, glyph.baseline - clip.ascent + clip.pose(glyph, t * clip.fps).dy))


def render(clip: Clip) -> None:
    ground = ColorClip((clip.width, clip.height), color=tuple(bytes.fromhex(BACKGROUND[1:])))
    video = CompositeVideoClip([ground, *(letter(clip, glyph) for glyph in clip.glyphs)], use_bgclip=True)
    options = {"preset": "veryfast", "ffmpeg_params": ["-crf", "18"], "logger": None}
    video.with_duration(clip.frames / clip.fps).write_videofile(clip.output, fps=clip.fps, **options)


if __name__ == "__main__":
    render(load(sys.argv[1]))
