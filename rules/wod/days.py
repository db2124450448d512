"""A being's `each_day` tags, which run whenever its bearer's clock reaches a multiple of 24 hours."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rules import bearing, limits
from rules.belongings import Borne
from rules.common.time import those_resting
from rules.dice import Dice
from rules.effects.scripts import Run, narrowed
from rules.results import Line, Note, Result, Sight, note
from rules.tags.kinds import DAY
from rules.tags.names import InEntry
from rules.tags.verbs import Command, Verb
from rules.wod.sheet import WodWorld, is_dead

# A day that rolls counts for more, since each trial of its post has to play it anew.
WITH_DICE = 8

Rest = Callable[[WodWorld, str, int, Dice], tuple[WodWorld, Sequence[Line]]]


def _daily(world: WodWorld, id: str) -> str:
    return being.each_day if (being := world[id].being) else ""


def _is_over_limit(world: WodWorld) -> bool:
    return world.entry_tags > limits.DAY_TAGS_A_POST


def _aged(world: WodWorld, before: WodWorld, ids: Sequence[str], minutes: int) -> WodWorld:
    """Older conditions have been counted down for the whole span. Those of this day are, for what is left of it."""

    def aged(borne: Borne) -> Borne:
        return replace(borne, rounds=borne.rounds and 0, minutes=borne.minutes and max(0, borne.minutes - minutes))

    for id in ids if minutes else ():
        if world[id].conditions != before[id].conditions:
            now = (one if one in before[id].conditions else aged(one) for one in world[id].conditions)
            world = world.put(
                replace(world[id], conditions=tuple(one for one in now if 0 not in (one.rounds, one.minutes)))
            )
    return world


def _live(run: Run, rest: Rest, id: str, minutes: int) -> list[Line]:
    """Rest and the days' tags, in turn. Returns what the rest has to say."""
    script, said = _daily(run.world, id), list[Line]()
    among = bearing.keepers(run.world[id].being, id)
    while minutes and not is_dead(run.world[id]) and not _is_over_limit(run.world):
        before, drawn = run.world, len(run.dice.drawn)
        step = min(minutes, DAY - before[id].sheet.clock % DAY)
        run.world, lines = rest(before, id, step, run.dice)
        # Only the last wait for a box to heal is still true.
        said = [*(line for line in said if not (isinstance(line, Note) and line.code == "wod.next_box")), *lines]
        minutes -= step
        if run.world[id].sheet.clock % DAY:
            break
        played = run.played
        run.play(script, InEntry(id), among=among)
        work = max(1, run.played - played) * (WITH_DICE if len(run.dice.drawn) > drawn else 1)
        run.world = replace(run.world, entry_tags=run.world.entry_tags + work)
        run.world = _aged(run.world, before, run.world.cast_ids, minutes)
        unchanged = run.world.change(id, clock=before[id].sheet.clock).characters == before.characters
        if unchanged and run.world.stash == before.stash and run.world.arrivals == before.arrivals:
            # Without dice, every day up to the last would be like this one.
            idle = max(0, minutes // DAY - 1) * DAY if step == DAY and drawn == len(run.dice.drawn) else 0
            run.world, minutes = run.world.change(id, clock=run.world[id].sheet.clock + idle), minutes - idle
    if minutes and not is_dead(run.world[id]):
        run.world, lines = rest(run.world, id, minutes, run.dice)
        said += lines
    return said


def _news(before: WodWorld, after: WodWorld, id: str) -> list[Note]:
    """What the days came to, for the card's one line."""
    news = [
        note("score", id, Sight.SCORES, name=now.label, before=was.value, after=now.value)
        for now in after[id].counters
        if (was := before[id].counter(now.label)) and was.value != now.value
    ]
    had = {(borne.entry, borne.name) for borne in before[id].conditions}
    return news + [
        Note("condition.set", {"name": borne.name}, id, among=bearing.witnesses(after, id, borne))
        for borne in after[id].conditions
        if (borne.entry, borne.name) not in had
    ]


def _without_repeats(lines: Sequence[Line]) -> list[Line]:
    """The news has the counters' sums, and a day that says what another did adds nothing."""
    kept: dict[str, Line] = {}
    for place, line in enumerate(lines):
        if not (isinstance(line, Note) and line.code in ("counter.change", "condition.set")):
            kept.setdefault(repr(line) if isinstance(line, Note) and line.sight is Sight.GM else str(place), line)
    return list(kept.values())


def with_days(rest: Rest, time_verb: Callable[[Rest], Verb]) -> Verb:
    """`time_verb` makes `[tiempo]` from what resting does to one character."""
    plain = time_verb(rest)

    def bearers(world: WodWorld, command: Command) -> list[str]:
        return [id for id in those_resting(world, command)[0] if _daily(world, id)]

    def resolve(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
        if not (ids := bearers(world, command)):
            return plain.resolve(world, command, dice)
        run = Run.start(world, command, dice)
        run.brief = True

        def resting(now: WodWorld, id: str, minutes: int, dice: Dice) -> tuple[WodWorld, Sequence[Line]]:
            if id not in ids:
                return rest(now, id, minutes, dice)
            run.world, run.lines = now, []
            said = _live(run, rest, id, minutes)
            return run.world, [*said, *_without_repeats(run.lines)]

        after, result = time_verb(resting).resolve(world, command, dice)
        news = [narrowed(said, bearing.keepers(world[id].being, id)) for id in ids for said in _news(world, after, id)]
        if _is_over_limit(after):
            news.append(note("timed.cut_short", sight=Sight.GM, limit=limits.DAY_TAGS_A_POST))
        return after, replace(result, gist=(*result.gist, *news), offers=(*result.offers, *run.offers))

    return replace(plain, resolve=resolve)
