"""Times textfx diff beside two checks, and textfx serve under wrk beside Takumi."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from shlex import join

from copy_text import FONT, sentence
from designed import CARD_ROWS, HERE, write_cards
from measure import TEXTFX, median_seconds, memory, print_row

SIZES = "300x250,336x280,728x90,970x250,320x50,160x600,300x600,square,story"
# Every request has another number in the place of the @.
REQUESTS = """
count = 0
request = function()
  count = count + 1
  return wrk.format("GET", (os.getenv("ADDRESS"):gsub("@", os.time() % 1000 .. "x" .. count)))
end
"""
CARD = "/card.png?label=ISSUE+1&footer=example.com&title=Fresh+picks+for+a+long+summer+outside+@"
TIMER = "/timer.gif?until=2040-01-01T00:00Z&title=Sale+@"
SMALL = "/small.png?title=Number+@"


def report_diff(folder: Path) -> None:
    rows = [f"{row},{sentence(20 + row % 9, row)},Shop now,€{row % 90}\n" for row in range(1000)]
    scene = subprocess.check_output([TEXTFX, "scenes", "display-ad", "--source"], text=True)
    (folder / "base").mkdir()
    (folder / "base/ads.csv").write_text("id,headline,cta,price\n" + "".join(rows))
    (folder / "base/ad.json").write_text(scene)
    shutil.copytree(folder / "base", folder, dirs_exist_ok=True)
    flags = ["--scene", "ad.json", "--size", SIZES, "-o", "{{id}}-{{size}}.gif", "--quiet"]
    check = join([TEXTFX, "check", "--data", "ads.csv", *flags])
    diff = join([TEXTFX, "diff", "ads.csv", "--against", "base", *flags])
    edits = {
        "Nothing": scene,
        "The padding of one size": scene.replace('"14% 16%"', '"14% 26%"'),
        "Every button": scene.replace('"plate-radius": "0.5em"', '"plate-radius": "0.1em"'),
    }
    print("| What changes in 9,000 assets | Time | Memory |\n|---|---|---|")
    print_row("(Checking both sides)", f"{2 * median_seconds(check, folder, runs=1):.1f} s", "")
    for name, edited in edits.items():
        (folder / "ad.json").write_text(edited)
        taken = median_seconds(diff, folder, runs=1)
        print_row(name, f"{taken:.1f} s", f"{memory(diff, folder).total:.0f} MB")


def load(url: str, address: str, clients: int, folder: Path) -> str:
    """What wrk reports of three seconds."""
    command = ["wrk", "-t1", f"-c{clients}", "-d3s", "--latency", "-s", "requests.lua", url]
    environment = {"ADDRESS": address, "PATH": "/usr/bin"}
    report = subprocess.check_output(command, cwd=folder, env=environment, text=True)
    if "Non-2xx" in report:
        raise SystemExit(report)
    return report


def figure(pattern: str, report: str) -> str:
    return str(re.findall(pattern, report)[0])


def report_serve(folder: Path) -> None:
    table = write_cards(folder, CARD_ROWS)
    (folder / "requests.lua").write_text(REQUESTS)
    small = '{"version": 2, "size": "240x80", "layers": [{"text": "{{title}}", "font-size": 18}]}'
    (folder / "small.json").write_text(small)
    takumi = join(["taskset", "-c", "0", sys.executable, str(HERE / "peer_takumi.py")])
    (folder / "takumi").mkdir()
    whole = median_seconds(f"{takumi} {table} {FONT}", folder, runs=1)
    start = median_seconds(f"{takumi} {write_cards(folder, 1)} {FONT}", folder, runs=1)
    print("| Request | Clients | A second | Median | 99% |\n|---|---|---|---|---|")
    each = 1000 * (whole - start) / (CARD_ROWS - 1)
    print_row("A card in Takumi's own process", "1", f"{1000 / each:.0f}", f"{each:.1f}ms", "")

    command = [TEXTFX, "serve", "--quiet"]
    command += ["--scene", "card.json", "--scene", "timer", "--scene", "small.json"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        url = server.stdout.readline().strip()
        for name, address, clients in [("card", CARD, 1), ("card", CARD, 8), ("timer", TIMER, 1)]:
            report = load(url, address, clients, folder)
            patterns = [r"Requests/sec: +(\d+)", r"50% +(\S+)", r"99% +(\S+)"]
            print_row(name, str(clients), *(figure(pattern, report) for pattern in patterns))
        served = 0
        for goal in [10_000, 50_000, 100_000]:
            while served < goal:
                served += int(figure(r"(\d+) requests in", load(url, SMALL, 8, folder)))
            status = Path(f"/proc/{server.pid}/status").read_text()
            megabytes = int(figure(r"VmRSS:\s+(\d+)", status)) / 1000
            print(f"After {served:,} different small cards it holds {megabytes:.0f} MB.")
        server.terminate()
