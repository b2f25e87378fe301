"""Times textfx beside its peers, in alternating runs, and prints the median ratios."""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from shlex import join

import against
import costs
import formats
import growth
import limits
import peer_libass
import services
from measure import TEXTFX, Memory, median_seconds, megabytes, memory, print_row, seconds
from workloads import DRAIN, HERO_MP4, WORKLOADS


def report_preview(folder: Path) -> None:
    root = Path(__file__).resolve().parents[2]
    subprocess.run([root / "scripts/setup", "browser"], check=True)
    subprocess.run([root / "scripts/setup-python"], check=True)
    script = root / "scripts/benchmark/preview_delay.py"
    subprocess.run([root / ".build/python-tools/bin/python", script, TEXTFX, folder], check=True)


REPORTS = {
    "costs": costs.report,
    "formats": formats.report,
    "growth": growth.report,
    "limits": limits.report,
    "preview": report_preview,
    "diff": services.report_diff,
    "serve": services.report_serve,
}
PARTS = [*WORKLOADS, *REPORTS]
# The workloads of --quick, each with its fastest peer.
QUICK_PEERS = {
    "hero-png": "libass",
    "hero-mp4": "libass",
    "hero-gif": "libass",
    "story-png": "libass",
    "wall-raw": "skia",
    "teaser-raw": "skia",
    "banners": "libass",
    "catalogue-jpg": "pillow",
    "catalogue-png": "pillow",
    "cards": "takumi",
    "glow": "skia",
    "turn": "skia",
}
# The workloads that write no file, with their frames.
RAW_FRAMES = {
    "wall-raw": 150,
    "wall-piped": 150,
    "teaser-raw": 120,
    "glow": 120,
    "turn": 60,
    "tilt": 60,
    "plasma": 60,
}
TEXT_BAND = "crop=1920:240:0:420"
# Stands in for ffmpeg, and keeps the frames and the command so that the encoder can be run alone.
RECORDER = """#!/bin/bash
printf '%q ' ffmpeg "${@:1:$#-1}" out/clip "-y" > encoder.sh
cat > frames.raw
exec ffmpeg "$@" < frames.raw
"""
# Copies a number of 1080p frames once and writes them out, with no drawing.
COPIER = """
import contextlib, fcntl, sys
with contextlib.suppress(OSError):
    fcntl.fcntl(1, fcntl.F_SETPIPE_SZ, 1 << 20)
blank = bytearray(b"x" * 1920 * 1080 * 4)
frame = bytearray(1920 * 1080 * 4)
for _ in range(int(sys.argv[1])):
    frame[:] = blank
    sys.stdout.buffer.write(frame)
"""
# Decodes photos at half their size, as both sides of the catalogue must.
DECODER = """
import sys
from PIL import Image
for name in sys.argv[1:]:
    photo = Image.open(name)
    photo.draft("RGB", (1080, 1080))
    photo.load()
"""


def band_psnr(folder: Path, video: str, reference: list[str]) -> float:
    """The luma PSNR of the text's band, against the same side's frames before encoding."""
    band = f"{TEXT_BAND},settb=1/30,setpts=N"
    graph = f"[0]{band}[a];[1]{band}[b];[a][b]psnr"
    command = ["ffmpeg", "-nostdin", "-i", video, *reference, "-lavfi", graph, "-f", "null", "-"]
    log = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stderr
    return float(re.findall(r"PSNR y:([\d.]+)", log)[-1])


def quality(folder: Path) -> dict[str, float]:
    """The decibels of each side of hero-mp4 whose frames can be had before encoding."""
    render = join([TEXTFX, "render", *HERO_MP4.flags(), "-o", "-", "--format", "y4m"])
    seconds(f"{render} > clean.y4m", folder)
    libass_frames = peer_libass.source(HERO_MP4.clip("libass", folder), "clip.ass")
    return {
        "textfx": band_psnr(folder, "textfx/clip.mp4", ["-i", "clean.y4m"]),
        "libass": band_psnr(folder, "libass/clip.mp4", ["-f", "lavfi", "-i", libass_frames]),
    }


def encoding_seconds(command: str, folder: Path) -> float:
    """How long ffmpeg alone takes over the frames that textfx gives it."""
    (folder / "recorder").write_text(RECORDER)
    (folder / "recorder").chmod(0o755)
    seconds(f"{command} --ffmpeg ./recorder", folder)
    return median_seconds("bash encoder.sh < frames.raw", folder)


