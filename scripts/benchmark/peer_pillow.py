"""The catalogue in Pillow, with a process for each core.

Its arguments are the table, the font, and the ending of the files to write.
"""

import csv
import os
import sys
from multiprocessing import Pool

from PIL import Image, ImageDraw, ImageFont

SIDE = 1080
FONT_SIZE = 96
TABLE, FONT_FILE, ENDING = sys.argv[1:]
FONT = ImageFont.truetype(FONT_FILE, FONT_SIZE)


def render(number: int, row: dict[str, str]) -> None:
    photo = Image.open(row["photo"])
    photo.draft("RGB", (SIDE, SIDE))
    still = photo.resize((SIDE, SIDE), Image.Resampling.BICUBIC)
    ImageDraw.Draw(still).text((SIDE / 2, SIDE / 2), row["text"], "white", FONT, anchor="mm")
    still.save(f"pillow/{number}.{ENDING}", quality=85, compress_level=1)


if __name__ == "__main__":
    with open(TABLE) as table, Pool(len(os.sched_getaffinity(0))) as pool:
        pool.starmap(render, enumerate(csv.DictReader(table), start=1))
