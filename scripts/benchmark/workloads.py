"""The workloads, each as one shell command for each side. What a side needs is made beforehand."""

import json
import random
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from shlex import join

import peer_libass
from clip import FFMPEG, Clip, Glyph
from measure import TEXTFX

HERE = Path(__file__).resolve().parent
WORDS = "fresh summer deals on every order with free delivery until the long weekend ends for all our members".split()
# A consumer that reads all that it is sent, as an encoder would.
DRAIN = " | cat"


@dataclass
class Job:
    text: str
    font_size: int
    output: str
    size: tuple[int, int] = (1920, 1080)
    fps: int = 30
    duration: int = 5
    amplitude: float = 0
    seconds: float = 5
    stroke: float = 0
    picture: str | None = None
    drain: str = ""


    def flags(self) -> list[str]:
        effect = ["wave", "--param", f"amplitude={self.amplitude}"] if self.amplitude else ["appear"]
        values = {"font-size": self.font_size, "size": "{}x{}".format(*self.size), "fps": self.fps}
        values |= {"duration": self.duration, "effect-duration": f"{self.seconds}", "stroke": f"{self.stroke}"}
        flags = ["--text", self.text, "--font", "Inter", "--weight", "bold", "--padding", "0", "--effect", *effect]
        flags += ["--background", self.picture] if self.picture else []
        return [*flags, "--quiet", *(f"--{name}={value}" for name, value in values.items())]

    def command(self) -> str:
        target = ["-", "--format", "rgba"] if self.output == "-" else [f"textfx/{self.output}"]
        return join([TEXTFX, "render", *self.flags(), "-o", *target]) + self.drain

    def clip(self, side: str, folder: Path) -> Clip:
        lines = json.loads(subprocess.check_output([TEXTFX, "layout", *self.flags()], cwd=folder))["lines"]
        slices = [piece for line in lines for run in line["runs"] for piece in run["slices"]]
        inked = [(piece, piece["glyphs"][0]) for piece in slices if piece["text"].strip()]
        glyphs = [Glyph(piece["text"], glyph["id"], glyph["x"], glyph["y"], piece["index"]) for piece, glyph in inked]
        output = "-" if self.output == "-" else f"{side}/{self.output}"
        return Clip(
            width=self.size[0],
            height=self.size[1],
            fps=self.fps,
            frames=self.fps * self.duration,
            font=lines[0]["runs"][0]["file"],
            font_size=self.font_size,
            ascent=lines[0]["ascent"],
            descent=lines[0]["descent"],
            slices=len(slices),
            glyphs=glyphs,
            amplitude=self.amplitude,
            seconds=self.seconds,
            stroke=self.stroke,
            picture=self.picture,
            output=output,
        )


def sentence(length: int, seed: int) -> str:
    chooser = random.Random(seed)
    return " ".join(chooser.choice(WORDS) for _ in range(length))[: length - 1] + "."


HERO = Job("Summer Sale: 50% off today", 120, "%04d.png", amplitude=20)
STORY = Job("Fresh picks\nfor the long\nweekend", 150, "%04d.png", (1080, 1920), 30, 4, 0, 3, 6, "grain.png")
WALL = Job("\n".join(sentence(98, seed) for seed in range(24)), 32, "-", amplitude=6)
BANNER = Job("{{text}}", 48, "{{row}}.gif", (600, 200), 25, 2, amplitude=8.64, seconds=2)


def python_peer(name: str) -> list[str]:
    return [sys.executable, str(HERE / f"peer_{name}.py")]


def single(job: Job, folder: Path, extra_peers: list[str]) -> dict[str, str]:
    if job.picture:
        grain = "gradients=1080x1920:c0=0x7a3b69:c1=0x14506b:x0=0:y0=0:x1=900:y1=1900,noise=alls=12:all_seed=1"
        picture = ["-f", "lavfi", "-i", grain, "-frames:v", "1", "-pix_fmt", "rgb24", job.picture]
        subprocess.run([*FFMPEG, *picture], cwd=folder, check=True)
    peer_libass.write_script(job.clip("libass", folder), folder / "clip.ass")
    commands = {"libass": peer_libass.command(job.clip("libass", folder), "clip.ass")}
    for name in ["skia", *(extra_peers if job.output.endswith(".mp4") else [])]:
        job.clip(name, folder).save(folder / f"{name}.json")
        commands[name] = [*python_peer(name), f"{name}.json"]
    return {"textfx": job.command()} | {name: join(command) + job.drain for name, command in commands.items()}


