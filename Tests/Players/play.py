"""Plays vector files in Chromium and ThorVG, and compares them with textfx's own frames.

Usage: play.py [--late FRAMES] [--sheets] FOLDER...
Each folder has clip.svg, clip.json and frames/, and may have a file `moment` with a time that
must be among those compared. For each, a line of JSON gives the worst PSNR of
each player over several moments. --sheets leaves a sheet.png in each folder, to look at.
"""

import argparse
import json
import math
import subprocess
import tempfile
from pathlib import Path

import thorvg_python as thorvg
from PIL import Image, ImageChops, ImageStat

# Entrances come early, so most moments do.
MOMENTS = [0.04, 0.09, 0.15, 0.22, 0.34, 0.55, 0.78, 0.95]
BEHIND = (128, 128, 128, 255)
CLIPS_ON_PAGE = 16


class Clip:
    def __init__(self, folder, late):
        self.folder = folder
        files = sorted((folder / "frames").glob("*.png"))
        self.rate = json.loads((folder / "clip.json").read_text())["fr"]
        numbers = {int(moment * len(files)) for moment in MOMENTS}
        if (folder / "moment").exists():
            own = int(float((folder / "moment").read_text()) * self.rate)
            numbers |= {min(own + step, len(files) - 1) for step in (0, 3)}
        numbers = sorted(numbers)
        self.expected = [flattened(Image.open(files[number])) for number in numbers]
        self.played = [max(number - late, 0) for number in numbers]
        self.size = self.expected[0].size


def flattened(image):
    behind = Image.new("RGBA", image.size, BEHIND)
    return Image.alpha_composite(behind, image.convert("RGBA")).convert("RGB")


def psnr(first, second):
    squares = [rms**2 for rms in ImageStat.Stat(ImageChops.difference(first, second)).rms]
    return 10 * math.log10(255**2 / max(sum(squares) / 3, 0.01))


def in_chromium(clips):
    """Inside <img>, where nothing can reach an animation but a style in the file itself."""
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        page = f"<body style='margin:0;background:rgb{BEHIND[:3]}'>"
        boxes = []
        top = 0
        for clip in clips:
            width, height = clip.size
            svg = (clip.folder / "clip.svg").read_text()
            boxes.append([])
            for column, frame in enumerate(clip.played):
                delay = f"animation-delay:-{frame / clip.rate}s!important"
                style = f"<style>*{{{delay};animation-play-state:paused!important}}</style>"
                file = work / f"{top}-{column}.svg"
                file.write_text(svg.replace("</svg>", style + "</svg>"))
                left = column * width
                page += f"<img src={file.name} style='position:absolute;left:{left}px;top:{top}px'>"
                boxes[-1].append((left, top, left + width, top + height))
            top += height
        (work / "page.html").write_text(page)
        right = max(box[2] for row in boxes for box in row)
        # The window's frame takes some of its height.
        flags = ["--headless", "--no-sandbox", "--hide-scrollbars", f"--user-data-dir={work}/user"]
        flags += [f"--window-size={max(right, 600)},{top + 200}", f"--screenshot={work}/shot.png"]
        subprocess.run(["chromium", *flags, work / "page.html"], check=True, capture_output=True)
        shot = Image.open(work / "shot.png").convert("RGB")
        return [[shot.crop(box) for box in row] for row in boxes]


def in_thorvg(clip, engine):
    canvas = thorvg.SwCanvas(engine)
    canvas.set_target(*clip.size, cs=thorvg.Colorspace.ABGR8888)
    animation = thorvg.LottieAnimation(engine)
    picture = animation.get_picture()
    assert picture.load(str(clip.folder / "clip.json")) == thorvg.Result.SUCCESS
    canvas.add(picture)
    images = []
    for frame in clip.played:
        animation.set_frame(frame)
        canvas.update()
        canvas.draw(True)
        canvas.sync()
        premultiplied = Image.frombytes("RGBa", clip.size, canvas.get_pillow().tobytes())
        images.append(flattened(premultiplied))
    canvas.destroy()
    return images


def save_sheet(clip, rows):
    width, height = clip.size
    sheet = Image.new("RGB", (width * len(clip.played), height * len(rows)))
    for y, row in enumerate(rows):
        for x, image in enumerate(row):
            sheet.paste(image, (x * width, y * height))
    sheet.save(clip.folder / "sheet.png")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--late", type=int, default=0)
    parser.add_argument("--sheets", action="store_true")
    parser.add_argument("folders", type=Path, nargs="+")
    options = parser.parse_args()
    engine = thorvg.Engine(threads=0)
    for start in range(0, len(options.folders), CLIPS_ON_PAGE):
        clips = [Clip(folder, options.late) for folder in options.folders[start:][:CLIPS_ON_PAGE]]
        for clip, shots in zip(clips, in_chromium(clips), strict=True):
            players = {"chromium": shots, "thorvg": in_thorvg(clip, engine)}
            result = {"name": clip.folder.name}
            for player, images in players.items():
                result[player] = round(min(map(psnr, clip.expected, images)), 1)
            print(json.dumps(result))
            if options.sheets:
                save_sheet(clip, [clip.expected, *players.values()])


if __name__ == "__main__":
    main()
