"""A scene's map as the engine sees it: the grid, its fog, and who stands where."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from rules.grid import COVERED, METRE, Grid, Path, Square
from rules.words import Words


@dataclass(frozen=True)
class Token:
    square: Square
    # It moved in secret. Until it moves or attacks in the open, only its player and the GM know where it is.
    hidden: bool = False
    # Where the others go on seeing it meanwhile. If it vanished, they would know of the secret.
    last_seen: Square | None = None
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
    # Those whom no player has met. Their tokens need no hiding, and must show as soon as somebody does.
    unmet: frozenset[str] = frozenset()

    @cached_property
    def uncovered(self) -> Grid:
        return self.grid.under(self.fog)

    def is_covered(self, square: Square) -> bool:
        """What lies beyond the edge counts as covered, since a player is not told where the edge is."""
        return square not in self.grid or self.fog[self.grid.index(square)] == COVERED

    def shown_at(self, id: str) -> Square | None:
        """Where those who know the character see its token, if they do."""
        token = self.tokens[id]
        square = token.last_seen if token.hidden else token.square
        return square if square and not self.is_covered(square) else None

    def is_in_view(self, id: str) -> bool:
        return self.shown_at(id) == self.tokens[id].square

    def moved(self, id: str, square: Square, *, secret: bool, **changes: Any) -> Self:
        """With that character's token on this square, whether or not it had one."""
        token, hidden = self.tokens.get(id), secret and id not in self.unmet
        last_seen = self.shown_at(id) if token and hidden else None
        token = replace(token or Token(square), square=square, hidden=hidden, last_seen=last_seen, **changes)
        return self.put(id, token)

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
