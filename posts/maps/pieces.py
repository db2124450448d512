"""The tokens that one reader sees, on the map as it is or as it stood."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from characters.roster import Roster
from characters.shared_rows import handle_of
from characters.sides import Side
from posts.maps import access
from posts.maps.terrain import Terrain
from posts.models import Snapshot
from posts.wording import Wording
from posts.worlds.looks import Look
from rules import bearing
from rules.grid import Path, Square
from rules.reach import board_of
from rules.world import World


@dataclass(frozen=True)
class Piece:
    key: str
    name: str
    square: Square
    side: Side
    # Some of the players do not see it.
    hidden: bool = False
    # Where those players see it instead.
    last_seen: Square | None = None
    down: bool = False
    hurt: bool = False
    # Its wounds, posture and conditions, in words.
    condition: Sequence[str] = ()
    # It bears a condition that this reader knows of.
    marked: bool = False
    # The stretches of its walks that this reader saw.
    paths: tuple[Path, ...] = ()

    @property
    def initials(self) -> str:
        return initials(self.name)


def initials(name: str) -> str:
    """`Ana` is An, `Ana Ruiz` AR, and `Matón 12` M12."""
    words = re.findall(r"[^\W_]+", name) or [name or "?"]
    if len(words) == 1:
        return words[0][:2].capitalize()
    return (words[0][0] + (words[-1][-2:] if words[-1].isdigit() else words[-1][0])).upper()


def pieces_now(
    wording: Wording, world: World[Any], terrain: Terrain, looks: Mapping[str, Look], *, with_wounds: bool
) -> list[Piece]:
    """The world must have no condition that is kept from this reader, and its tokens as `without_unseen` shows them."""
    roster, found = wording.roster, []
    for key, token in board_of(world).tokens.items():
        known = roster.knows(key) and (not token.hidden or roster.reads_all or roster.moves(key))
        if not known or not terrain.shows(token.square):
            continue
        hidden = token.hidden or (roster.reads_all and key in world.strangers)
        piece = Piece(key, roster.name(key) or "", token.square, roster.people[key].side, hidden, token.last_seen)
        found.append(_with_wounds(piece, wording, world, looks.get(key)) if with_wounds else piece)
    return sorted(found, key=lambda piece: (piece.side is not Side.PARTY, world.cast_ids.index(piece.key)))


def _with_wounds(piece: Piece, wording: Wording, world: World[Any], last_look: Look | None) -> Piece:
    look = last_look or Look.of(wording.roster, world, piece.key)
    condition = [wording.note(note) for note in look.notes if wording.shows(note)]
    known = (one for one in world[piece.key].conditions if handle_of(one) in look.conditions)
    borne = [wording.word(bearing.name_of(world, one)) for one in known]
    return replace(piece, down=look.down, hurt=look.hurt, marked=bool(borne), condition=[*condition, *borne])


def pieces_then(roster: Roster, snapshot: Snapshot, terrain: Terrain) -> list[Piece]:
    """The card that ends a round shows all the walks of that round."""
    moments = [*_earlier_in_the_round(roster, snapshot), snapshot.tokens]
    found = []
    for key, entry in snapshot.tokens.items():
        saw = _saw(roster, key, entry)
        square = Square.named(entry["square"] if saw else entry.get("last_seen", ""))
        if square and roster.knows(key) and terrain.shows(square):
            walks = (one[key].get("path", "") for one in moments if key in one and _saw(roster, key, one[key]))
            paths = tuple(stretch for walk in walks for stretch in _uncovered_stretches(walk, terrain))
            piece = Piece(key, roster.name(key) or "", square, roster.people[key].side, paths=paths)
            down = (entry if saw else entry.get("look", entry)).get("down", False)
            found.append(replace(piece, hidden=saw and "seen_by" in entry, down=down))
    return found


def _earlier_in_the_round(roster: Roster, snapshot: Snapshot) -> list[dict[str, Any]]:
    if not snapshot.ends_round:
        return []
    earlier = snapshot.scene.snapshots.filter(pk__lt=snapshot.pk)
    start = earlier.filter(round__gt=0, event__undone=False).values_list("pk", flat=True).last() or snapshot.pk
    seen = access.snapshots(roster.viewer, snapshot.scene).filter(pk__gt=start, pk__lt=snapshot.pk)
    return list(seen.filter(layout__map=snapshot.layout.map_id).values_list("tokens", flat=True))


def _saw(roster: Roster, key: str, entry: dict[str, Any]) -> bool:
    """Someone who was hiding then stays out of the picture, though the reader has met him since."""
    return roster.knows(key) and (
        roster.reads_all or "seen_by" not in entry or any(map(roster.plays, entry["seen_by"]))
    )


def _uncovered_stretches(walk: str, terrain: Terrain) -> list[Path]:
    stretches: list[list[Square]] = [[]]
    for square in map(Square.named, walk.split()):
        if square and terrain.shows(square):
            stretches[-1].append(square)
        else:
            stretches.append([])
    return [tuple(stretch) for stretch in stretches if len(stretch) > 1]
