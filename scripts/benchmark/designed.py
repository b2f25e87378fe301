"""The workloads of designed scenes: gradients, turned pictures, cards, and many short videos."""

import json
import subprocess
import sys
from pathlib import Path
from shlex import join
from typing import Any

import photos
from clip import FFMPEG, H264
from copy_text import FONT, sentence
from measure import TEXTFX
from motions import GLOW, PLASMA, PLASMA_SHADER, TILT, TURN, Motion

HERE = Path(__file__).resolve().parent
CARD_ROWS = 200
CARD: dict[str, Any] = {
    "version": 2,
    "size": "1200x630",
    "background": "linear-gradient(135deg, #24345C, #0B1120)",
    "styles": {"default": {"font": FONT, "align": "start", "wrap": "greedy"}},
    "layers": [
        {"text": "{{label}}", "font-size": 28, "color": "#8AB4FF", "box": [80, 70, 1040, 40]},
        {"text": "{{title}}", "font-size": 72, "box": [80, 150, 1040, 330]},
        {"text": "{{footer}}", "font-size": 28, "color": "#94A3B8", "box": [80, 520, 1040, 40]},
    ],
}


def write_cards(folder: Path, rows: int) -> str:
    """Returns the name of their table."""
    cards = [
        {
            "label": f"ISSUE {row + 1}",
            "title": sentence(40 + row % 30, row).capitalize(),
            "footer": f"example.com · {row % 9 + 2} min read",
        }
        for row in range(rows)
    ]
    (folder / "card.json").write_text(json.dumps(CARD))
    (folder / f"cards-{rows}.json").write_text(json.dumps(cards))
    return f"cards-{rows}.json"


def cards(rows: int, folder: Path, _: list[str]) -> dict[str, str]:
    table = write_cards(folder, rows)
    own = [TEXTFX, "batch", table, "--scene", "card.json", "--quiet", "-o", "textfx/{{row}}.png"]
    return {
        "textfx": join(own),
        "takumi": join([sys.executable, str(HERE / "peer_takumi.py"), table, FONT]),
    }


def raw_frames(name: str, motion: Motion, folder: Path) -> dict[str, str]:
    photos.write_photo(folder / "photo.jpg", 2400, 1350, sigma=2)
    (folder / f"{name}.json").write_text(json.dumps(motion.scene()))
    own = [TEXTFX, "render", "--scene", f"{name}.json", "--quiet", "-o", "-", "--format", "rgba"]
    peer = join([sys.executable, str(HERE / "motions.py"), name])
    return {"textfx": join(own), "skia": peer}


def glow(folder: Path, _: list[str]) -> dict[str, str]:
    return raw_frames("glow", GLOW, folder)


def turn(folder: Path, _: list[str]) -> dict[str, str]:
    return raw_frames("turn", TURN, folder)


def tilt(folder: Path, _: list[str]) -> dict[str, str]:
    return raw_frames("tilt", TILT, folder)


def plasma(folder: Path, _: list[str]) -> dict[str, str]:
    (folder / "plasma-shader.json").write_text(json.dumps(PLASMA_SHADER))
    return raw_frames("plasma", PLASMA, folder)


def personalised(folder: Path, _: list[str]) -> dict[str, str]:
    picture = ["-f", "lavfi", "-i", "testsrc2=1280x720:r=30:d=6", "-f", "lavfi", "-i", "sine=d=6"]
    coding = ["-pix_fmt", "yuv420p", "-colorspace", "bt709", "-preset", "veryfast"]
    subprocess.run([*FFMPEG, *picture, *coding, "thanks.mp4"], cwd=folder, check=True)
    (folder / "names.csv").write_text("name\n" + "".join(f"Guest{row}\n" for row in range(8)))
    own = [TEXTFX, "batch", "names.csv", "--text", "Thank you, {{name}}", "--effect", "fade"]
    own += ["--font", FONT, "--font-size", "72", "--stroke", "3", "--over", "thanks.mp4", "--quiet"]
    words = f"drawtext=fontfile={FONT}:text='Thank you, NAME':fontsize=72:fontcolor=white:borderw=3"
    place = "x=(w-tw)/2:y=(h-th)/2:alpha='min(t/0.6,1)'"
    peer = [*FFMPEG, "-i", "thanks.mp4", "-vf", f"{words}:{place}", *H264, "-threads", "1"]
    peer += ["-c:a", "copy", "-movflags", "+faststart", "drawtext/NAME.mp4"]
    return {
        "textfx": join([*own, "-o", "textfx/{{row}}.mp4"]),
        "drawtext": "tail -n +2 names.csv | xargs -P $(nproc) -I NAME " + join(peer),
    }
