"""Letting time pass until some characters are healed. It is `[tiempo]`, played in stretches and told on one card."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from rules.dice import Dice
from rules.play import Step, play
from rules.results import Line, Note, Offer, Result, note
from rules.tags.kinds import YEAR, wait_words
from rules.tags.verbs import Command
from rules.world import World

# Where healing takes rolls it may never come.
LONGEST_REST = YEAR
MOST_STRETCHES = 60
# These tell how one stretch ended, which a later one may make untrue.
_SO_FAR = ("hitos.no_better",)

# The fewest minutes after which rest may have healed a character, or 0 if there is nothing that it can mend.
RestNeeded = Callable[[World[Any], str], int]


def next_stretch(world: World[Any], ids: Sequence[str], needed: RestNeeded) -> int:
    return max((needed(world, id) for id in ids if not world.system.is_dead(world[id])), default=0)


def rest_until_healed(world: World[Any], time: Command, ids: Sequence[str], needed: RestNeeded, dice: Dice) -> Step:
    """`time` is any legal `[tiempo]`: its length is replaced. It passes for the whole scene."""
    start, passed = world, 0
    lines: list[Line] = []
    offers: list[Offer] = []
    for _ in range(MOST_STRETCHES):
        if not (minutes := min(next_stretch(world, ids, needed), LONGEST_REST - passed)):
            break
        [step] = play(world, [replace(time, subject=minutes)], dice)
        world, passed = step.after, passed + minutes
        lines += (one for one in step.result.lines if not (isinstance(one, Note) and one.code in _SO_FAR))
        offers += step.result.offers
    living = (world[id] for id in ids if not (world.system.is_dead(world[id]) or world.system.is_lost(world[id])))
    gist = tuple(note("rest.unhealed" if needed(world, one.id) else "rest.healed", one.id) for one in living)
    result = Result(note("time", span=wait_words(passed)), gist, tuple(lines), offers=tuple(offers), verb=time.verb.key)
    return Step(replace(time, subject=passed), start, world, result)
