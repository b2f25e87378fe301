"""Times an edit on its way to the preview's screen, and what many edits do to its memory.

It needs Playwright, so it runs in the tests' Python: preview_delay.py TEXTFX FOLDER.
"""

import json
import re
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

SIZES = "300x250,336x280,728x90,970x250,320x50,160x600,300x600,square,story"
EDITS = 100
# Resolves once the new pictures are drawn, with the time of the screen's next frame.
WAITING = """before => new Promise(resolve => {
  const look = () => requestAnimationFrame(() =>
    document.getElementById('stage').dataset.view === before ? look() : resolve(Date.now()));
  look();
})"""


def save(folder: Path, edit: int) -> None:
    values = {"headline": f"A long summer outside {edit}", "cta": "Shop now", "photo": "photo.jpg"}
    scene = {"version": 2, "extends": "display-ad", "vars": values}
    (folder / "draft").write_text(json.dumps(scene))
    (folder / "draft").replace(folder / "ad.json")


def megabytes(process: int) -> float:
    (kilobytes,) = re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{process}/status").read_text())
    return int(kilobytes) / 1000


def main(textfx: str, folder: Path) -> None:
    source = "mandelbrot=1600x1200,noise=alls=8"
    photo = ["-f", "lavfi", "-i", source, "-frames:v", "1", "photo.jpg"]
    subprocess.run(["ffmpeg", "-nostdin", "-v", "error", "-y", *photo], cwd=folder, check=True)
    save(folder, 0)
    command = [textfx, "preview", "--scene", "ad.json", "--size", SIZES, "--quiet"]
    server = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True)
    assert server.stdout
    delays = []
    memory = []
    try:
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(server.stdout.readline())
            for edit in range(1, EDITS + 1):
                before = page.locator("#stage[data-view]").get_attribute("data-view")
                start = 1000 * time.time()
                save(folder, edit)
                delays.append(page.evaluate(WAITING, before) - start)
                memory.append(megabytes(server.pid))
    finally:
        server.terminate()
    slow = statistics.quantiles(delays, n=20)[-1]
    print(f"An edit is on screen in {statistics.median(delays):.0f} ms, and 95% in {slow:.0f} ms.")
    print(f"Memory after 20 and {EDITS} edits: {memory[19]:.0f} and {memory[-1]:.0f} MB.")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
