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
import growth
import limits
import peer_libass
from measure import TEXTFX, median_seconds, megabytes, memory, seconds
from workloads import DRAIN, HERO_MP4, WORKLOADS

TEXT_BAND = "crop=1920:240:0:420"
# Stands in for ffmpeg, and keeps the frames and the command so that the encoder can be run alone.
RECORDER = """#!/bin/bash
printf '%q ' ffmpeg "${@:1:$#-1}" out/clip "-y" > encoder.sh
cat > frames.raw
exec ffmpeg "$@" < frames.raw
"""
# Copies the wall's bytes once and writes them out, with no drawing.
COPIER = """
import contextlib, fcntl, sys
with contextlib.suppress(OSError):
    fcntl.fcntl(1, fcntl.F_SETPIPE_SZ, 1 << 20)
blank, frame = bytearray(b"x" * 1920 * 1080 * 4), bytearray(1920 * 1080 * 4)
for _ in range(150):
    frame[:] = blank
    sys.stdout.buffer.write(frame)
"""


def band_psnr(folder: Path, video: str, reference: list[str]) -> float:
    """The luma PSNR of the text's band, against the same side's frames before encoding."""
    graph = f"[0]{TEXT_BAND},settb=1/30,setpts=N[a];[1]{TEXT_BAND},settb=1/30,setpts=N[b];[a][b]psnr"
    command = ["ffmpeg", "-nostdin", "-i", video, *reference, "-lavfi", graph, "-f", "null", "-"]
    log = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stderr
    return float(re.findall(r"PSNR y:([\d.]+)", log)[-1])


def quality(folder: Path) -> dict[str, float]:
    seconds(join([TEXTFX, "render", *HERO_MP4.flags(), "-o", "-", "--format", "y4m"]) + " > clean.y4m", folder)
    clean = ["-f", "lavfi", "-i", peer_libass.source(HERO_MP4.clip("libass", folder), "clip.ass")]
    references = {"textfx": ["-i", "clean.y4m"], "libass": clean}
    return {side: band_psnr(folder, f"{side}/clip.mp4", reference) for side, reference in references.items()}


def limit(name: str, command: str, folder: Path) -> str:
    """The time that is left if drawing costs nothing."""
    if name.startswith("wall"):
        copy = join([sys.executable, "-S", "-c", COPIER]) + (DRAIN if name == "wall-piped" else "")
        return f"{median_seconds(copy, folder):.2f} s to copy"
    if name.endswith("png"):
        return f"{median_seconds('cp textfx/* out/', folder):.2f} s to copy"
    if name == "burn-in":
        plain = "ffmpeg -v error -i talk.mp4 -preset veryfast -crf 18 -threads 2 -c:a copy out/clip.mp4"
        return f"{median_seconds(plain, folder, 1):.2f} s to re-encode"
    (folder / "recorder").write_text(RECORDER)
    (folder / "recorder").chmod(0o755)
    seconds(f"{command} --ffmpeg ./recorder" + (" --shard 1/100 --force" if name == "banners" else ""), folder)
    times = "seq 100 | xargs -P $(nproc) -I {} " if name == "banners" else ""
    return f"{median_seconds(times + 'sh -c ' + repr('bash encoder.sh < frames.raw'), folder):.2f} s to encode"


def compare(name: str, folder: Path, options: argparse.Namespace) -> None:
    commands = WORKLOADS[name](folder, options.peer)
    peaks = {side: memory(command, folder, side) for side, command in commands.items()}
    runs = [{side: seconds(command, folder, side) for side, command in commands.items()} for _ in range(options.pairs)]
    decibels = quality(folder) if name == "hero-mp4" else {}
    for side in commands:
        ratio = statistics.median(run[side] / run["textfx"] for run in runs)
        size = f"{megabytes(folder / side):.2f} MB" if not name.startswith("wall") else ""
        size += f", {decibels[side]:.1f} dB" if side in decibels else ""
        total, own = peaks[side]
        used = f"{total:.0f} MB" + (f" ({own:.0f} its own)" if 0 < own < total - 1 else "")
        if options.keep:
            shutil.copytree(folder / side, options.keep / name / side, dirs_exist_ok=True)
        verdict = f"limit: {limit(name, commands[side], folder)}" if side == "textfx" else f"textfx is {ratio:.2f}x"
        cells = [name if side == "textfx" else "", side, f"{statistics.median(run[side] for run in runs):.2f} s"]
        print(f"| {' | '.join([*cells, verdict, size, used])} |", flush=True)


def main() -> None:
    reports = {"growth": growth.report, "limits": limits.report}
    parts = [*WORKLOADS, *reports]
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--only", action="append", choices=parts, help="run only this part; repeatable")
    parser.add_argument("--peer", action="append", choices=["moviepy", "chromium"], default=[], help="add to hero-mp4")
    parser.add_argument("--pairs", type=int, default=5, help="runs of each side (default 5)")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep all sides' outputs, to compare them")
    parser.add_argument("--against", type=Path, help="another textfx binary, to time beside this one")
    options = parser.parse_args()

    if options.against:
        with tempfile.TemporaryDirectory() as folder:
            against.report(Path(folder), options.against.resolve())
        return

    print(f"{len(os.sched_getaffinity(0))} cores, median of {options.pairs} runs")
    if set(options.only or parts) & set(WORKLOADS):
        print("\n| Workload | Side | Time | | Output | Memory |\n|---|---|---|---|---|---|")
    for name in options.only or parts:
        with tempfile.TemporaryDirectory() as folder:
            if name in reports:
                print()
                reports[name](Path(folder))
            else:
                compare(name, Path(folder), options)


if __name__ == "__main__":
    main()
