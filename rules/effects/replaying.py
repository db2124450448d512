"""A roll that can be revised keeps what its entry's tags changed and drew, so that they can be undone and run again."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from functools import cache
from typing import Any, get_type_hints

import msgspec

from rules.belongings import Borne, Thing
from rules.dice import Dice
from rules.effects.handouts import with_holders
from rules.effects.rolls import script_for
from rules.effects.scripts import CountedDice, Run
from rules.refusals import Refusal, refusal
from rules.results import Line, Outcome, Roll
from rules.tags.names import InEntry
from rules.tags.verbs import Command
from rules.text import fold
from rules.words import spell
from rules.world import Counter, World

# The key of a Record in a roll's inputs.
KEY = "entry"
# In the inputs of a roll that an entry's tags called for: the `mark` of the Record that did.
_CALLED_BY = "called_by"
STASH = ""
_LISTS = {"counters": Counter, "conditions": Borne, "things": Thing}
_PLAIN = ("xp", "seized")


@dataclass(frozen=True)
class Change:
    """One value, as JSON. `item` picks one of a list by its name; a missing item is None."""

    id: str  # a character, or STASH
    field: str
    item: str
    before: Any
    after: Any


@dataclass(frozen=True)
class Record:
    scripts: dict[str, str]
    whoms: tuple[InEntry, ...]
    secret: bool
    witnesses: tuple[str, ...]
    changes: tuple[Change, ...] = ()
    dice: tuple[tuple[int, int], ...] = ()
    arrivals: tuple[str, ...] = ()
    offers: tuple[str, ...] = ()
    # Each page that the tags gave, and to whom.
    handed: tuple[tuple[str, str], ...] = ()
    # How many times it has been run. Either side of an opposed roll may hold the latest.
    serial: int = 0
    # The same in all its revisions.
    id: str = ""

    @property
    def mark(self) -> list[Any]:
        return [self.id, self.serial]


def record_of(roll: Roll) -> Record | None:
    return msgspec.convert(roll.inputs[KEY], Record) if KEY in roll.inputs else None


def with_record(roll: Roll, record: Record) -> Roll:
    return replace(roll, inputs={**roll.inputs, KEY: _json(asdict(record))})


def play_outcome(
    run: Run, at: int, scripts: Mapping[str, str], whoms: Sequence[InEntry], values: Mapping[str, int]
) -> None:
    """Run the tags for the roll that is line `at` of the card."""
    roll = run.lines[at]
    assert isinstance(roll, Roll)
    outcome = roll.outcome or Outcome.SUCCESS
    if roll.remembered:
        record = Record(dict(scripts), tuple(whoms), run.cause.secret, tuple(sorted(run.cause.witnesses)))
        run.lines[at] = with_record(roll, _play(run, replace(record, id=f"{run.cause.key} {at}"), outcome, values))
    else:
        run.play_for_each(script_for(scripts, outcome), whoms, values)


def _play(run: Run, record: Record, outcome: Outcome, values: Mapping[str, int]) -> Record:
    before, lines, drawn, offers = run.world, len(run.lines), len(run.dice.drawn), len(run.offers)
    run.play_for_each(script_for(record.scripts, outcome), record.whoms, values)
    record = replace(record, serial=record.serial + 1)
    run.lines[lines:] = [_called_by(record, one) if isinstance(one, Roll) else one for one in run.lines[lines:]]
    return replace(
        record,
        changes=tuple(_changes(before, run.world)),
        dice=tuple(run.dice.drawn[drawn:]),
        arrivals=tuple(arrival.id for arrival in run.world.arrivals[len(before.arrivals) :]),
        offers=tuple(offer.tag for offer in run.offers[offers:]),
        handed=tuple(
            (key, id)
            for key, now in run.world.handouts.items()
            for id in sorted(now.holders - before.handouts[key].holders)
        ),
    )


def _called_by(record: Record, roll: Roll) -> Roll:
    """Others may revise the tests that it puts them to. Its user's aspects are for the entry's own roll."""
    if roll.remembered and roll.roller != record.whoms[0].user:
        return replace(roll, inputs={**roll.inputs, _CALLED_BY: record.mark})
    return replace(roll, remembered=False)


def was_called_by(record: Record, roll: Roll) -> bool:
    return roll.inputs.get(_CALLED_BY) == record.mark


def is_undone(world: World[Any], roll: Roll) -> bool:
    """Whether an entry's tags called for this roll, and have been taken back since."""
    id, serial = roll.inputs.get(_CALLED_BY, (None, 0))
    records = (past.roll.inputs[KEY] for past in world.past if KEY in past.roll.inputs)
    return id is not None and any(one.get("id") == id and one["serial"] > serial for one in records)


