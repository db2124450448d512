"""A map written as rows of text."""

from collections.abc import Mapping

from candil.rehearsals.stage import GM, Stage
from characters.rehearsal import CastError
from posts.actions.maps import Placing, Sketch, create_map, save_map
from posts.models import Map, Scene
from rules import limits
from rules.grid import CLEAR, COVER, FLOOR, WALL, Square


def lay_out(stage: Stage, scene: Scene, text: str, places: Mapping[str, object], name: str = "Mapa") -> Map:
    """All of it is uncovered. `places` has each character's square, by name. Raises CastError."""
    rows = text.split()
    if len({len(row) for row in rows}) != 1 or not set("".join(rows)) <= {FLOOR, WALL, COVER}:
        raise CastError("a map is rows of . # o, all of one length")
    if max(len(rows), len(rows[0])) > limits.MAP_SIDE:
        raise CastError(f"a map has at most {limits.MAP_SIDE} rows and columns")
    map = create_map(stage.viewer(GM), name, columns=len(rows[0]), rows=len(rows))
    base, layout, tokens = map.layouts.get(), map.layouts.get(), {}
    layout.ground, layout.fog = "".join(rows), CLEAR * len(layout.ground)
    for who, at in places.items():
        if not (square := Square.named(str(at))) or square not in layout.grid:
            raise CastError(f"{who} cannot be at {at!r} on this map")
        tokens[stage.character(who).key] = Placing(square, hidden=not stage.character(who).known)
    save_map(stage.viewer(GM), map, Sketch(base, layout, tokens), scene)
    return map