def write_table(path: Path, rows: int) -> list[str]:
    texts = [f"Offer {row + 1}: {sentence(11, row)}" for row in range(rows)]
    path.write_text("text\n" + "\n".join(texts) + "\n")
    return texts


def banners(folder: Path, _: list[str]) -> dict[str, str]:
    for row, text in enumerate(write_table(folder / "rows.csv", 100), start=1):
        job = replace(BANNER, text=text, output=f"{row}.gif")
        peer_libass.write_script(job.clip("libass", folder), folder / f"{row}.ass")
        job.clip("skia", folder).save(folder / f"{row}.json")
    template = replace(BANNER, text="a", output="ROW.gif").clip("libass", folder)
    return {
        "textfx": join([TEXTFX, "batch", "rows.csv", *BANNER.flags(), "-o", f"textfx/{BANNER.output}"]),
        "libass": "seq 100 | xargs -P $(nproc) -I ROW " + join(peer_libass.command(template, "ROW.ass")),
        "skia": "seq -f %g.json 100 | xargs -P $(nproc) -n 25 " + join(python_peer("skia")),
    }


def write_captions(path: Path, duration: int) -> None:
    def clock(time: int) -> str:
        return f"{time // 3600:02}:{time // 60 % 60:02}:{time % 60:02},000"

    cues = (f"{t // 2 + 1}\n{clock(t)} --> {clock(t + 2)}\n{sentence(44, t)}\n" for t in range(0, duration, 2))
    path.write_text("\n".join(cues))


def burn_in(folder: Path, _: list[str]) -> dict[str, str]:
    write_captions(folder / "talk.srt", 60)
    sources = ["-f", "lavfi", "-i", "testsrc2=1080x1920:r=30:d=60", "-f", "lavfi", "-i", "sine=d=60"]
    coding = ["-pix_fmt", "yuv420p", "-colorspace", "bt709", "-preset", "veryfast"]
    subprocess.run([*FFMPEG, *sources, *coding, "talk.mp4"], cwd=folder, check=True)
    # The size, place and plate of the style `plain`, in the units of libass's default script, which is 288 tall.
    look = "FontName=Inter Medium,Fontsize=9.8,BorderStyle=3,Outline=0.6,OutlineColour=&H3B000000,MarginV=103"
    encoding = ["-c:v", "libx264", "-preset", "veryfast", "-crf", "18", "-threads", "2", "-c:a", "copy"]
    peer = ["-i", "talk.mp4", "-vf", f"subtitles=talk.srt:force_style='{look}'", *encoding, "-movflags", "+faststart"]
    own = ["captions", "talk.srt", "--over", "talk.mp4", "--jobs", "2", "--quiet", "-o", "textfx/clip.mp4"]
    return {"textfx": join([TEXTFX, *own]), "libass": join([*FFMPEG, *peer, "libass/clip.mp4"])}


HERO_MP4 = replace(HERO, output="clip.mp4")
WORKLOADS: dict[str, Callable[[Path, list[str]], dict[str, str]]] = {
    "hero-png": lambda folder, peers: single(HERO, folder, peers),
    "hero-mp4": lambda folder, peers: single(HERO_MP4, folder, peers),
    "hero-gif": lambda folder, peers: single(replace(HERO, output="clip.gif", fps=25), folder, peers),
    "story-png": lambda folder, peers: single(STORY, folder, peers),
    "wall-raw": lambda folder, peers: single(WALL, folder, peers),
    "wall-piped": lambda folder, peers: single(replace(WALL, drain=DRAIN), folder, peers),
    "banners": banners,
    "burn-in": burn_in,
}