def check_unchanged(world: World[Any], record: Record) -> Refusal | None:
    people = {id for whom in record.whoms for id in (whom.user, whom.target) if id}
    here = people | {change.id for change in record.changes if change.id != STASH} <= world.characters.keys()
    if here and world.flashback:  # it stored no changes
        return None
    untouched = here and all(_current(world, change) == _json(change.after) for change in record.changes)
    arrived = (world[id] for id in record.arrivals if id in world.characters)
    rollers = {past.roll.roller for past in world.past}
    idle = all(not (world.fighter(one.id) or one.id in rollers) and _is_unhurt(world, one.id) for one in arrived)
    return None if untouched and idle else refusal("entry.changed_since")


def _is_unhurt(world: World[Any], id: str) -> bool:
    return world.system.unharmed(world[id]).sheet == world[id].sheet


@dataclass
class _ReusedDice:
    """The dice that the tags drew before, in order, and then new ones."""

    old: list[tuple[int, int]]
    dice: Dice
    reused: int = 0

    def roll(self, sides: int) -> int:
        if not (same := next((die for die in self.old if die[0] == sides), None)):
            return self.dice.roll(sides)
        self.old.remove(same)
        self.reused += 1
        return same[1]


def replay(
    world: World[Any], record: Record, outcome: Outcome, values: Mapping[str, int], command: Command, dice: Dice
) -> tuple[Run, Record]:
    """Undo what the tags did, and run those of the new outcome."""
    for change in reversed(record.changes):
        world = _undone(world, change)
    for key, id in record.handed:
        if key in world.handouts:
            world = with_holders(world, key, world.handouts[key].holders - {id})
    world = replace(world, departures=(*world.departures, *record.arrivals))
    cause = replace(command, values={}, in_secret=record.secret, readers=frozenset(record.witnesses))
    reusing = _ReusedDice(list(record.dice), dice)
    run = Run(world, cause, CountedDice(reusing))
    new = _play(run, record, outcome, values)
    run.lines = list(_with_reused_dice(run.lines, reusing.reused))
    # Dice that this outcome did not need still wait for a later one.
    return run, replace(new, dice=(*new.dice, *reusing.old))


def _with_reused_dice(lines: Sequence[Line], reused: int) -> Iterator[Line]:
    """So that the roll log does not count a die twice."""
    for line in lines:
        if isinstance(line, Roll) and reused > 0:
            dice = tuple(replace(die, kept=True) if at < reused else die for at, die in enumerate(line.dice))
            line, reused = replace(line, dice=dice), reused - len(dice)
        yield line


def _json(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def _item(one: Counter | Borne | Thing) -> str:
    return f"{getattr(one, 'entry', '') or fold(spell(one.name, 'es'))}{getattr(one, 'gear', '')}"


def _list(world: World[Any], id: str, field: str) -> dict[str, Any]:
    return {_item(one): one for one in (world.stash if id == STASH else getattr(world[id], field))}


def _holder(world: World[Any], id: str, field: str) -> Any:
    return world[id] if field in _PLAIN else world[id].sheet


def _changes(before: World[Any], after: World[Any]) -> Iterator[Change]:
    changed = [id for id in after.characters if after[id] is not before[id]]
    for id, field in [(STASH, "things"), *((id, field) for id in changed for field in _LISTS)]:
        was, now = _list(before, id, field), _list(after, id, field)
        for item in was | now:
            if was.get(item) != now.get(item):
                yield Change(id, field, item, _json(was.get(item)), _json(now.get(item)))
    for id in changed:
        for field in (*_PLAIN, *(one.name for one in fields(after[id].sheet))):
            old, new = (getattr(_holder(world, id, field), field) for world in (before, after))
            if old != new:
                yield Change(id, field, "", _json(old), _json(new))


def _current(world: World[Any], change: Change) -> Any:
    if change.field in _LISTS:
        return _json(_list(world, change.id, change.field).get(change.item))
    return _json(getattr(_holder(world, change.id, change.field), change.field))


_hints: Callable[[type], dict[str, Any]] = cache(get_type_hints)


def _undone(world: World[Any], change: Change) -> World[Any]:
    id, field = change.id, change.field
    if world.flashback and _current(world, change) != _json(change.after):
        return world
    if field in _LISTS:
        items = _list(world, id, field) | {change.item: change.before and msgspec.convert(change.before, _LISTS[field])}
        kept: Any = tuple(filter(None, items.values()))
        return replace(world, stash=kept) if id == STASH else world.put(replace(world[id], **{field: kept}))
    holder = _holder(world, id, field)
    if type(now := getattr(holder, field)) is int:
        # By the difference, since paying for the revision may have just moved the same points.
        value = max(0, now + change.before - change.after)
    else:
        value = change.before if field in _PLAIN else msgspec.convert(change.before, _hints(type(holder))[field])
    return world.put(replace(holder, **{field: value})) if field in _PLAIN else world.change(id, **{field: value})
