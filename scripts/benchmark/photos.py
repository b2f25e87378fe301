"""Stand-ins for photographs: smooth colour under Gaussian grain, which no coder can shrink."""

import os
from pathlib import Path
from typing import Any

import numpy
from PIL import Image

CATALOGUE_SIDE = 2400
CATALOGUE_GRAIN = 6
# Further rows link to these files under other names, which is all the same to both sides.
DISTINCT_PHOTOS = 60


def grain(width: int, height: int, sigma: float) -> Any:
    return numpy.random.default_rng(1).standard_normal((height, width, 3), numpy.float32) * sigma


def photo(noise: Any, number: int = 0) -> Image.Image:
    height, width, _ = noise.shape
    across = numpy.linspace(0, 1, width, dtype=numpy.float32)[None, :, None]
    down = numpy.linspace(0, 1, height, dtype=numpy.float32)[:, None, None]
    turns = numpy.array([0, 2, 4], numpy.float32) + number
    color = 95 + 35 * numpy.sin(3 * across + turns) + 25 * numpy.cos(4 * down - turns)
    pixels = color + numpy.roll(noise, 37 * number, axis=0) + 0.5
    return Image.fromarray(pixels.clip(0, 255).astype(numpy.uint8))


def write_photo(path: Path, width: int, height: int, sigma: float) -> None:
    photo(grain(width, height, sigma)).save(path)


def write_catalogue(folder: Path, rows: int) -> str:
    """Returns the name of a table with a photo and a headline in each row."""
    noise = grain(CATALOGUE_SIDE, CATALOGUE_SIDE, CATALOGUE_GRAIN)
    lines = ["photo,text"]
    for row in range(rows):
        path = folder / f"photo-{row}.jpg"
        lines.append(f"{path.name},Deal {row + 1}: save today")
        if path.exists():
            continue
        if row < DISTINCT_PHOTOS:
            photo(noise, row).save(path, quality=90)
        else:
            os.link(folder / f"photo-{row % DISTINCT_PHOTOS}.jpg", path)
    name = f"catalogue-{rows}.csv"
    (folder / name).write_text("\n".join(lines) + "\n")
    return name
