"""What each paint, transform, blend, mask and transition costs for a pixel, beside Skia."""

import json
import resource
import subprocess
import time
from contextlib import chdir
from pathlib import Path
from typing import Any

import photos
import skia
from clip import FFMPEG
from copy_text import FONT
from measure import TEXTFX, print_row
from motions import (
    CUBIC,
    HEIGHT,
    TILTING,
    TURNING,
    WHOLE,
    WIDTH,
    Drawing,
    Layer,
    Motion,
    color,
    draw_tilt,
    draw_turn,
    photo,
    photo_layer,
    radial,
)

FRAMES = 30
RUNS = 3
# Never by whole pixels.
SLIDE = {"x": [0, 10.3]}
GROWING = {"font-size": 460, "animate": {"scale": [0.9, 1]}}
FONT_MAKER = Path(__file__).resolve().parents[2] / "Tests/Fixtures/make_paint_fonts.py"
SPECKS = {
    "kind": "loop",
    "animators": [{"particles": {"count": 5000, "y": "em * sin(tau * (phase + random()))"}}],
}
POINTS = [index * 37 % 101 for index in range(1000)]
WAVEFORM = {"waveform": "bars", "box": WHOLE}
FRAME = skia.Rect.MakeWH(WIDTH, HEIGHT)
COLORS = ["#24345C", "#E5489D"]
BLENDS = {
    "multiply": skia.BlendMode.kMultiply,
    "screen": skia.BlendMode.kScreen,
    "overlay": skia.BlendMode.kOverlay,
    "darken": skia.BlendMode.kDarken,
    "lighten": skia.BlendMode.kLighten,
    "difference": skia.BlendMode.kDifference,
    "plus-lighter": skia.BlendMode.kPlus,
}


def shape(paint: str, kind: str = "rectangle", **keys: Any) -> Layer:
    return {"shape": kind, "box": WHOLE, "color": paint, "animate": SLIDE, **keys}


def slide(canvas: skia.Canvas, progress: float) -> None:
    canvas.translate(SLIDE["x"][1] * progress, 0)


def filling(**paint: Any) -> Drawing:
    def draw(canvas: skia.Canvas, progress: float) -> None:
        slide(canvas, progress)
        canvas.drawRect(FRAME, skia.Paint(AntiAlias=True, **paint))

    return draw


def scaling(last: float) -> Drawing:
    def draw(canvas: skia.Canvas, progress: float) -> None:
        slide(canvas, progress if last == 1 else 0)
        factor = 1 + (last - 1) * progress
        canvas.concat(skia.Matrix().setScale(factor, factor, WIDTH / 2, HEIGHT / 2))
        canvas.drawImage(photo(), 0, 0, CUBIC, skia.Paint(AntiAlias=True))

    return draw


def blurring(last: float) -> Drawing:
    def draw(canvas: skia.Canvas, progress: float) -> None:
        sigma = last * (1 + progress) / 2
        blur = skia.Paint(ImageFilter=skia.ImageFilters.Blur(sigma, sigma))
        canvas.drawImage(photo(), 0, 0, paint=blur)

    return draw


def on_photo(drawing: Drawing) -> Drawing:
    def draw(canvas: skia.Canvas, progress: float) -> None:
        canvas.drawImage(photo(), 0, 0)
        drawing(canvas, progress)

    return draw


def masking(mask: Drawing) -> Drawing:
    def draw(canvas: skia.Canvas, progress: float) -> None:
        canvas.saveLayer(FRAME)
        canvas.drawImage(photo(), 0, 0)
        canvas.saveLayer(FRAME, skia.Paint(BlendMode=skia.BlendMode.kDstIn))
        mask(canvas, progress)

    return draw


def draw_oval(canvas: skia.Canvas, progress: float) -> None:
    slide(canvas, progress)
    canvas.drawOval(FRAME, skia.Paint(AntiAlias=True, Color=color(COLORS[1])))


def draw_fading_group(canvas: skia.Canvas, progress: float) -> None:
    canvas.saveLayerAlpha(FRAME, 200)
    on_photo(draw_oval)(canvas, progress)


def transition(name: str) -> Motion:
    def card(text: str, **keys: Any) -> dict[str, Any]:
        words = {"id": "words", "text": text, "font": FONT, "font-size": 120}
        return {"duration": 2, "layers": [words], **keys}

    first = card("Before", background="photo.jpg")
    second = card("After", background=f"linear-gradient({', '.join(COLORS)})")
    second["transition"] = {"name": name, "duration": FRAMES / 30}
    return Motion([], more={"cards": [first, second], "duration": None})


