"""A layout with the fog cut out of it. All that is sent of a map's ground or picture starts here."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from core.signing import secret_digest
from posts.models import Layout
from posts.models.maps import THOUSANDTHS
from rules.grid import CLEAR, COVERED, Square


class Window(NamedTuple):
    """A rectangle of squares."""

    left: int
    top: int
    columns: int
    rows: int

    def holds(self, square: Square) -> bool:
        return 0 <= square.column - self.left < self.columns and 0 <= square.row - self.top < self.rows


@dataclass(frozen=True)
class Terrain:
    # Never sent: it has all that the reader may not see.
    layout: Layout
    # For a player, the smallest rectangle around what is uncovered, so that not even the map's size is told.
    window: Window
    # One character for each square of the window. Under the fog, a player's ground is COVERED too.
    ground: str
    fog: str
    sees_under_fog: bool

    @classmethod
    def of(cls, layout: Layout, *, sees_under_fog: bool, now: Layout | None = None) -> Self:
        """For an old layout, `now` is the present one: what has been covered again is hidden in both."""
        whole = cls(layout, Window(0, 0, layout.columns, layout.rows), layout.ground, layout.fog, sees_under_fog)
        if sees_under_fog:
            return whole
        fog = _covered_in_either(layout, now) if now and now.fog != layout.fog else layout.fog
        if COVERED not in fog:
            return whole
        ground = "".join(square if veil == CLEAR else COVERED for square, veil in zip(layout.ground, fog, strict=True))
        return replace(whole, ground=ground, fog=fog).within(_around_the_uncovered(fog, layout.columns))

    def within(self, window: Window) -> Self:
        """`window` must lie inside this one."""
        first = (window.top - self.window.top) * self.window.columns + window.left - self.window.left
        starts = [first + row * self.window.columns for row in range(window.rows)]
        ground, fog = ("".join(text[at : at + window.columns] for at in starts) for text in (self.ground, self.fog))
        return replace(self, window=window, ground=ground, fog=fog)

    def shows(self, square: Square) -> bool:
        at = (square.row - self.window.top) * self.window.columns + square.column - self.window.left
        return self.window.holds(square) and self.ground[at] != COVERED

    @property
    def stamp(self) -> str:
        """It changes when, and only when, this reader would see other terrain."""
        layout = self.layout
        picture = layout.map.picture.name and (
            layout.map.picture.name,
            layout.left,
            layout.top,
            layout.width,
            layout.height,
        )
        seen = (layout.map_id, picture, layout.centimetres, self.window, self.ground, self.fog, self.sees_under_fog)
        return secret_digest("terrain", repr(seen))[:24]


def _covered_in_either(then: Layout, now: Layout) -> str:
    fog = now.fog
    if then.geometry != now.geometry:
        # The grid has been scaled or resized since: each old square takes the fog that now lies on its centre.
        picture = bool(then.map.picture)
        columns = [
            _moved(at, then.left, then.width, now.left, now.width) if picture else at for at in range(then.columns)
        ]
        rows = [_moved(at, then.top, then.height, now.top, now.height) if picture else at for at in range(then.rows)]
        inside = (Square(min(column, now.columns - 1), min(row, now.rows - 1)) for row in rows for column in columns)
        fog = "".join(now.fog[square.row * now.columns + square.column] for square in inside)
    return "".join(CLEAR if was == veil == CLEAR else COVERED for was, veil in zip(then.fog, fog, strict=True))


def _moved(at: int, start: int, length: int, new_start: int, new_length: int) -> int:
    along_the_picture = ((at + 0.5) * THOUSANDTHS + start) / length
    return max(0, int((along_the_picture * new_length - new_start) / THOUSANDTHS))


def _around_the_uncovered(fog: str, columns: int) -> Window:
    if CLEAR not in fog:
        return Window(0, 0, 0, 0)
    top, bottom = fog.index(CLEAR) // columns, fog.rindex(CLEAR) // columns
    rows = [row for at in range(top, bottom + 1) if CLEAR in (row := fog[at * columns : (at + 1) * columns])]
    left, right = min(row.index(CLEAR) for row in rows), max(row.rindex(CLEAR) for row in rows)
    return Window(left, top, right - left + 1, bottom - top + 1)
