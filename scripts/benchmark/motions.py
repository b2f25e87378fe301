"""Things that move over a 1080p frame, each as a scene for textfx and as a drawing for Skia.

With the name of a workload, it writes Skia's frames of that to standard output.
"""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy
import skia
from copy_text import FONT

WIDTH = 1920
HEIGHT = 1080
FPS = 30
WHOLE = [0, 0, WIDTH, HEIGHT]
# Skia is many times as fast on BGRA as on RGBA, so it is given red for blue throughout.
FAST = skia.kBGRA_8888_ColorType
# The filter that textfx has.
CUBIC = skia.SamplingOptions(skia.CubicResampler.CatmullRom())
Layer = dict[str, Any]
# It gets the canvas, and the share of the clip that has passed.
Drawing = Callable[[skia.Canvas, float], object]


@dataclass
class Motion:
    """`draw` is None where Skia has nothing of the kind."""

    layers: list[Layer]
    draw: Drawing | None = None
    frames: int = 30
    more: dict[str, Any] = field(default_factory=dict)

    def scene(self) -> dict[str, Any]:
        clip = {"size": f"{WIDTH}x{HEIGHT}", "fps": FPS, "duration": self.frames / FPS}
        return {"version": 2, **clip, "layers": self.layers, **self.more}

    def play(self, take: Callable[[memoryview], object]) -> None:
        pixels = numpy.zeros((HEIGHT, WIDTH, 4), numpy.uint8)
        surface = skia.Surface(pixels, colorType=FAST, alphaType=skia.kPremul_AlphaType)
        canvas = surface.getCanvas()
        for frame in range(self.frames if self.draw else 0):
            canvas.clear(color("#101828"))
            with skia.AutoCanvasRestore(canvas):
                assert self.draw
                self.draw(canvas, frame / self.frames)
            take(pixels.data)


def color(text: str) -> int:
    red, green, blue, alpha = bytes.fromhex(text[1:].ljust(8, "F"))
    return int(skia.Color(blue, green, red, alpha))


@cache
def photo(width: int = WIDTH, height: int = HEIGHT) -> skia.Image:
    fitted = skia.Image.open("photo.jpg").resize(width, height, CUBIC)
    decoded = fitted.toarray(colorType=skia.kRGBA_8888_ColorType)
    return skia.Image.fromarray(decoded, colorType=FAST, alphaType=skia.kOpaque_AlphaType)


def photo_layer(**keys: Any) -> Layer:
    return {"image": "photo.jpg", "fit": "cover", "box": WHOLE, **keys}


def radial(x: float, y: float, width: float, height: float, colors: list[str]) -> skia.Shader:
    """One that reaches the sides of a box."""
    matrix = skia.Matrix.Translate(x + width / 2, y + height / 2).preScale(width / 2, height / 2)
    stops = [color(text) for text in colors]
    return skia.GradientShader.MakeRadial((0, 0), 1, stops, flags=1, localMatrix=matrix)


# Each has its corner, its colour, and how far it drifts.
GLOWS = [(-300, -250, "#6D4AFF", 300), (500, -100, "#E5489D", -260), (100, 150, "#0EA5E9", 200)]
GLOW_SIZE = (1700, 1200)
GLOW_TEXT = "Launch day"


def draw_glow(canvas: skia.Canvas, progress: float) -> None:
    for left, top, tint, drift in GLOWS:
        box = (left + drift * progress, top + drift * progress / 3, *GLOW_SIZE)
        paint = skia.Paint(AntiAlias=True, Dither=True, BlendMode=skia.BlendMode.kScreen)
        paint.setShader(radial(*box, [tint, tint + "00"]))
        canvas.drawOval(skia.Rect.MakeXYWH(*box), paint)
    font = skia.Font(typeface(), 120)
    start = (WIDTH - font.measureText(GLOW_TEXT)) / 2
    canvas.drawString(GLOW_TEXT, start, 584, font, skia.Paint(Color=skia.ColorWHITE))


@cache
def typeface() -> skia.Typeface:
    return skia.Typeface.MakeFromFile(FONT)


GLOW = Motion(
    [
        *(
            {
                "shape": "ellipse",
                "box": [left, top, *GLOW_SIZE],
                "color": f"radial-gradient(closest-side, {tint}, {tint}00)",
                "blend": "screen",
                "animate": {"x": [0, drift], "y": [0, drift / 3]},
            }
            for left, top, tint, drift in GLOWS
        ),
        {"text": GLOW_TEXT, "font": FONT, "font-size": 120},
    ],
    draw_glow,
    frames=120,
)


def draw_turn(canvas: skia.Canvas, progress: float) -> None:
    canvas.rotate(10 * progress, WIDTH / 2, HEIGHT / 2)
    canvas.drawImage(photo(2400, 1500), -240, -210, CUBIC, skia.Paint(AntiAlias=True))


def draw_tilt(canvas: skia.Canvas, progress: float) -> None:
    angle = math.radians(-25 + 50 * progress)
    depth = math.sin(angle) / 3250
    canvas.translate(WIDTH / 2, HEIGHT / 2)
    canvas.concat(skia.Matrix.MakeAll(math.cos(angle), 0, 0, 0, 1, 0, depth, 0, 1))
    canvas.drawImage(photo(1300, 700), -650, -350, CUBIC, skia.Paint(AntiAlias=True))


TURNING = photo_layer(box=[-240, -210, 2400, 1500], animate={"rotation": [0, 10]})
TILTING = photo_layer(
    box=[310, 190, 1300, 700],
    effect={"kind": "loop", "duration": "2s", "animators": [{"flip-y": "-25 + 50 * phase"}]},
)
TURN = Motion([TURNING], draw_turn, frames=60)
TILT = Motion([TILTING], draw_tilt, frames=60)

PLASMA_SHADER = {
    "version": 1,
    "kind": "paint",
    "let": {
        "s": "sin(10 * u + time) + sin(8 * v - time) + sin(7 * (u + v) + time)"
        " + sin(12 * hypot(u - 0.5, v - 0.5) - time)",
        "low": "mix(rgb(0.1, 0.1, 0.4), rgb(0.9, 0.2, 0.5), smoothstep(-2, 1, s))",
    },
    "color": "mix(low, rgb(1, 0.8, 0.3), smoothstep(1, 3, s))",
}
PLASMA_SKSL = """
half4 main(float2 point) {
  float2 p = point / float2(1920, 1080);
  float s = sin(10 * p.x + TIME) + sin(8 * p.y - TIME) + sin(7 * (p.x + p.y) + TIME)
    + sin(12 * length(p - 0.5) - TIME);
  float3 low = mix(float3(0.1, 0.1, 0.4), float3(0.9, 0.2, 0.5), smoothstep(-2, 1, s));
  return half4(mix(low, float3(1, 0.8, 0.3), smoothstep(1, 3, s)).bgr, 1);
}
"""


def draw_plasma(canvas: skia.Canvas, progress: float) -> None:
    effect = skia.RuntimeEffect.MakeForShader(PLASMA_SKSL.replace("TIME", f"{2 * progress:.6f}"))
    canvas.drawPaint(skia.Paint(Shader=effect.makeShader(None)))


PLASMA = Motion(
    [{"shape": "rectangle", "box": WHOLE, "color": "shader(./plasma-shader.json)"}],
    draw_plasma,
    frames=60,
)

if __name__ == "__main__":
    workloads = {"glow": GLOW, "turn": TURN, "tilt": TILT, "plasma": PLASMA}
    workloads[sys.argv[1]].play(sys.stdout.buffer.write)
