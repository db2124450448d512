"""A map as one still picture, with its coordinates: for cards, books and pages without JavaScript."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import groupby
from math import ceil, cos, pi, sin
from typing import Any

from django.contrib.staticfiles import finders
from django.core.files.storage import default_storage
from PIL import Image, ImageDraw, ImageFont

from characters.roster import Roster
from characters.sides import Side
from posts.maps.cutting import FOG_COLOUR, as_jpeg, backdrop, mask_of
from posts.maps.pieces import Piece, pieces_then
from posts.maps.terrain import Terrain, Window
from posts.models import Snapshot
from posts.worlds.maps import last_layout
from rules.grid import COVER, COVERED, WALL, Square, column_name

PAPER, INK, WALL_COLOUR, COVER_COLOUR = "#fdfaf3", "#2a231b", "#3a3129", "#b9853f"
SIDES = {Side.PARTY: "#1f62a8", Side.FOES: "#b02a2e", Side.THIRD: "#1c6b45"}
HIDDEN, DOWN = "#6b45a8", "#77716a"
# In pixels: the longer side that a picture aims for, and the bounds of a square.
SIDE, SMALLEST, LARGEST = 1200, 12, 64
# A larger map is cut down to where the characters are, with this many squares around them.
SHOWN_WHOLE, AROUND = 32, 6
# Tokens are drawn this many times too large and then shrunk, for smooth edges.
OVERSIZE = 4


def snapshot_picture(roster: Roster, snapshot: Snapshot) -> bytes:
    now = last_layout(snapshot.scene, snapshot.layout.map_id)
    terrain = Terrain.of(snapshot.layout, sees_under_fog=roster.reads_all, now=now)
    pieces = pieces_then(roster, snapshot, terrain)
    return still_picture(roster, terrain.within(_around(pieces, terrain.window)), pieces)


def _around(pieces: Sequence[Piece], window: Window) -> Window:
    if not pieces or max(window.columns, window.rows) <= SHOWN_WHOLE:
        return window
    squares = [square for piece in pieces for path in (*piece.paths, (piece.square,)) for square in path]
    columns, rows = zip(*squares, strict=True)
    left, top = max(window.left, min(columns) - AROUND), max(window.top, min(rows) - AROUND)
    right = min(window.left + window.columns, max(columns) + AROUND + 1)
    return Window(left, top, right - left, min(window.top + window.rows, max(rows) + AROUND + 1) - top)


def still_picture(roster: Roster, terrain: Terrain, pieces: Sequence[Piece]) -> bytes:
    if not terrain.ground:
        return as_jpeg(Image.new("RGB", (SIDE // 2, SIDE // 8), FOG_COLOUR))
    sheet = _Sheet(terrain)
    sheet.draw_ground()
    for piece in pieces:
        for path in piece.paths:
            sheet.draw_path(path, _colour(piece))
    for _square, together in groupby(
        sorted(pieces, key=lambda one: (one.square, not one.down)), lambda one: one.square
    ):
        sheet.draw_tokens([(piece, roster.people[piece.key].portrait) for piece in together])
    return as_jpeg(sheet.with_coordinates())


def _colour(piece: Piece) -> str:
    return DOWN if piece.down else HIDDEN if piece.hidden else SIDES[piece.side]


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(finders.find("vendor/literata/literata-latin-700-normal.woff2")), size)


class _Sheet:
    def __init__(self, terrain: Terrain) -> None:
        self.terrain, self.window = terrain, terrain.window
        self.side = max(SMALLEST, min(LARGEST, SIDE // max(self.window.columns, self.window.rows)))
        self.picture = backdrop(terrain, self.side)
        self.pen = ImageDraw.Draw(self.picture, "RGBA")

    def centre(self, square: Square) -> tuple[float, float]:
        return (square.column - self.window.left + 0.5) * self.side, (square.row - self.window.top + 0.5) * self.side

    def draw_ground(self) -> None:
        terrain, side, (width, height) = self.terrain, self.side, self.picture.size
        for x in range(0, width, side):
            self.pen.line((x, 0, x, height), "#00000030")
        for y in range(0, height, side):
            self.pen.line((0, y, width, y), "#00000030")
        self._fill(terrain.ground, WALL, WALL_COLOUR, 170 if terrain.layout.map.picture else 255)
        inset = side // 7
        for at in (at for at, kind in enumerate(terrain.ground) if kind == COVER):
            y, x = (side * place for place in divmod(at, self.window.columns))
            box = (x + inset, y + inset, x + side - inset, y + side - inset)
            self.pen.rectangle(box, f"{COVER_COLOUR}90", WALL_COLOUR)
            self.pen.line(box, WALL_COLOUR)
        self._fill(terrain.fog, COVERED, FOG_COLOUR, 120 if terrain.sees_under_fog else 255)

    def _fill(self, squares: str, kind: str, colour: str, strength: int) -> None:
        mask = mask_of(self.terrain, squares, kind, strength).resize(self.picture.size, Image.Resampling.NEAREST)
        self.picture.paste(colour, mask=mask)

    def draw_path(self, path: Sequence[Square], colour: str) -> None:
        points, width = [self.centre(square) for square in path], max(2, self.side // 9)
        self.pen.line(points, PAPER, width + 4, joint="curve")
        self.pen.line(points, colour, width, joint="curve")
        self.pen.circle(points[0], self.side / 5, PAPER, colour, width)

    def draw_tokens(self, together: Sequence[tuple[Piece, str]]) -> None:
        """Those who share a square stand in a ring, a little smaller."""
        shared = len(together) > 1
        size = max(18, round(self.side * (0.7 if shared else 1)))
        for place, (piece, portrait) in enumerate(together):
            x, y = self.centre(piece.square)
            angle, apart = 2 * pi * (place / len(together) + 5 / 8), self.side * 0.25 * shared
            token = _token(piece, portrait, size * OVERSIZE).resize((size, size), Image.Resampling.LANCZOS)
            self.picture.paste(
                token, (round(x + apart * cos(angle) - size / 2), round(y + apart * sin(angle) - size / 2)), token
            )

    def with_coordinates(self) -> Image.Image:
        size = max(14, min(22, self.side // 2))
        margin, every = 2 * size, ceil(size * 1.7 / self.side)
        page = Image.new(
            "RGB", (self.picture.width + margin + size // 2, self.picture.height + margin + size // 2), PAPER
        )
        page.paste(self.picture, (margin, margin))
        pen, font = ImageDraw.Draw(page), _font(size)
        for at in range(0, self.window.columns, every):
            pen.text((margin + (at + 0.5) * self.side, margin / 2), column_name(self.window.left + at), INK, font, "mm")
        for at in range(0, self.window.rows, every):
            pen.text((margin / 2, margin + (at + 0.5) * self.side), str(self.window.top + at + 1), INK, font, "mm")
        return page


def _token(piece: Piece, portrait: str, size: int) -> Image.Image:
    colour, rim = _colour(piece), size // 9
    token = Image.new("RGBA", (size, size), colour)
    pen = ImageDraw.Draw(token)
    pen.text(
        (size / 2, size / 2), piece.initials, "white", _font(round(size * 0.9 / max(2.2, len(piece.initials)))), "mm"
    )
    if portrait:
        with suppress(FileNotFoundError), default_storage.open(portrait) as file, Image.open(file) as face:
            token.paste(face.convert("RGB").resize((size, size)))
    _outline(pen, piece.side, size, outline=colour, width=rim)
    _outline(pen, piece.side, size, outline=PAPER, width=rim // 3)
    if piece.down:
        pen.line((0, size, size, 0), INK, rim)
    shape = Image.new("L", token.size)
    _outline(ImageDraw.Draw(shape), piece.side, size, fill=255)
    token.putalpha(shape)
    return token


def _outline(pen: ImageDraw.ImageDraw, side: Side, size: int, **style: Any) -> None:
    """Each side has its shape, so that sides show in black and white."""
    if side is Side.THIRD:
        pen.regular_polygon((size / 2, size / 2, size / 2), 6, rotation=30, **style)
    else:
        pen.rounded_rectangle((0, 0, size - 1, size - 1), size // (2 if side is Side.PARTY else 5), **style)
