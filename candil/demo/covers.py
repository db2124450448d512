"""The samples' covers: a skyline over water at dusk."""

from collections.abc import Mapping
from typing import Any

from django.core.files.base import ContentFile
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from candil.demo.drawing import as_upload

WIDTH, HEIGHT, HORIZON = 1500, 600, 430
SHADOW, LIGHT = "#0e0c14", "#f6d48e"
# Pillow does not smooth the edges of shapes, so they are drawn larger and reduced.
FINER = 2


def cover(spec: Mapping[str, Any]) -> "ContentFile[bytes]":
    width, height = WIDTH * FINER, HORIZON * FINER
    top, middle, bottom = spec["sky"]
    sky = ImageOps.colorize(Image.linear_gradient("L"), top, bottom, middle, midpoint=165).resize((width, height))
    pen = ImageDraw.Draw(sky)
    pen.circle((spec["moon"][0] * width, spec["moon"][1] * height), 34 * FINER, "#f8efd8")
    _skyline(pen, spec["skyline"], width / 100, height)
    sky = sky.reduce(FINER)
    water = ImageOps.flip(sky).resize((WIDTH, HEIGHT - HORIZON)).filter(ImageFilter.BoxBlur((9, 1)))
    picture = Image.new("RGB", (WIDTH, HEIGHT))
    picture.paste(sky)
    picture.paste(Image.blend(water, Image.new("RGB", water.size, top), 0.45), (0, HORIZON))
    return as_upload(picture)


def _skyline(pen: ImageDraw.ImageDraw, buildings: str, unit: float, ground: int) -> None:
    left = 0.0
    for wide, high, *roof in (building.split(",") for building in buildings.split()):
        right, top = left + int(wide) * unit, ground - int(high) * unit * 0.42
        middle, half = (left + right) / 2, (right - left) / 2
        if int(high):
            pen.rectangle((left, top, right, ground), SHADOW)
        if roof == ["dome"]:
            pen.circle((middle, top), half * 0.85, SHADOW)
            pen.line((middle, top, middle, top - half * 0.85 - unit), SHADOW, 5)
        elif roof == ["spire"]:
            pen.polygon([(left - 8, top), (middle, top - 2 * half), (right + 8, top)], SHADOW)
        if int(high) > 12:
            pen.rounded_rectangle((middle - 9, top + unit, middle + 9, top + 2.2 * unit), 9, LIGHT)
        left = right
