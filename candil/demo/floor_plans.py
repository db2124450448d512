"""The pictures of the samples' maps, drawn from their rows when the demo starts."""

from io import BytesIO
from math import cos, sin, tau
from random import Random

from django.core.files.base import ContentFile
from PIL import Image, ImageDraw, ImageFilter

from rules.grid import COVER, WALL, Square

SIDE = 64
TILES, STONE, WOOD, BRASS, FLAME = ("#efe4cb", "#d9c8a5"), "#6f5d4e", "#8a4f2a", "#b88a2e", "#ffd873"
FLAGSTONES, MORTAR, SNOW, EMBER = ("#aab2c0", "#b3bac6", "#a2abba"), "#8d96a7", "#f4f7fc", "#e2672a"
CANDLES = 16


def hall(text: str, chandelier: str) -> "ContentFile[bytes]":
    """A tiled hall, with round tables for its cover, and a chandelier over one square."""
    rows = text.split()
    image = Image.new("RGB", (len(rows[0]) * SIDE, len(rows) * SIDE))
    pen = ImageDraw.Draw(image, "RGBA")
    for row, squares in enumerate(rows):
        for column, kind in enumerate(squares):
            x, y = column * SIDE, row * SIDE
            pen.rectangle((x, y, x + SIDE, y + SIDE), STONE if kind == WALL else TILES[(row + column) % 2])
            if kind == COVER:
                pen.circle((x + SIDE / 2, y + SIDE / 2), SIDE * 0.46, WOOD)
    if square := Square.named(chandelier):
        middle = ((square.column + 0.5) * SIDE, (square.row + 0.5) * SIDE)
        for ring in range(8):
            pen.circle(middle, SIDE * (1 + ring / 3), f"{FLAME}16")
        pen.circle(middle, SIDE * 1.2, outline=BRASS, width=5)
        for angle in (tau * candle / CANDLES for candle in range(CANDLES)):
            candle = (middle[0] + SIDE * 1.17 * cos(angle), middle[1] + SIDE * 1.17 * sin(angle))
            pen.line((middle, candle), BRASS, 2)
            pen.circle(candle, 7, FLAME, BRASS, 2)
    return _as_file(image)


def winter_yard(text: str, braziers: list[str]) -> "ContentFile[bytes]":
    """Flagstones with snow swept against the walls, barrels for its cover, and a fire on some squares."""
    rows, chance = text.split(), Random(61)
    squares = [(x * SIDE, y * SIDE, kind) for y, row in enumerate(rows) for x, kind in enumerate(row)]
    image = Image.new("RGB", (len(rows[0]) * SIDE, len(rows) * SIDE))
    snow, glow = Image.new("L", image.size), Image.new("L", image.size)
    pen, half = ImageDraw.Draw(image), SIDE // 2
    fires = [(at.column * SIDE + half, at.row * SIDE + half) for name in braziers if (at := Square.named(name))]
    for y in range(0, image.height, half):
        for x in range(-(y % SIDE), image.width, SIDE):
            pen.rectangle((x, y, x + SIDE, y + half), chance.choice(FLAGSTONES), MORTAR)
    for x, y, kind in squares:
        if kind in (WALL, COVER):
            ImageDraw.Draw(snow).circle((x + half, y + half), SIDE * chance.uniform(0.7, 1.5), 235)
    for fire in fires:
        ImageDraw.Draw(glow).circle(fire, SIDE * 1.3, 190)
    image.paste(SNOW, mask=snow.filter(ImageFilter.GaussianBlur(9)))
    image.paste(FLAME, mask=glow.filter(ImageFilter.GaussianBlur(40)))
    for x, y, kind in squares:
        if kind == WALL:
            pen.rectangle((x, y, x + SIDE, y + SIDE), MORTAR, STONE, 3)
        elif kind == COVER:
            pen.circle((x + half, y + half), SIDE * 0.42, WOOD, STONE, 4)
    for fire in fires:
        pen.circle(fire, 17, EMBER, STONE, 5)
        pen.circle(fire, 6, FLAME)
    return _as_file(image)


def _as_file(image: Image.Image) -> "ContentFile[bytes]":
    drawn = BytesIO()
    image.save(drawn, "WEBP", lossless=True, method=0)
    return ContentFile(drawn.getvalue(), name="floor-plan.webp")
