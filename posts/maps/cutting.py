"""A map's picture, with only what one reader may see of it."""

from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

from django.core.files.storage import default_storage
from PIL import Image

from posts.maps.terrain import Terrain
from posts.models.maps import MAP_PICTURE_SIDE, THOUSANDTHS
from rules.grid import COVERED

FLOOR_COLOUR, FOG_COLOUR = "#efe6d2", "#23252f"
MOST_PIXELS_A_SQUARE = 96


def cut_picture(terrain: Terrain) -> bytes:
    """Its size depends on the window alone: the picture's own resolution would tell how large the map is."""
    pixels = min(MOST_PIXELS_A_SQUARE, MAP_PICTURE_SIDE // max(terrain.window.columns, terrain.window.rows))
    return as_jpeg(backdrop(terrain, pixels))


def as_jpeg(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "JPEG", quality=85)
    return file.getvalue()


def mask_of(terrain: Terrain, squares: str, kind: str, strength: int = 255) -> Image.Image:
    """One pixel for each square of the window, lit where `squares` has that character."""
    table = bytes(strength * (code == ord(kind)) for code in range(256))
    return Image.frombytes("L", (terrain.window.columns, terrain.window.rows), squares.encode().translate(table))


def backdrop(terrain: Terrain, pixels: int) -> Image.Image:
    """The window's part of the picture, or bare floor, at so many pixels a square."""
    size = (terrain.window.columns * pixels, terrain.window.rows * pixels)
    drawn = Image.new("RGB", size, FLOOR_COLOUR)
    if name := terrain.layout.map.picture.name:
        # A picture that is lost leaves a map that can still be played on.
        with suppress(FileNotFoundError):
            drawn = _window_of(_decoded(name), terrain, size)
    drawn.paste(FOG_COLOUR, mask=mask_of(terrain, terrain.ground, COVERED).resize(size, Image.Resampling.NEAREST))
    return drawn


# A book draws one map many times over. A stored file's name is never used again.
@lru_cache(maxsize=1)
def _decoded(name: str) -> Image.Image:
    with default_storage.open(name) as file, Image.open(file) as picture:
        return Image.alpha_composite(Image.new("RGBA", picture.size, FLOOR_COLOUR), picture.convert("RGBA")).convert(
            "RGB"
        )


def _window_of(picture: Image.Image, terrain: Terrain, size: tuple[int, int]) -> Image.Image:
    """The fog is painted before anything is scaled, since scaling mixes neighbouring pixels."""
    layout, window = terrain.layout, terrain.window
    across = _overlap(picture.width, layout.width, layout.left, window.left, window.columns)
    down = _overlap(picture.height, layout.height, layout.top, window.top, window.rows)
    drawn = Image.new("RGB", size, FLOOR_COLOUR)
    if across.first >= across.last or down.first >= down.last:
        return drawn
    part = picture.crop((across.first, down.first, across.last, down.last))
    squares = (across.start, down.start, across.end, down.end)
    fog = mask_of(terrain, terrain.ground, COVERED).transform(part.size, Image.Transform.EXTENT, squares)
    part.paste(FOG_COLOUR, mask=fog)
    left, top, right, bottom = (round(edge * size[0] / window.columns) for edge in squares)
    drawn.paste(part.resize((max(1, right - left), max(1, bottom - top)), Image.Resampling.BICUBIC), (left, top))
    return drawn


class _Overlap(NamedTuple):
    """What a picture and a window share along one side: in the picture's pixels, and in the window's squares."""

    first: int
    last: int
    start: float
    end: float


def _overlap(pixels: int, length: int, offset: int, first_square: int, squares: int) -> _Overlap:
    per_square = pixels * THOUSANDTHS / length
    edge = (first_square + offset / THOUSANDTHS) * per_square
    first, last = max(0, round(edge)), min(pixels, round(edge + squares * per_square))
    return _Overlap(first, last, (first - edge) / per_square, (last - edge) / per_square)
