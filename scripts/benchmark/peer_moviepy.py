"""MoviePy, with a text clip for each glyph. It places them at whole pixels."""

import sys

from clip import BACKGROUND, Clip, Glyph, load
from moviepy import ColorClip, CompositeVideoClip, TextClip


def letter(clip: Clip, glyph: Glyph) -> TextClip:
    text = TextClip(
        font=clip.font,
        text=glyph.text,
        font_size=clip.font_size,
        color="white",
        size=(round(1.2 * clip.font_size), round(clip.ascent + clip.descent)),
        horizontal_align="left",
        vertical_align="top",
    )
    top = glyph.baseline - clip.ascent
    return text.with_position(lambda time: (glyph.x, top + clip.pose(glyph, time * clip.fps).dy))


def render(clip: Clip) -> None:
    color = tuple(bytes.fromhex(BACKGROUND[1:]))
    background = ColorClip((clip.width, clip.height), color=color)
    letters = [letter(clip, glyph) for glyph in clip.glyphs]
    video = CompositeVideoClip([background, *letters], use_bgclip=True)
    video = video.with_duration(clip.frames / clip.fps)
    video.write_videofile(
        clip.output, fps=clip.fps, preset="veryfast", ffmpeg_params=["-crf", "18"], logger=None
    )


if __name__ == "__main__":
    render(load(sys.argv[1]))
