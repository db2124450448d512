"""A scene's map as the engine sees it: the grid, its fog, and who stands where."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from rules.grid import COVERED, METRE, Grid, Path, Square
from rules.words import Words


@dataclass(frozen=True)
class Token:
    square: Square
    # It moved in secret. Until it moves or attacks in the open, only its player and the GM know where it is.
    hidden: bool = False
    # These two last one round of a fight: the half squares walked, and whether it has run or gone all out.
    walked: int = 0
    hurried: bool = False
    # Its latest walk since this world was loaded.
    trail: Path = field(default=(), compare=False)


@dataclass(frozen=True)
class Board:
    grid: Grid
    # One character for each square, like the grid's ground.
    fog: str
    tokens: Mapping[str, Token]

    @cached_property
    def uncovered(self) -> Grid:
        return self.grid.under(self.fog)

    def is_covered(self, square: Square) -> bool:
        """What lies beyond the edge counts as covered, since a player is not told where the edge is."""
        return square not in self.grid or self.fog[self.grid.index(square)] == COVERED

    def is_in_view(self, id: str) -> bool:
        """Whether everyone who knows the character sees its token."""
        return not self.tokens[id].hidden and not self.is_covered(self.tokens[id].square)

    def put(self, id: str, token: Token | None) -> Self:
        tokens = {other: one for other, one in self.tokens.items() if other != id}
        return replace(self, tokens=tokens | ({id: token} if token else {}))

    def rested(self) -> Self:
        """For a new round."""
        spent = {id: one for id, one in self.tokens.items() if one.walked or one.hurried}
        return replace(
            self, tokens={**self.tokens, **{id: replace(one, walked=0, hurried=False) for id, one in spent.items()}}
        )


@dataclass(frozen=True)
class Reach:
    """What an action asks of the map: to stand next to its target, or else to have it in sight."""

    # Characters, or squares.
    targets: tuple[str | Square, ...]
    close: bool = False
    # In metres. With None, any distance will do.
    range: int | None = None
    # It doubles the round's movement, as a charge does.
    hurried: bool = False


def metres(centimetres: int) -> Words:
    number = f"{centimetres / METRE:.2f}".rstrip("0").removesuffix(".")
    return Words(f"{number.replace('.', ',')}\u00a0m", f"{number}\u00a0m")
