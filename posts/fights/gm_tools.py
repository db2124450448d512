"""What the tracker's forms offer the GM."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import models

from campaigns.access import Viewer
from characters.models import Status
from characters.roster import Roster
from characters.rulings import rulings_for
from characters.sides import Side
from posts.builder import titles
from posts.models import GameClock
from posts.wording import Wording
from posts.wording.dates import to_moment
from rules.book.entries import KINDS
from rules.common.fights import SURPRISE
from rules.system import System
from rules.tags.verbs import Command
from rules.words import spell
from rules.world import World


@dataclass(frozen=True)
class GmTools:
    # Who could join, each with whether they are ticked.
    recruits: list[tuple[str, str, bool]]
    # The date to start from.
    moment: datetime | None
    # The title and help of a surprise, while a fight could open with one.
    surprise: tuple[str, str] | None
    # The traits and the difficulty proposed for noticing it.
    lookout: tuple[str, int | None] | None
    has_difficulty: bool
    # Who could die if the round ended now.
    danger: str
    # The kinds of entry that the rulebook has.
    kinds: list[str]
    # Whether the game has wounds to deal and to heal.
    wounds: bool
    # Whether rest would heal someone.
    can_rest: bool


def gm_tools(wording: Wording, world: World[Any], minutes: int | None) -> GmTools:
    viewer, surprise = wording.roster.viewer, _surprise(world, wording)
    rulings = rulings_for(viewer.campaign)
    lookout = rulings.lookout(world) if surprise else None
    return GmTools(
        _possible_fighters(wording.roster, world),
        _clock_date(viewer, minutes),
        surprise,
        (spell(lookout[0], wording.language), lookout[1]) if lookout else None,
        System.of(world).has_difficulty,
        _danger(world, wording) if world.fight else "",
        [name for name, kind in KINDS.items() if world.book.all(kind)],
        "damage" not in System.of(world).unlisted,
        not world.fight and any(rulings.rest_needed(world, one.id) for one in world.living),
    )


def _possible_fighters(roster: Roster, world: World[Any]) -> list[tuple[str, str, bool]]:
    outside = [key for key, one in roster.people.items() if one.npc and one.status == Status.ACTIVE]
    dead = {key for key in world.cast_ids if world.system.is_dead(world[key])}
    # The foes in the scene are ticked too, or one click would start a fight with nobody to fight.
    usual = {key for key in world.cast_ids if not roster.people[key].npc or roster.people[key].side is Side.FOES}
    return [
        (key, roster.people[key].name, not world.fight and key in usual)
        for key in dict.fromkeys([*world.cast_ids, *outside])
        if key not in dead and not world.fighter(key) and key not in world.fighting_elsewhere
    ]


def _danger(world: World[Any], wording: Wording) -> str:
    ending = next(verb for verb in System.of(world).verbs if verb.ends_round)
    doubt = ending.doubt and ending.doubt(world, Command(ending, wording.roster.author))
    return wording.refusal(doubt) if doubt else ""


def _surprise(world: World[Any], wording: Wording) -> tuple[str, str] | None:
    if world.fight or not any(SURPRISE in verb.clauses for verb in System.of(world).verbs):
        return None
    return titles.clause_title(SURPRISE, wording), titles.clause_help(SURPRISE, wording)


def _clock_date(viewer: Viewer, minutes: int | None) -> datetime | None:
    """A scene with no date is offered the latest that the story has reached."""
    if minutes is None:
        clocks = GameClock.objects.filter(scene__campaign=viewer.campaign, scene__flashback=False)
        minutes = clocks.aggregate(latest=models.Max("minutes"))["latest"]
    return None if minutes is None else to_moment(minutes)
