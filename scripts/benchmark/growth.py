"""How textfx's time and memory grow with its work."""

from dataclasses import replace
from pathlib import Path
from shlex import join

from measure import TEXTFX, median_seconds, memory
from workloads import BANNER, HERO, WALL, Job, sentence, write_captions, write_table

FONT = "/usr/share/fonts/opentype/inter/Inter-Bold.otf"
STILL = join([TEXTFX, "render", HERO.text, "--font", FONT, "-o", "out/still.png"])
LAYOUT = join([TEXTFX, "layout", "--text-file", "100000.txt"])


def render(job: Job, *more: str) -> str:
    return join([TEXTFX, "render", *job.flags(), *more, "-o", "out/%04d.png"])


def cases(folder: Path) -> dict[str, list[str]]:
    def batch(rows: int, *more: str) -> str:
        write_table(folder / f"{rows}.csv", rows)
        return join([TEXTFX, "batch", f"{rows}.csv", *BANNER.flags(), *more])

    def captions(duration: int) -> str:
        write_captions(folder / f"{duration}.srt", duration)
        flags = ["--style", "karaoke", "--size", "360x640", "--fps", "5", "--quiet", "-o", "-", "--format", "rgba"]
        return join([TEXTFX, "captions", f"{duration}.srt", *flags])

    def long_text(length: int) -> str:
        (folder / f"{length}.txt").write_text("\n".join(sentence(999, seed) for seed in range(length // 1000)))
        flags = ["--text-file", f"{length}.txt", "--font-size", "24", "--overflow", "clip", "--valign", "top"]
        return join([TEXTFX, "render", *flags, "--effect", "wave", "--duration", "5", "--quiet", "-o", "out/"])

    longer, tenth = replace(HERO, duration=50), replace(WALL, text=WALL.text[: len(WALL.text) // 10])
    return {
        "Frames: hero PNG, 150 and 1,500": [render(HERO), render(longer)],
        "Glyphs: wall as PNG, 235 and 2,352": [render(tenth), render(WALL)],
        "Pixels: hero PNG, 1920x1080 and 6072x3416": [
            render(HERO),
            render(replace(HERO, size=(6072, 3416), font_size=379, amplitude=63)),
        ],
        "Rows: banners as stills, 500 and 5,000": [batch(rows, "-o", "out/{{row}}.png") for rows in (500, 5000)],
        "Rows checked: 1,000 and 10,000": [batch(n, "--dry-run", "-o", "out/{{row}}.gif") for n in (1000, 10000)],
        "Captions: 12 and 120 minutes, 360x640 at 5 fps": [captions(720), captions(7200)],
        "Text that runs off the canvas: 10,000 and 100,000 characters": [long_text(10_000), long_text(100_000)],
        "Jobs: 1,500 hero frames, 2 and 1": [render(longer, "--jobs", "2"), render(longer, "--jobs", "1")],
    }


def report(folder: Path) -> None:
    print("| What grows | Time | Factor | textfx's memory |\n|---|---|---|---|")
    for name, commands in cases(folder).items():
        before, after = (median_seconds(command, folder) for command in commands)
        sizes = " and ".join(f"{memory(command, folder)[1]:.0f}" for command in commands)
        print(f"| {name} | {before:.2f} and {after:.2f} s | {after / before:.1f} | {sizes} MB |", flush=True)
    still = median_seconds(STILL, folder, 9)
    layout = median_seconds(LAYOUT, folder)
    print(f"\nA 1080p still from a font file takes {still * 1000:.0f} ms.", end=" ")
    print(f"`textfx layout` fits and prints 100,000 characters in {layout:.2f} s.")
