"""The picture of a sample's map, drawn from its rows when the demo starts."""

from io import BytesIO
from math import cos, sin, tau

from django.core.files.base import ContentFile
from PIL import Image, ImageDraw

from rules.grid import COVER, WALL, Square

SIDE = 64
TILES, STONE, WOOD, BRASS, FLAME = ("#efe4cb", "#d9c8a5"), "#6f5d4e", "#8a4f2a", "#b88a2e", "#ffd873"
CANDLES = 16


def floor_plan(text: str, chandelier: str) -> "ContentFile[bytes]":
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
    drawn = BytesIO()
    image.save(drawn, "WEBP", lossless=True, method=0)
    return ContentFile(drawn.getvalue(), name="floor-plan.webp")