def limit(name: str, command: str, folder: Path) -> str:
    """The time that is left if drawing costs nothing."""
    if name in RAW_FRAMES:
        copy = join([sys.executable, "-S", "-c", COPIER, str(RAW_FRAMES[name])])
        if name == "wall-piped":
            copy += DRAIN
        return f"{median_seconds(copy, folder):.2f} s to copy"
    if name == "hero-mp4":
        return f"{encoding_seconds(command, folder):.2f} s to encode"
    if name.startswith("catalogue"):
        decode = join([sys.executable, "-c", DECODER])
        both = f"ls photo-*.jpg | xargs -P $(nproc) -n 30 {decode}"
        return f"{median_seconds(both, folder):.2f} s to decode"
    if name == "burn-in":
        coding = "-preset veryfast -crf 18 -threads 2 -c:a copy"
        plain = f"ffmpeg -v error -i talk.mp4 {coding} out/clip.mp4"
        return f"{median_seconds(plain, folder, runs=1):.2f} s to re-encode"
    return f"{median_seconds('cp textfx/* out/', folder):.2f} s to copy"


def memory_cell(peak: Memory) -> str:
    if 0 < peak.own < peak.total - 1:
        return f"{peak.total:.0f} MB ({peak.own:.0f} its own)"
    return f"{peak.total:.0f} MB"


def time_each(commands: dict[str, str], folder: Path) -> dict[str, float]:
    return {side: seconds(command, folder, side) for side, command in commands.items()}


def compare(name: str, folder: Path, options: argparse.Namespace) -> None:
    """Prints a row for each side of a workload."""
    commands = WORKLOADS[name](folder, options.peer)
    peaks = {side: memory(command, folder, side) for side, command in commands.items()}
    runs = [time_each(commands, folder) for _ in range(options.pairs)]
    decibels = quality(folder) if name == "hero-mp4" else {}
    for side, command in commands.items():
        output = "" if name in RAW_FRAMES else f"{megabytes(folder / side):.2f} MB"
        if side in decibels:
            output += f", {decibels[side]:.1f} dB"
        if options.keep:
            shutil.copytree(folder / side, options.keep / name / side, dirs_exist_ok=True)
        if side == "textfx":
            title = name
            verdict = f"limit: {limit(name, command, folder)}"
        else:
            title = ""
            ratio = statistics.median(run[side] / run["textfx"] for run in runs)
            verdict = f"textfx is {ratio:.2f}x"
        taken = statistics.median(run[side] for run in runs)
        print_row(title, side, f"{taken:.2f} s", verdict, output, memory_cell(peaks[side]))


def glance(folder: Path) -> None:
    """One run of the fastest peer, beside the median of three of textfx."""
    print("| Workload | textfx | The fastest peer | |\n|---|---|---|---|")
    for name, side in QUICK_PEERS.items():
        commands = WORKLOADS[name](folder, [])
        own = statistics.median(seconds(commands["textfx"], folder, "textfx") for _ in range(3))
        peer = seconds(commands[side], folder, side)
        print_row(name, f"{own:.2f} s", f"{side}, {peer:.2f} s", f"textfx is {peer / own:.1f}x")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    add = parser.add_argument
    peers = ["moviepy", "chromium"]
    add("--only", action="append", choices=PARTS, help="run only this part; repeatable")
    add("--quick", action="store_true", help="one run of most workloads, in under three minutes")
    add("--peer", action="append", choices=peers, default=[], help="add to hero-mp4")
    add("--pairs", type=int, default=5, help="runs of each side (default 5)")
    add("--keep", type=Path, help="a folder in which to keep all sides' outputs, to compare them")
    add("--against", type=Path, help="another textfx binary, to time beside this one")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    if options.against:
        with tempfile.TemporaryDirectory() as folder:
            against.report(Path(folder), options.against.resolve(), options.only or PARTS)
        return
    if options.quick:
        with tempfile.TemporaryDirectory() as folder:
            glance(Path(folder))
        return

    parts = options.only or PARTS
    print(f"{len(os.sched_getaffinity(0))} cores, median of {options.pairs} runs")
    if any(name in WORKLOADS for name in parts):
        print("\n| Workload | Side | Time | | Output | Memory |\n|---|---|---|---|---|---|")
    for name in parts:
        with tempfile.TemporaryDirectory() as folder:
            if name in REPORTS:
                print()
                REPORTS[name](Path(folder))
            else:
                compare(name, Path(folder), options)


if __name__ == "__main__":
    main()
