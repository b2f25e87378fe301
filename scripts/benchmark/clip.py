"""A clip as the peers get it: glyphs at textfx's own positions, and the formula that moves them."""

import json
import math
import subprocess
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

FFMPEG = ["ffmpeg", "-nostdin", "-v", "error", "-y"]
H264 = ["-c:v", "libx264", "-preset", "veryfast", "-crf", "18"]
BACKGROUND = "#101828"


class Glyph(NamedTuple):
    """A glyph at rest. `number` is its slice's place in the text."""

    text: str
    id: int
    x: float
    baseline: float
    number: int


class Pose(NamedTuple):
    """How a glyph departs from rest in one frame."""

    dy: float
    opacity: float = 1
    blur: float = 0


class Encoding(NamedTuple):
    """The filters and options with which every peer has ffmpeg write the output."""

    filters: str
    options: list[str]


def clamp(x: float) -> float:
    return min(max(x, 0), 1)


def ease_in(x: float) -> float:
    """CSS's cubic-bezier(0.42, 0, 1, 1), by bisection."""
    if not 0 < x < 1:
        return clamp(x)
    low = 0.0
    high = 1.0
    for _ in range(16):
        t = (low + high) / 2
        if 3 * 0.42 * t * (1 - t) ** 2 + 3 * t * t * (1 - t) + t**3 < x:
            low = t
        else:
            high = t
    return 3 * low * low * (1 - low) + low**3


def spring(seconds: float, duration: float, bounce: float) -> float:
    omega = math.tau / duration
    zeta = 1 - bounce
    damped = omega * math.sqrt(1 - zeta * zeta)
    swing = math.cos(damped * seconds) + zeta * omega / damped * math.sin(damped * seconds)
    return 1 - math.exp(-zeta * omega * seconds) * swing


@dataclass
class Clip:
    """All that a peer needs to draw and write what textfx does."""

    width: int
    height: int
    fps: int
    frames: int
    font: str
    font_size: float
    ascent: float
    descent: float
    slices: int
    glyphs: list[Glyph]
    # Of a wave; without one, the effect is `appear`.
    amplitude: float
    seconds: float
    stroke: float
    picture: str | None
    output: str

    def pose(self, glyph: Glyph, frame: int) -> Pose:
        phase = frame / self.fps / self.seconds
        if self.amplitude:
            return Pose(self.amplitude * math.sin(math.tau * phase + 0.4 * glyph.number))
        delay = 0.5 * glyph.number / (self.slices - 1)
        progress = clamp((0.9 * phase - delay) / 0.4)
        blur = (self.ascent + self.descent) / 16 * ease_in(1 - progress)
        lift = 0 if progress == 1 else self.descent * (1 - spring(0.4 * progress, 0.35, 0.55))
        return Pose(lift, ease_in(1.4 * progress), blur)

    def encoding(self) -> Encoding:
        if self.output.endswith(".png"):
            options = ["-compression_level", "1"]
            if self.picture:
                options += ["-pred", "up"]
            return Encoding("format=rgb24", [*options, "-start_number", "0", self.output])
        if self.output.endswith(".mp4"):
            return Encoding("format=yuv420p", [*H264, self.output])
        if self.output.endswith(".gif"):
            return Encoding("split[a][b];[a]palettegen[p];[b][p]paletteuse", [self.output])
        return Encoding("format=rgba", ["-f", "rawvideo", "-"])

    def encoder(self, source: list[str] | None = None) -> subprocess.Popen[bytes]:
        """ffmpeg, waiting for frames that are RGBA unless `source` says otherwise."""
        raw = ["-f", "rawvideo", "-pix_fmt", "rgba", "-s", f"{self.width}x{self.height}"]
        encoding = self.encoding()
        command = [*FFMPEG, *(source or raw), "-r", f"{self.fps}", "-i", "-"]
        command += ["-lavfi", encoding.filters, *encoding.options]
        return subprocess.Popen(command, stdin=subprocess.PIPE)

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self)))


def load(path: str) -> Clip:
    clip = Clip(**json.loads(Path(path).read_text()))
    clip.glyphs = [Glyph(*glyph) for glyph in clip.glyphs]
    return clip
