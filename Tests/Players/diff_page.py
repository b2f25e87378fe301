"""Opens the review page of a diff with 2,000 changes in Chromium. Prints "ok"."""

import io
import shutil
import subprocess
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

SCENE = """{"version": 2, "background": "%s", "layers": [{"id": "<b>x</b>", "text": "{{n}}"},
 {"id": "wide", "when": "aspect > 2", "shape": "ellipse", "box": [0, 0, %d, 9]}]}"""

for folder, ground, width in [("base", "#800000", 9), (".", "#000080", 12)]:
    Path(folder).mkdir(exist_ok=True)
    Path(folder, "s.json").write_text(SCENE % (ground, width))
    Path(folder, "t.csv").write_text("n\n" + "".join(f"{row}\n" for row in range(1000)))
command = ["textfx", "diff", "t.csv", "--scene", "s.json", "--size", "200x60,120x100"]
command += ["--against", "base", "--review", "page.html"]
subprocess.run(command, check=True, capture_output=True)

with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    page.goto(Path("page.html").resolve().as_uri())
    expect(page.locator("#count")).to_have_text("2000 of 2000 changes")
    expect(page.locator("section")).to_have_count(40)

    def shows_before():
        picture = Image.open(io.BytesIO(page.locator(".pair").first.screenshot())).convert("RGB")
        red, _, blue = picture.getpixel((picture.width // 2, picture.height - 2))
        return red > blue

    for value, expected in [("90", True), ("10", False)]:
        page.locator("input[type=range]").first.fill(value)
        assert shows_before() == expected

    page.select_option("#layer", "wide")
    expect(page.locator("#count")).to_have_text("1000 of 2000 changes")
    page.click("#more")
    expect(page.locator("section")).to_have_count(80)
    page.select_option("#size", "120x100")
    expect(page.locator("#count")).to_have_text("0 of 2000 changes")
print("ok")
