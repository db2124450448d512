"""How a character looks. Out of sight, he looks as he last did, or a blast that hurt him would find him out."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from campaigns.ledger import stored
from characters.adapter import adapter_for
from characters.last_seen import with_last_seen
from characters.roster import Roster
from characters.shared_rows import handle_of
from posts.models import Scene, Token
from rules import bearing
from rules.results import Note
from rules.world import World


@dataclass(frozen=True)
class Look:
    # His wounds and posture.
    notes: list[Note]
    # The handles of his conditions.
    conditions: list[str]
    hurt: bool
    down: bool

    @classmethod
    def of(cls, roster: Roster, world: World[Any], key: str) -> "Look":
        character = world[key]
        notes = list(adapter_for(roster.viewer.campaign).condition(character))
        conditions = list(map(handle_of, character.conditions))
        return cls(notes, conditions, world.system.is_hurt(character), not bearing.can_act(world, key))

    def dump(self) -> dict[str, Any]:
        return vars(self) | {"notes": list(map(stored.dump, self.notes))}

    @classmethod
    def load(cls, data: dict[str, Any]) -> "Look":
        return cls(**data | {"notes": list(map(stored.load, data["notes"]))})


def out_of_view(world: World[Any]) -> list[str]:
    board = world.board
    return [key for key in board.tokens if world[key].npc and not board.is_in_view(key)] if board else []


def hidden_fighters(world: World[Any]) -> list[str]:
    return [one.id for one in world.fight.fighters if one.seen_by is not None] if world.fight else []


def in_hiding(world: World[Any]) -> list[str]:
    return [*hidden_fighters(world), *out_of_view(world)]


def as_last_seen_by(world: World[Any], roster: Roster, named: Collection[str]) -> World[Any]:
    """Judge a refusal on this, and never store it.

    Rewinding is slow, so it takes only those in hiding who are named, here or in a declared action, or whom an area
    may seem to catch.
    """
    board, declared = world.board, " ".join(one.tag for one in world.fight.declarations) if world.fight else ""

    def is_at_stake(key: str) -> bool:
        return key in named or f"#{key}" in declared or bool(board and key in board.tokens and board.shown_at(key))

    return with_last_seen(world, roster, [*filter(is_at_stake, in_hiding(world)), *_elsewhere(world, roster, named)])


def _elsewhere(world: World[Any], roster: Roster, keys: Collection[str]) -> list[str]:
    """Those of them who are not in this scene's fight or on its map, and may be hiding in another's."""
    here = world.board.tokens if world.board else ()
    away = [key for key in keys if roster.knows(key) and not world.fighter(key) and key not in here]
    if roster.reads_all or not (npcs := [key for key in away if roster.people[key].npc]):
        return []
    on_maps = Token.objects.filter(character__in=[roster.people[key].pk for key in npcs])
    return [*world.fighting_elsewhere.intersection(npcs), *on_maps.values_list("character__key", flat=True)]


def stored_looks(scene: Scene) -> dict[str, dict[str, Any]]:
    tokens = scene.snapshots.filter(event__undone=False).values_list("tokens", flat=True).last() or {}
    return {key: entry["look"] for key, entry in tokens.items() if "look" in entry}


def last_looks(roster: Roster, scene: Scene, world: World[Any]) -> dict[str, Look]:
    """Of those whom this reader knows and cannot see. The world has its tokens where they really are."""
    unseen = [key for key in out_of_view(world) if roster.knows(key) and not roster.reads_all]
    looks = stored_looks(scene) if unseen else {}
    return {key: Look.load(looks[key]) for key in unseen if key in looks}
