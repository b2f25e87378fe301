"""The workloads, each as one shell command for each side. What a side needs is made beforehand."""

import json
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from shlex import join
from typing import Any, NamedTuple

import designed
import peer_libass
import photos
from clip import FFMPEG, H264, Clip, Glyph
from copy_text import FONT, sentence
from measure import TEXTFX

HERE = Path(__file__).resolve().parent
# A consumer that reads all that it is sent, as an encoder would.
DRAIN = " | cat"


class Size(NamedTuple):
    """Of a canvas, in pixels."""

    width: int
    height: int


FULL_HD = Size(1920, 1080)


@dataclass
class Job:
    """One animated text, which can be put as flags for textfx and as a clip for a peer."""

    text: str
    font_size: int
    output: str
    size: Size = FULL_HD
    fps: int = 30
    duration: int = 5
    # Of a wave; without one, the effect is `appear`.
    amplitude: float = 0
    # The effect's duration.
    seconds: float = 5
    stroke: float = 0
    picture: str | None = None
    drain: str = ""

    def flags(self) -> list[str]:
        flags = ["--text", self.text, "--font", "Inter", "--weight", "bold", "--padding", "0"]
        if self.amplitude:
            flags += ["--effect", "wave", "--param", f"amplitude={self.amplitude}"]
        else:
            flags += ["--effect", "appear"]
        if self.picture:
            flags += ["--background", self.picture]
        return [
            *flags,
            "--quiet",
            f"--font-size={self.font_size}",
            f"--size={self.size.width}x{self.size.height}",
            f"--fps={self.fps}",
            f"--duration={self.duration}",
            f"--effect-duration={self.seconds}",
            f"--stroke={self.stroke}",
        ]

    def command(self) -> str:
        target = ["-", "--format", "rgba"] if self.output == "-" else [f"textfx/{self.output}"]
        return join([TEXTFX, "render", *self.flags(), "-o", *target]) + self.drain

    def clip(self, side: str, folder: Path) -> Clip:
        layout = subprocess.check_output([TEXTFX, "layout", *self.flags()], cwd=folder)
        lines = json.loads(layout)["lines"]
        slices = [piece for line in lines for run in line["runs"] for piece in run["slices"]]
        return Clip(
            width=self.size.width,
            height=self.size.height,
            fps=self.fps,
            frames=self.fps * self.duration,
            font=lines[0]["runs"][0]["file"],
            font_size=self.font_size,
            ascent=lines[0]["ascent"],
            descent=lines[0]["descent"],
            slices=len(slices),
            glyphs=[first_glyph(piece) for piece in slices if piece["text"].strip()],
            amplitude=self.amplitude,
            seconds=self.seconds,
            stroke=self.stroke,
            picture=self.picture,
            output="-" if self.output == "-" else f"{side}/{self.output}",
        )


def first_glyph(piece: Any) -> Glyph:
    """Of a slice that `textfx layout` printed."""
    glyph = piece["glyphs"][0]
    return Glyph(piece["text"], glyph["id"], glyph["x"], glyph["y"], piece["index"])


