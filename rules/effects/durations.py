"""What `[turno]`, `[tiempo]` and the end of a fight do to conditions, before the system does its own part."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules import bearing, limits
from rules.belongings import Borne
from rules.common.time import those_resting
from rules.dice import Dice, LowDice
from rules.effects.conditions import take_off
from rules.effects.scripts import Run
from rules.refusals import Refusal, refusal
from rules.results import Note, Result
from rules.tags.names import InEntry
from rules.tags.verbs import Command, Verb
from rules.world import World


def _bearers(world: World[Any]) -> list[str]:
    return [one.id for one in world.cast if one.conditions and one.id not in world.fighting_elsewhere]


def _count_down(run: Run, id: str, passing: Callable[[Borne], Borne]) -> None:
    character = run.world[id]
    if character.conditions:
        run.world = run.world.put(replace(character, conditions=tuple(map(passing, character.conditions))))


def _end_spent(run: Run, id: str) -> None:
    for borne in run.world[id].conditions:
        if 0 in (borne.rounds, borne.minutes):
            run.world, said = take_off(run.world, id, borne)
            if not run.world.system.is_dead(run.world[id]):
                run.gist.append(said)


def _tags_of_a_round(world: World[Any]) -> int:
    living = (id for id in _bearers(world) if not world.system.is_dead(world[id]))
    return sum(entry.each_round.count("[") for id in living for _, entry in bearing.conditions_of(world, id) if entry)


def _check_round(world: World[Any]) -> Refusal | None:
    too_many = world.timed_tags + _tags_of_a_round(world) > limits.ROUND_TAGS_A_POST
    return refusal("timed.rounds", limit=limits.ROUND_TAGS_A_POST) if too_many else None


def _round(run: Run) -> None:
    if not (ids := _bearers(run.world)):
        return
    run.world = replace(run.world, timed_tags=run.world.timed_tags + _tags_of_a_round(run.world))
    if fight := run.world.fight:
        # The round is over, so a condition that is set now gains no round for a bearer who acted.
        fighters = tuple(replace(one, acted=False) for one in fight.fighters)
        run.world = replace(run.world, fight=replace(fight, fighters=fighters))
    due = [(id, *pair) for id in ids for pair in bearing.conditions_of(run.world, id)]
    for id in ids:
        _count_down(run, id, lambda borne: replace(borne, rounds=borne.rounds and borne.rounds - 1))
    run.brief = True
    for id, borne, entry in due:
        if entry and entry.each_round and not run.world.system.is_dead(run.world[id]):
            among = bearing.witnesses(run.world, id, borne)
            run.gist.append(Note("condition.acts", {"name": entry.name}, id, among=among))
            run.play(entry.each_round, InEntry(id), among=among)
    for id in ids:
        _end_spent(run, id)


def _without_rounds(borne: Borne) -> Borne:
    return replace(borne, rounds=borne.rounds and 0)


def _time(run: Run) -> None:
    def passing(borne: Borne) -> Borne:
        return replace(_without_rounds(borne), minutes=borne.minutes and max(0, borne.minutes - run.cause.subject))

    for id in those_resting(run.world, run.cause)[0]:
        _count_down(run, id, passing)
        _end_spent(run, id)


def _fight_end(run: Run) -> None:
    for id in _bearers(run.world):
        _count_down(run, id, _without_rounds)
        _end_spent(run, id)


_BEFORE = {"round": _round, "time": _time, "fight_end": _fight_end}


def timed(verb: Verb) -> Verb:
    """The verb, with conditions running out in it if it is one of those that let time pass."""
    if not (before := _BEFORE.get(verb.key)):
        return verb

    def resolve(world: World[Any], command: Command, dice: Dice) -> tuple[World[Any], Result]:
        # A tag is tried several times before it is played. One that draws no dice comes out the same each time.
        tried, outcome = world.memo.get(timed, (None, None))
        if tried is not command:
            outcome = pass_time(run := Run.start(world, command, dice))
            if not run.dice.drawn:
                world.memo[timed] = command, outcome
        return outcome

    def pass_time(run: Run) -> tuple[World[Any], Result]:
        before(run)
        world, result = verb.resolve(run.world, run.cause, run.dice)
        gist, lines = (*run.gist, *result.gist), (*run.lines, *result.lines)
        return world, replace(result, gist=gist, lines=lines, offers=(*run.offers, *result.offers))

    def check(world: World[Any], command: Command) -> Refusal | None:
        if reason := verb.check(world, command):
            return reason
        if before is _time and any(one.being and one.being.each_day for one in world.cast):
            # Days that change nothing cost nothing, so only a trial can tell.
            too_many = resolve(world, command, LowDice())[0].entry_tags > limits.DAY_TAGS_A_POST
            return refusal("timed.days", limit=limits.DAY_TAGS_A_POST) if too_many else None
        return _check_round(world) if before is _round else None

    return replace(verb, check=check, resolve=resolve)