def cases() -> dict[str, Motion]:
    stops = [color(text) for text in COLORS]
    linear = {"Shader": skia.GradientShader.MakeLinear([(0, 0), (WIDTH, HEIGHT)], stops)}
    linear_paint = f"linear-gradient(135deg, {', '.join(COLORS)})"
    round_paint = f"radial-gradient(closest-side, {', '.join(COLORS)})"
    fading = {"Shader": radial(0, 0, WIDTH, HEIGHT, ["#FFFFFF", "#FFFFFF00"])}
    group = [photo_layer(), shape(COLORS[1], "ellipse")]
    found = {
        "A flat rectangle": Motion([shape(COLORS[0])], filling(Color=stops[0])),
        "A translucent one": Motion([shape("#24345C80")], filling(Color=color("#24345C80"))),
        "An ellipse": Motion([shape(COLORS[1], "ellipse")], draw_oval),
        "A linear gradient": Motion([shape(linear_paint)], filling(Dither=True, **linear)),
        "A radial gradient": Motion(
            [shape(round_paint)], filling(Dither=True, Shader=radial(0, 0, WIDTH, HEIGHT, COLORS))
        ),
        "A conic gradient": Motion([shape(f"conic-gradient({', '.join(COLORS)})")]),
        "A layer's blur": Motion([shape(COLORS[1], "ellipse", blur=20)]),
        "A backdrop blur": Motion([photo_layer(), shape("#FFFFFF22") | {"backdrop-blur": 20}]),
        "5,000 particles": Motion([{"text": "Launch day", "font": FONT, "effect": SPECKS}]),
        "A line through 1,000 points": Motion([shape(COLORS[1], "line", points=POINTS)]),
        "A QR code slides": Motion([{"qr": "https://example.com", "animate": SLIDE}]),
        "A waveform": Motion([WAVEFORM], more={"audio": "noise.wav"}),
        "A stroke": Motion([shape(COLORS[1], "ellipse", stroke=12)]),
        "A shadow": Motion([shape(COLORS[1], "ellipse", shadow="0 20 60 black")]),
        "A photo slides": Motion([photo_layer(animate=SLIDE)], scaling(1)),
        "It zooms": Motion([photo_layer(animate={"zoom": [1, 1.2]})], scaling(1.2)),
        "It zooms in round corners": Motion([photo_layer(radius=60, animate={"zoom": [1, 1.2]})]),
        "It shrinks": Motion([photo_layer(animate={"scale": [1, 0.7]})], scaling(0.7)),
        "It turns": Motion([TURNING], draw_turn),
        "It tilts": Motion([TILTING], draw_tilt),
        "It is blurred a little": Motion([photo_layer(animate={"blur": [2, 4]})], blurring(4)),
        "It is blurred much": Motion([photo_layer(animate={"blur": [20, 40]})], blurring(40)),
        "It is wiped": Motion([photo_layer(effect="wipe", **{"effect-duration": 1})]),
        "A shape masks it": Motion(
            [photo_layer(mask="m"), shape("white", "ellipse", id="m")], masking(draw_oval)
        ),
        "A gradient masks it": Motion(
            [photo_layer(mask="m"), shape("radial-gradient(closest-side, #FFF, #FFF0)", id="m")],
            masking(filling(**fading)),
        ),
        "Colour glyphs grow": Motion([{"text": "ĀĄĆ\nĉČİ", "font": "paints.ttf", **GROWING}]),
        "A group's opacity": Motion(
            [{"box": WHOLE, "opacity": 0.8, "layers": group}], draw_fading_group
        ),
        "A group's clip": Motion([{"box": WHOLE, "radius": 60, "clip": True, "layers": group}]),
    }
    for name, mode in BLENDS.items():
        layers = [photo_layer(), shape(linear_paint, blend=name)]
        drawing = on_photo(filling(Dither=True, BlendMode=mode, **linear))
        found[f"A gradient in `{name}` on a photo"] = Motion(layers, drawing)
    for entry in json.loads(subprocess.check_output([TEXTFX, "shaders", "--json"])):
        name = entry["name"]
        if entry["kind"] == "paint":
            ground = {"background": f"shader({name})"}
            found[f"The ground `{name}`"] = Motion([{"text": "Hi", "font": FONT}], more=ground)
        else:
            found[f"`{name}` on a photo"] = Motion([photo_layer(shader=name, animate=SLIDE)])
    listing = json.loads(subprocess.check_output([TEXTFX, "transitions", "--json"]))
    for entry in listing:
        found[f"The transition `{entry['name']}`"] = transition(entry["name"])
    return found


def cpu_seconds(command: list[str], folder: Path) -> float:
    def so_far() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = so_far()
    done = subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    if done.returncode != 0:
        raise SystemExit(f"failed: {command}\n{done.stderr.decode()}")
    return so_far() - before


def own_seconds(motion: Motion, folder: Path) -> float:
    """For each frame after the first, so that starting and decoding do not count."""
    (folder / "cost.json").write_text(json.dumps(motion.scene()))
    # A transition starts with the second card.
    first = 60 if "cards" in motion.more else 0
    command = [TEXTFX, "render", "--scene", "cost.json", "--quiet", "--jobs", "1"]
    command += ["--allow", "flash", "-o", "-", "--format", "rgba", "--frames"]
    times = [
        min(cpu_seconds([*command, f"{first}-{first + last}"], folder) for _ in range(RUNS))
        for last in (0, FRAMES - 1)
    ]
    return (times[1] - times[0]) / (FRAMES - 1)


def skia_seconds(motion: Motion) -> float:
    starts: list[float] = []
    motion.play(lambda _: starts.append(time.process_time()))
    return (starts[-1] - starts[0]) / (len(starts) - 1)


def report(folder: Path) -> None:
    noise = ["-f", "lavfi", "-i", "anoisesrc=d=1", "noise.wav"]
    subprocess.run([*FFMPEG, *noise], cwd=folder, check=True)
    photos.write_photo(folder / "photo.jpg", 2400, 1350, sigma=2)
    subprocess.run(["/usr/bin/python3", FONT_MAKER], cwd=folder, check=True, capture_output=True)
    print("| What moves | ns for a pixel | Flat fills | Skia's ns |\n|---|---|---|---|")
    flat = 0.0
    for name, motion in cases().items():
        own = own_seconds(motion, folder)
        flat = flat or own
        with chdir(folder):
            peer = f"{skia_seconds(motion) * 1e9 / WIDTH / HEIGHT:.1f}" if motion.draw else ""
        print_row(name, f"{own * 1e9 / WIDTH / HEIGHT:.1f}", f"{own / flat:.1f}", peer)
