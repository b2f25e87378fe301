"""Headless Chromium, with a screenshot for each frame piped to ffmpeg."""

import base64
import html
import shutil
import sys

from clip import BACKGROUND, Clip, load
from playwright.sync_api import sync_playwright

MOVE = (
    "ys => [...document.body.children]"
    ".forEach((span, i) => span.style.transform = `translateY(${ys[i]}px)`)"
)


def document(clip: Clip) -> str:
    """A page with a span for each glyph."""
    spans = ""
    for glyph in clip.glyphs:
        place = f"left:{glyph.x}px;top:{glyph.baseline - clip.ascent}px"
        spans += f"<span style='{place}'>{html.escape(glyph.text)}</span>"
    font = f"bold {clip.font_size}px Inter"
    style = f"span {{position:absolute; will-change:transform; color:white; font:{font}}}"
    return f"<style>{style}</style><body style='background:{BACKGROUND}'>{spans}</body>"


def render(clip: Clip) -> None:
    encoder = clip.encoder(["-f", "png_pipe"])
    assert encoder.stdin
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": clip.width, "height": clip.height})
        page.set_content(document(clip))
        devtools = page.context.new_cdp_session(page)
        for frame in range(clip.frames):
            page.evaluate(MOVE, [clip.pose(glyph, frame).dy for glyph in clip.glyphs])
            shot = devtools.send("Page.captureScreenshot", {"optimizeForSpeed": True})
            encoder.stdin.write(base64.b64decode(shot["data"]))
    encoder.communicate()


if __name__ == "__main__":
    render(load(sys.argv[1]))
