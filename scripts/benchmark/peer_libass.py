"""ffmpeg with libass, given one positioned event for each glyph and frame."""

from pathlib import Path

from clip import BACKGROUND, FFMPEG, Clip, Glyph, Pose


def header(clip: Clip) -> list[str]:
    # libass measures a font by its line height, not its em.
    font_size = clip.ascent + clip.descent
    return [
        "[Script Info]",
        "ScriptType: v4.00+",
        f"PlayResX: {clip.width}",
        f"PlayResY: {clip.height}",
        "YCbCr Matrix: None",
        "",
        "[V4+ Styles]",
        "Format: Name, Fontname, Fontsize, PrimaryColour, Bold, Outline, Shadow, Alignment",
        f"Style: S,Inter,{font_size:.2f},&H00FFFFFF,-1,{clip.stroke},0,7",
        "",
        "[Events]",
        "Format: Layer, Start, End, Style, Text",
    ]


def time_before(clip: Clip, frame: int) -> str:
    """Halfway between a frame and the one before it."""
    seconds = max(frame - 0.5, 0) / clip.fps
    return f"0:00:{seconds:05.2f}"


def tags(clip: Clip, glyph: Glyph, pose: Pose) -> str:
    top = glyph.baseline - clip.ascent + pose.dy
    text = f"\\pos({glyph.x:.3f},{top:.3f})"
    if pose.opacity < 1 or pose.blur > 0:
        transparency = round(255 * (1 - pose.opacity))
        text += f"\\alpha&H{transparency:02X}&\\blur{pose.blur * 1.177:.2f}"
    return "{" + text + "}"


def write_script(clip: Clip, path: Path) -> None:
    rows = header(clip)
    for frame in range(clip.frames):
        start = time_before(clip, frame)
        end = time_before(clip, frame + 1)
        for glyph in clip.glyphs:
            pose = clip.pose(glyph, frame)
            if pose.opacity > 0:
                rows.append(f"Dialogue: 0,{start},{end},S,{tags(clip, glyph, pose)}{glyph.text}")
    path.write_text("\n".join(rows) + "\n")


def pixel_format(clip: Clip) -> str:
    if clip.output.endswith(".mp4"):
        return "yuv420p"
    if clip.output == "-":
        return "rgba"
    return "rgb24"


def source(clip: Clip, script: str) -> str:
    """The filters that make the frames. A picture is decoded once."""
    pixels = f"format={pixel_format(clip)}"
    if clip.picture:
        repeat = f"loop=-1:1,settb=1/{clip.fps},setpts=N,fps={clip.fps}"
        background = f"movie={clip.picture},{pixels},{repeat}"
    else:
        background = f"color=c={BACKGROUND}:s={clip.width}x{clip.height}:r={clip.fps},{pixels}"
    return f"{background},trim=end_frame={clip.frames},ass={script}"


def command(clip: Clip, script: str) -> list[str]:
    encoding = clip.encoding()
    return [*FFMPEG, "-lavfi", f"{source(clip, script)},{encoding.filters}", *encoding.options]
