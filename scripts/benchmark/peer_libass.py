"""ffmpeg with libass, given one positioned event for each glyph and frame."""

from pathlib import Path

from clip import BACKGROUND, FFMPEG, Clip


def write_script(clip: Clip, path: Path) -> None:
    # libass measures a font by its line height, not its em.
    rows = [
        f"[Script Info]\nScriptType: v4.00+\nPlayResX: {clip.width}\nPlayResY: {clip.height}\nYCbCr Matrix: None\n",
        "[V4+ Styles]\nFormat: Name, Fontname, Fontsize, PrimaryColour, Bold, Outline, Shadow, Alignment",
        f"Style: S,Inter,{clip.ascent + clip.descent:.2f},&H00FFFFFF,-1,{clip.stroke},0,7\n",
        "[Events]\nFormat: Layer, Start, End, Style, Text",
    ]
    for frame in range(clip.frames):
        start, end = (f"0:00:{max(edge - 0.5, 0) / clip.fps:05.2f}" for edge in (frame, frame + 1))
        for glyph in clip.glyphs:
            pose = clip.pose(glyph, frame)
            tags = f"\\pos({glyph.x:.3f},{glyph.baseline - clip.ascent + pose.dy:.3f})"
            if pose.opacity < 1 or pose.blur > 0:
                tags += f"\\alpha&H{round(255 * (1 - pose.opacity)):02X}&\\blur{pose.blur * 1.177:.2f}"
            if pose.opacity > 0:
                rows.append(f"Dialogue: 0,{start},{end},S,{{{tags}}}{glyph.text}")
    path.write_text("\n".join(rows) + "\n")


def source(clip: Clip, script: str) -> str:
    """The filters that make the frames. A picture is decoded once."""
    pixels = "yuv420p" if clip.output.endswith(".mp4") else "rgba" if clip.output == "-" else "rgb24"
    plain = f"color=c={BACKGROUND}:s={clip.width}x{clip.height}:r={clip.fps},format={pixels}"
    picture = f"movie={clip.picture},format={pixels},loop=-1:1,settb=1/{clip.fps},setpts=N,fps={clip.fps}"
    return f"{picture if clip.picture else plain},trim=end_frame={clip.frames},ass={script}"


def command(clip: Clip, script: str) -> list[str]:
    filters, options = clip.encoding()
    return [*FFMPEG, "-lavfi", f"{source(clip, script)},{filters}", *options]
