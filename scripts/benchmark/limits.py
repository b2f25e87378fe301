"""How long it takes to refuse what is past each limit, and to render what is just within it."""

import subprocess
from pathlib import Path

from measure import TEXTFX, memory, seconds
from workloads import sentence, write_captions, write_table

RAW = "-o - --format rgba"
# The arguments just within a limit, and just past it.
CASES = {
    "100,000 characters": ("render --text-file most.txt -o out/a.png", "render --text-file more.txt"),
    "8,192 px a side": ("render Hi --size 8192x8192 -o out/a.png", "render Hi --size 8193x8192"),
    "100 megapixels": ("render Hi --background most.png -o out/a.png", "render Hi --background more.png"),
    "1,000,000 frames at 240 fps": (
        f"render Hi --effect wave --size 64x32 --fps 240 --duration 4166 {RAW}",
        "render Hi --fps 240 --duration 4167",
    ),
    "A font of 4,096 px": ("render Hi --font-size 4096 --overflow clip -o out/a.png", "render Hi --font-size 4097"),
    "A blur of 1,000 px": ("render Hi --glow 1000 -o out/a.png", "render Hi --glow 1001"),
    "A table of 256 MB": ("batch most.csv --text {{text}} --dry-run", "batch more.csv --text {{text}}"),
    "Captions of 256 MB": ("captions most.srt --at 1 -o out/a.png", "captions more.srt"),
}


def prepare(folder: Path) -> None:
    text = "\n".join(sentence(999, seed) for seed in range(100))
    (folder / "most.txt").write_text(text)
    (folder / "more.txt").write_text(text + "..")
    for name, size in [("most", "10000x10000"), ("more", "10002x10000")]:
        picture = ["-f", "lavfi", "-i", f"color=navy:{size}", "-frames:v", "1", f"{name}.png"]
        subprocess.run(["ffmpeg", "-nostdin", "-v", "error", *picture], cwd=folder, check=True)
    # The bulk is a column that no clip uses, and a comment; the other tables time the rows and the cues.
    texts = write_table(folder / "most.csv", 1000)
    (folder / "most.csv").write_text("text,notes\n" + "".join(f"{text},{'x' * 255_000}\n" for text in texts))
    write_captions(folder / "most.srt", 60)
    comment = "WEBVTT\n\nNOTE\n" + ("x" * 254 + "\n") * 10**6
    (folder / "most.srt").write_text(f"{comment}\n{(folder / 'most.srt').read_text()}")
    for name in ["more.csv", "more.srt"]:
        with open(folder / name, "wb") as file:
            file.truncate(256_000_001)


def report(folder: Path) -> None:
    prepare(folder)
    print("| Limit | Just within it | Refusing more, in 200 MB |\n|---|---|---|")
    for name, (within, past) in CASES.items():
        command = f"{TEXTFX} {within}"
        taken, used = seconds(command, folder), memory(command, folder)[1]
        refusal = seconds(f"ulimit -d 200000; {TEXTFX} {past}; [ $? -eq 2 ]", folder)
        print(f"| {name} | {taken:.2f} s, {used:.0f} MB | {refusal:.2f} s |", flush=True)
