"""The samples' portraits and handouts, drawn when the demo starts from the parts in cameos.toml."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files.base import ContentFile
from PIL import Image, ImageDraw, ImageFont

Point = tuple[float, float]

COLOURS = {"ink": "#241c18", "white": "#fbf4e4", "gold": "#e9bb52", "red": "#b2352a"}
PAPER, HANDWRITING = "#f3e9d2", "#35467a"
SIDE = 256
# Pillow does not smooth the edges of shapes, so they are drawn larger and reduced.
FINER = 3
STEPS = 8


def portrait(cameo: Mapping[str, Any]) -> "ContentFile[bytes]":
    return as_upload(_cameo(cameo))


def handout(card: Mapping[str, Any]) -> "ContentFile[bytes]":
    """A printed card with a cameo, on which someone has written."""
    image = Image.new("RGB", (900, 400), PAPER)
    pen, ink, middle = ImageDraw.Draw(image), COLOURS["ink"], 595
    pen.rectangle((14, 14, 885, 385), outline=ink, width=3)
    pen.rectangle((22, 22, 877, 377), outline=ink)
    frame = Image.new("L", (SIDE * FINER,) * 2)
    ImageDraw.Draw(frame).ellipse((0, 0, *frame.size), fill=255)
    image.paste(_cameo(card["cameo"]), (56, 72), frame.reduce(FINER))
    pen.text((middle, 72), card["above"], ink, _font("400-italic", 25), "mm")
    pen.text((middle, 125), card["title"], ink, _font("700-normal", 50), "mm")
    pen.line((middle - 60, 170, middle + 60, 170), COLOURS["red"], 2)
    pen.text((middle, 238), "\n".join(card["below"]), ink, _font("400-normal", 25), "mm", 8, "center")
    words = Image.new("L", (520, 80))
    ImageDraw.Draw(words).text((260, 40), card["by_hand"], 255, _font("400-italic", 29), "mm")
    image.paste(HANDWRITING, (middle - 250, 295), words.rotate(3, Image.Resampling.BICUBIC))
    return as_upload(image)


def _cameo(cameo: Mapping[str, Any]) -> Image.Image:
    colours, unit = COLOURS | {"ground": cameo["ground"]}, SIDE * FINER / 100
    image = Image.new("RGB", (SIDE * FINER,) * 2, cameo["ground"])
    pen = ImageDraw.Draw(image)
    pen.circle((50 * unit, 50 * unit), 46 * unit, outline=COLOURS["white"], width=round(unit))
    for stroke in (stroke for part in cameo["parts"] for stroke in _parts()[part]):
        pairs = (point.split(",") for point in stroke["through"].split())
        points, colour = [(float(x) * unit, float(y) * unit) for x, y in pairs], colours[stroke.get("colour", "ink")]
        if width := stroke.get("width", 0) * unit:
            curve = [*_curve([points[0], *points, points[-1]]), points[-1]]
            pen.line(curve, colour, round(width))
            for point in curve:
                pen.circle(point, width / 2, colour)
        else:
            pen.polygon(list(_curve([points[-1], *points, *points[:2]])), colour)
    return image.reduce(FINER)


def _curve(points: Sequence[Point]) -> Iterator[Point]:
    """A Catmull-Rom spline. The first and the last point only steer it."""
    for four in zip(points, points[1:], points[2:], points[3:], strict=False):
        for t in (step / STEPS for step in range(STEPS if four[1] != four[2] else 1)):
            weights = (-t * (1 - t) ** 2, 2 - 5 * t**2 + 3 * t**3, t + 4 * t**2 - 3 * t**3, t**3 - t**2)
            x, y = (sum(w * v for w, v in zip(weights, axis, strict=True)) / 2 for axis in zip(*four, strict=True))
            yield x, y


@cache
def _parts() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("cameos.toml").read_text(encoding="utf-8"))


def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(settings.ASSETS_DIR / f"static/vendor/literata/literata-latin-{face}.woff2", size)


def as_upload(image: Image.Image) -> "ContentFile[bytes]":
    drawn = BytesIO()
    image.save(drawn, "PNG", compress_level=0)
    return ContentFile(drawn.getvalue(), name="drawing.png")
