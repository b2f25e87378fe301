"""The CPU time of every built-in scene in every format, with ffmpeg's."""

import json
import subprocess
from pathlib import Path

from costs import cpu_seconds
from measure import TEXTFX, print_row

OUTPUTS = {
    "PNG still": "a.png",
    "JPEG": "a.jpg",
    "PNG frames": "frames/",
    "GIF": "a.gif",
    "APNG": "a.apng",
    "WebP": "a.webp",
    "MP4": "a.mp4",
    "WebM": "a.webm",
    "MOV": "a.mov",
    "SVG": "a.svg",
    "Lottie": "a.json",
}
# A third of 1080p in each direction keeps the slow encoders within minutes.
SIZE = "640x360"
# MP4 and JPEG have no alpha.
CLEAR = ("badge", "lower-third", "readme-header")
MOVING_GROUND = ("launch",)


def report(folder: Path) -> None:
    print_row(f"CPU ms for each second of {SIZE}; for a still, in all", *OUTPUTS)
    print("|---" * (len(OUTPUTS) + 1) + "|")
    for entry in json.loads(subprocess.check_output([TEXTFX, "scenes", "--json"])):
        command = [TEXTFX, "render", "--scene", entry["name"], "--size", SIZE, "--quiet"]
        plan = subprocess.run([*command, "--dry-run", "--json"], capture_output=True, check=True)
        seconds = json.loads(plan.stdout)["outputs"][0]["duration"]
        cells = []
        for output in OUTPUTS.values():
            if entry["name"] in MOVING_GROUND and output in ("a.svg", "a.json"):
                cells.append("refused")
                continue
            ground = ["--background", "#334155"] if entry["name"] in CLEAR else []
            taken = cpu_seconds([*command, *ground, "-o", output], folder)
            cells.append(f"{1000 * taken / (1 if output in ('a.png', 'a.jpg') else seconds):.0f}")
        print_row(f"`{entry['name']}`", *cells)
