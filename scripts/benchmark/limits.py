"""How long it takes to refuse what is past each limit, and to render what is just within it."""

import subprocess
from pathlib import Path
from typing import NamedTuple

from measure import TEXTFX, memory, print_row, seconds
from workloads import long_text, write_captions, write_table


class Case(NamedTuple):
    """The arguments just within a limit, and just past it."""

    within: str
    past: str


CASES = {
    "100,000 characters": Case(
        within="render --text-file most.txt --allow small-text -o out/a.png",
        past="render --text-file more.txt",
    ),
    "8,192 px a side": Case(
        within="render Hi --size 8192x8192 -o out/a.png",
        past="render Hi --size 8193x8192",
    ),
    "100 megapixels": Case(
        within="render Hi --background most.png -o out/a.png",
        past="render Hi --background more.png",
    ),
    "1,000,000 frames at 240 fps": Case(
        within="render Hi --effect wave --size 64x32 --fps 240 --duration 4166 -o - --format rgba",
        past="render Hi --fps 240 --duration 4167",
    ),
    "A font of 4,096 px": Case(
        within="render Hi --font-size 4096 --overflow clip -o out/a.png",
        past="render Hi --font-size 4097",
    ),
    "A blur of 1,000 px": Case(
        within="render Hi --glow 1000 -o out/a.png",
        past="render Hi --glow 1001",
    ),
    "A table of 256 MB": Case(
        within="batch most.csv --text {{text}} --dry-run",
        past="batch more.csv --text {{text}}",
    ),
    "Captions of 256 MB": Case(
        within="captions most.srt --at 1 -o out/a.png",
        past="captions more.srt",
    ),
}


def write_picture(folder: Path, name: str, size: str) -> None:
    picture = ["-f", "lavfi", "-i", f"color=navy:{size}", "-frames:v", "1", name]
    subprocess.run(["ffmpeg", "-nostdin", "-v", "error", *picture], cwd=folder, check=True)


def write_largest_table(path: Path) -> None:
    """The bulk is a column that no clip uses; the cases of growth time the rows."""
    notes = "x" * 255_000
    rows = [f"{text},{notes}\n" for text in write_table(path, 1000)]
    path.write_text("text,notes\n" + "".join(rows))


def write_largest_captions(path: Path) -> None:
    """The bulk is a comment; the cases of growth time the cues."""
    write_captions(path, 60)
    cues = path.read_text()
    comment = ("x" * 254 + "\n") * 10**6
    path.write_text(f"WEBVTT\n\nNOTE\n{comment}\n{cues}")


def prepare(folder: Path) -> None:
    text = long_text(100_000)
    (folder / "most.txt").write_text(text)
    (folder / "more.txt").write_text(text + "..")
    write_picture(folder, "most.png", "10000x10000")
    write_picture(folder, "more.png", "10002x10000")
    write_largest_table(folder / "most.csv")
    write_largest_captions(folder / "most.srt")
    for name in ["more.csv", "more.srt"]:
        with open(folder / name, "wb") as file:
            file.truncate(256_000_001)


def report(folder: Path) -> None:
    prepare(folder)
    print("| Limit | Just within it | Refusing more, in 200 MB |\n|---|---|---|")
    for name, case in CASES.items():
        command = f"{TEXTFX} {case.within}"
        taken = seconds(command, folder)
        used = memory(command, folder).own
        refusal = seconds(f"ulimit -d 200000; {TEXTFX} {case.past}; [ $? -eq 2 ]", folder)
        print_row(name, f"{taken:.2f} s, {used:.0f} MB", f"{refusal:.2f} s")
