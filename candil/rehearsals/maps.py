"""A map written as rows of text."""

from collections.abc import Mapping
from typing import Any

from django.core.files import File

from candil.rehearsals.stage import GM, Stage
from characters.rehearsal import CastError
from posts.actions.maps import Placing, Sketch, create_map, save_map
from posts.models import Layout, Map, Scene
from posts.models.maps import THOUSANDTHS
from rules import limits
from rules.grid import CLEAR, COVER, COVERED, FLOOR, METRE, WALL, Square


def lay_out(
    stage: Stage,
    scene: Scene,
    text: str,
    places: Mapping[str, object],
    *,
    name: str = "Mapa",
    picture: "File[Any] | None" = None,
    fog_from: int | None = None,
    metres: float = 1,
) -> Map:
    """`places` has each character's square, by name. The fog covers the columns from `fog_from`. Raises CastError."""
    rows = text.split()
    if len({len(row) for row in rows}) != 1 or not set("".join(rows)) <= {FLOOR, WALL, COVER}:
        raise CastError("a map is rows of . # o, all of one length")
    columns = len(rows[0])
    if max(len(rows), columns) > limits.MAP_SIDE:
        raise CastError(f"a map has at most {limits.MAP_SIDE} rows and columns")
    fog = (CLEAR * (columns if fog_from is None else fog_from)).ljust(columns, COVERED) * len(rows)
    size = {"width": columns * THOUSANDTHS, "height": len(rows) * THOUSANDTHS, "centimetres": round(metres * METRE)}
    layout, tokens = Layout(columns=columns, rows=len(rows), ground="".join(rows), fog=fog, **size), {}
    for who, at in places.items():
        if not (square := Square.named(str(at))) or square not in layout.grid:
            raise CastError(f"{who} cannot be at {at!r} on this map")
        character = stage.campaign.characters.get(pk=stage.character(who).pk)
        tokens[character.key] = Placing(square, hidden=character.npc and not character.known)
    map = create_map(stage.viewer(GM), name, picture=picture)
    save_map(stage.viewer(GM), map, Sketch(map.layouts.get(), layout, tokens), scene)
    return map