def long_text(length: int) -> str:
    """Paragraphs of 1,000 characters, with their line breaks."""
    return "\n".join(sentence(999, seed) for seed in range(length // 1000))


HERO = Job(text="Summer Sale: 50% off today", font_size=120, output="%04d.png", amplitude=20)
HERO_MP4 = replace(HERO, output="clip.mp4")
STORY = Job(
    text="Fresh picks\nfor the long\nweekend",
    font_size=150,
    output="%04d.png",
    size=Size(1080, 1920),
    duration=4,
    seconds=3,
    stroke=6,
    picture="grain.png",
)
WALL = Job(
    text="\n".join(sentence(98, seed) for seed in range(24)),
    font_size=32,
    output="-",
    amplitude=6,
)
BANNER = Job(
    text="{{text}}",
    font_size=48,
    output="{{row}}.gif",
    size=Size(600, 200),
    fps=25,
    duration=2,
    amplitude=8.64,
    seconds=2,
)


def write_table(path: Path, rows: int) -> list[str]:
    texts = [f"Offer {row + 1}: {sentence(11, row)}" for row in range(rows)]
    path.write_text("text\n" + "\n".join(texts) + "\n")
    return texts


def write_captions(path: Path, duration: int) -> None:
    def clock(time: int) -> str:
        return f"{time // 3600:02}:{time // 60 % 60:02}:{time % 60:02},000"

    cues = []
    for number, start in enumerate(range(0, duration, 2), start=1):
        cues.append(f"{number}\n{clock(start)} --> {clock(start + 2)}\n{sentence(44, start)}\n")
    path.write_text("\n".join(cues))


def write_talk(folder: Path, name: str) -> None:
    picture = ["-f", "lavfi", "-i", "testsrc2=1080x1920:r=30:d=60"]
    sound = ["-f", "lavfi", "-i", "sine=d=60"]
    coding = ["-pix_fmt", "yuv420p", "-colorspace", "bt709", "-preset", "veryfast"]
    subprocess.run([*FFMPEG, *picture, *sound, *coding, name], cwd=folder, check=True)


def python_peer(name: str) -> list[str]:
    return [sys.executable, str(HERE / f"peer_{name}.py")]


def single(job: Job, folder: Path, extra_peers: list[str]) -> dict[str, str]:
    if job.picture:
        photos.write_photo(folder / job.picture, *job.size, sigma=2)
    commands = {"textfx": job.command()}

    libass_clip = job.clip("libass", folder)
    peer_libass.write_script(libass_clip, folder / "clip.ass")
    commands["libass"] = join(peer_libass.command(libass_clip, "clip.ass")) + job.drain

    peers = ["skia"]
    if job.output.endswith(".mp4"):
        peers += extra_peers
    for name in peers:
        job.clip(name, folder).save(folder / f"{name}.json")
        commands[name] = join([*python_peer(name), f"{name}.json"]) + job.drain
    return commands


def banners(folder: Path, _: list[str]) -> dict[str, str]:
    texts = write_table(folder / "rows.csv", 100)
    for row, text in enumerate(texts, start=1):
        job = replace(BANNER, text=text, output=f"{row}.gif")
        peer_libass.write_script(job.clip("libass", folder), folder / f"{row}.ass")
        job.clip("skia", folder).save(folder / f"{row}.json")
    template = replace(BANNER, text="a", output="ROW.gif").clip("libass", folder)
    libass_row = join(peer_libass.command(template, "ROW.ass"))
    output = f"textfx/{BANNER.output}"
    return {
        "textfx": join([TEXTFX, "batch", "rows.csv", *BANNER.flags(), "-o", output]),
        "libass": "seq 100 | xargs -P $(nproc) -I ROW " + libass_row,
        "skia": "seq -f %g.json 100 | xargs -P $(nproc) -n 25 " + join(python_peer("skia")),
    }


def burn_in(folder: Path, _: list[str]) -> dict[str, str]:
    write_captions(folder / "talk.srt", 60)
    write_talk(folder, "talk.mp4")
    own = [TEXTFX, "captions", "talk.srt", "--over", "talk.mp4", "--jobs", "2", "--quiet"]
    # The size, place and plate of the style `plain`, in the units of libass's default script, which
    # is 288 tall.
    font = "FontName=Inter Medium,Fontsize=9.8"
    plate = "BorderStyle=3,Outline=0.6,OutlineColour=&H3B000000"
    subtitles = f"subtitles=talk.srt:force_style='{font},{plate},MarginV=103'"
    peer = [*FFMPEG, "-i", "talk.mp4", "-vf", subtitles]
    peer += [*H264, "-threads", "2", "-c:a", "copy", "-movflags", "+faststart"]
    return {
        "textfx": join([*own, "-o", "textfx/clip.mp4"]),
        "libass": join([*peer, "libass/clip.mp4"]),
    }


def teaser(folder: Path, _: list[str]) -> dict[str, str]:
    """A zooming photo under a sliding, half-transparent group. libass has no such thing."""
    photos.write_photo(folder / "photo.png", 2400, 1350, sigma=2)
    photo = {
        "image": "photo.png",
        "fit": "cover",
        "box": [0, 0, *FULL_HD],
        "animate": {"zoom": [1, 1.2]},
    }
    group = {
        "box": [260, 640, 1200, 300],
        "background": "#14213D",
        "radius": 32,
        "opacity": 0.8,
        "animate": {"x": [0, 200]},
        "layers": [{"text": HERO.text, "font": "Inter", "weight": "bold", "font-size": 84}],
    }
    scene = {"version": 2, "size": "1920x1080", "fps": 30, "duration": 4, "layers": [photo, group]}
    (folder / "teaser.json").write_text(json.dumps(scene))
    flags = ["--scene", "teaser.json", "--quiet"]
    (folder / "layout.json").write_bytes(
        subprocess.check_output([TEXTFX, "layout", *flags], cwd=folder)
    )
    return {
        "textfx": join([TEXTFX, "render", *flags, "-o", "-", "--format", "rgba"]),
        "skia": join([*python_peer("skia_teaser"), "teaser.json", "layout.json"]),
    }


def catalogue_command(table: str, output: str) -> str:
    look = ["--font", FONT, "--font-size", "96", "--padding", "0", "--size", "1080x1080"]
    row = ["--text", "{{text}}", "--background", "{{photo}}"]
    return join([TEXTFX, "batch", table, *row, *look, "--quiet", "-o", output])


def catalogue(ending: str, folder: Path, _: list[str]) -> dict[str, str]:
    table = photos.write_catalogue(folder, 60)
    return {
        "textfx": catalogue_command(table, "textfx/{{row}}." + ending),
        "pillow": join([*python_peer("pillow"), table, FONT, ending]),
        "libvips": join([*python_peer("libvips"), table, FONT, ending]),
    }


# Each takes a folder to prepare and the extra peers, and gives each side's command.
WORKLOADS: dict[str, Callable[[Path, list[str]], dict[str, str]]] = {
    "hero-png": partial(single, HERO),
    "hero-mp4": partial(single, HERO_MP4),
    "hero-gif": partial(single, replace(HERO, output="clip.gif", fps=25)),
    "story-png": partial(single, STORY),
    "wall-raw": partial(single, WALL),
    "wall-piped": partial(single, replace(WALL, drain=DRAIN)),
    "teaser-raw": teaser,
    "banners": banners,
    "catalogue-jpg": partial(catalogue, "jpg"),
    "catalogue-png": partial(catalogue, "png"),
    "burn-in": burn_in,
    "cards": partial(designed.cards, designed.CARD_ROWS),
    "one-card": partial(designed.cards, 1),
    "glow": designed.glow,
    "turn": designed.turn,
    "tilt": designed.tilt,
    "plasma": designed.plasma,
    "personalised": designed.personalised,
}
