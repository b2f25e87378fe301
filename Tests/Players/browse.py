"""Opens an SVG and an HTML5 ad in Chromium, as people and ad servers do. Prints "ok"."""

import io
import shutil
import subprocess
import zipfile
from pathlib import Path

from PIL import Image
from play import psnr
from playwright.sync_api import sync_playwright

TEXT = "</script><b>\"A\" & 'B'"
URL = 'https://example.com/?a="1"&b=</script>'


def render(*flags, text=TEXT):
    common = ["--size", "320x100", "--font-size", "24", "--duration", "1", "--quiet"]
    subprocess.run(["textfx", "render", text, *common, *flags], check=True)


def shows(page, picture):
    shot = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    return psnr(shot, Image.open(picture).convert("RGB")) >= 30


def open_page(browser, name):
    page = browser.new_page(viewport={"width": 320, "height": 100})
    page.goto(Path.cwd().as_uri() + "/" + name)
    return page


def check_ad(browser):
    zipfile.ZipFile("ad.zip").extractall()
    page = open_page(browser, "index.html")
    assert page.title() == TEXT
    assert page.get_attribute("meta[name='ad.size']", "content") == "width=320,height=100"
    page.wait_for_function("document.getAnimations().length === 0")
    assert shows(page, "rest.png"), "The ad ends on its message."

    def destination(page):
        page.evaluate("() => { window.open = address => { window.opened = address } }")
        page.click("a")
        return page.evaluate("window.opened")

    assert destination(page) == URL
    page.evaluate("window.clickTag = 'https://example.org/set'")
    assert destination(page) == "https://example.org/set"
    passed = open_page(browser, "index.html?clickTag=https%3A%2F%2Fexample.org%2Fp")
    assert destination(passed) == "https://example.org/p"
    assert destination(open_page(browser, "index.html?clickTag=javascript:1")) == URL


def check_plays_and_neighbours(browser):
    render("--effect", "pop", "--plays", "2", "-o", "other.svg", text="Other")
    Path("both.html").write_text(Path("clip.svg").read_text() + Path("other.svg").read_text())
    page = open_page(browser, "both.html")
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(element => element.id)")
    assert len(ids) == len(set(ids))
    plays = page.evaluate(
        """[...document.querySelectorAll('svg')].map(svg => [...new Set(
             svg.getAnimations({subtree: true})
               .map(one => `${one.effect.getTiming().iterations}`))])"""
    )
    assert plays == [["Infinity"], ["2"]], plays


def main():
    outputs = ["-o", "clip.svg", "-o", "ad.zip", "-o", "rest.png"]
    render("--effect", "rise", "--exit", "fade", "--click-url", URL, *outputs)
    Path("picture.html").write_text("<body style='margin:0'><img src=clip.svg>")
    with sync_playwright() as playwright:
        path = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path)
        check_ad(browser)
        check_plays_and_neighbours(browser)
        calm = playwright.chromium.launch(
            executable_path=path, args=["--force-prefers-reduced-motion"]
        )
        assert shows(open_page(calm, "picture.html"), "rest.png"), "Reduced motion shows the rest."
    print("ok")


if __name__ == "__main__":
    main()
