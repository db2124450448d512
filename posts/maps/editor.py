"""What the GM's editor starts from."""

from typing import Any

from django.urls import reverse

from campaigns.access import Viewer
from characters.models import Status
from characters.roster import Roster
from posts import access
from posts.maps.pieces import initials
from posts.models import Map, Scene
from posts.models.maps import LARGEST_SQUARE, LAYOUT_COLUMNS, SMALLEST_SQUARE
from posts.worlds.fights import strangers
from posts.worlds.maps import scene_map
from rules import limits
from rules.grid import Square


def starting_point(viewer: Viewer, map: Map, scene: Scene | None) -> dict[str, Any]:
    """The map as the scene has it. If the scene has yet to get it, as it was last saved."""
    roster, laid = Roster.of(viewer), scene_map(scene) if scene else None
    if laid and laid.layout.map_id != map.pk:
        laid = None
    layout = laid.layout if laid else map.layouts.latest("pk")
    placed: dict[str, tuple[Square | None, bool]]
    if laid:
        placed = {roster.by_pk[one.character_id].key: (one.square, one.hidden) for one in laid.tokens.all()}
    else:
        placed = {key: (Square.named(one["square"]), one.get("hidden", False)) for key, one in map.lineup.items()}
    active = [key for key, person in roster.people.items() if person.status == Status.ACTIVE]
    cast = access.cast(viewer, scene) if scene else active
    offered = list(dict.fromkeys([*cast, *(key for key in active if roster.people[key].npc)]))
    # A phone shows only the first few, and those who have just arrived are the ones to place.
    offered.sort(key=lambda key: bool(laid) and (key in placed or key not in cast))
    unmet = strangers(roster, offered)

    def token(key: str) -> dict[str, Any]:
        person, (square, hidden) = roster.people[key], placed.get(key, (None, False))
        return {
            "key": key,
            "name": person.name,
            "initials": initials(person.name),
            "portrait": roster.portrait_url(key),
            "side": person.side,
            "outsider": key not in cast,
            "square": square if square and square in layout.grid and (key in cast or not laid) else None,
            "hidden": hidden or key in unmet,
        }

    return {
        "base": layout.key,
        "layout": {name: getattr(layout, name) for name in LAYOUT_COLUMNS},
        "picture": reverse("posts:map_source", args=[viewer.campaign.key, map.key]) if map.picture else "",
        "tokens": [token(key) for key in offered],
        "laid_out": bool(laid),
        "limits": {"side": limits.MAP_SIDE, "smallest": SMALLEST_SQUARE, "largest": LARGEST_SQUARE},
    }
