"""Trying an entry with nothing stored: a sample card for each outcome, and its chance."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Any

from rules import plain
from rules.belongings import Borne, Thing
from rules.book.entries import Condition, Creature, Entry, Item, Table, Usable
from rules.book.scripts import span_of
from rules.common import plain_dice
from rules.effects import costs, rolls
from rules.effects.conditions import WHICH, put_on
from rules.effects.powers import ON
from rules.effects.scripts import names_for
from rules.effects.things import add
from rules.play import check, play
from rules.refusals import Refused
from rules.results import Outcome, Result
from rules.system import System
from rules.tags.names import InEntry, Named
from rules.tags.verbs import FORCE, Command
from rules.tags.who import Group
from rules.words import spell
from rules.world import Counter, World

# How many throws are tried in search of each outcome, and how many of a table's rows get a card.
THROWS, ROWS = 200, 100


@dataclass(frozen=True)
class Trial:
    outcome: Outcome | None
    chance: Fraction | None
    result: Result
    row: str = ""  # of a table


class _SampleDice:
    """The same seed gives the same faces. Later seeds lean to one end, to find the rare outcomes."""

    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.lean = 0.0 if seed < THROWS // 5 else self.random.uniform(-0.9, 0.7)

    def roll(self, sides: int) -> int:
        if self.random.random() < abs(self.lean):
            return sides if self.lean > 0 else 1
        return self.random.randint(1, sides)


def outcomes(world: World[Any], entry: Entry, user: str | None, target: str | None) -> list[Trial]:
    """The user is lent the entry and what it costs. `world.book` must hold the entry. Raises Refused."""
    world = replace(world, fight=None)
    values: dict[Any, tuple[Any, ...]] = {ON: (Group((Named(target),)),)} if target else {}
    if isinstance(entry, Creature):
        return [Trial(None, None, _played(world, _command(world, "spawn", None, entry), 0))]
    if isinstance(entry, Table):
        return list(_rows(world, _command(world, "table", user, entry, values)))
    assert user
    if isinstance(entry, Condition):
        borne = Borne(entry.name, entry.key)
        setting = _command(world, "condition", None, Group((Named(user),)), {WHICH: (borne,)})
        results = [_played(world, setting, 0)]
        if entry.each_round:
            results.append(_played(put_on(world, user, borne), _command(world, "round", None, None), 0))
        return [Trial(None, None, result) for result in results]
    assert isinstance(entry, Usable)
    world = _lent(world, entry, user)
    return list(_uses(world, _command(world, "use", user, entry, values | {FORCE: (True,)}), InEntry(user, target)))


def chances(world: World[Any], command: Command) -> Mapping[Outcome, Fraction]:
    """Of each outcome of a legal roll. Empty where they cannot be worked out."""
    if command.verb.key == plain_dice.PLAIN_DICE.key:
        passing = plain_dice.odds(world, command)
        return {} if passing is None else {Outcome.SUCCESS: passing, Outcome.FAILURE: 1 - passing}
    result = replace(command.verb.resolve(world, command, _SampleDice(0))[1], actor=command.actor_id)
    return System.of(world).book.outcome_odds(world, result)


def _command(world: World[Any], key: str, actor: str | None, subject: Any, values: Any = None) -> Command:
    verb = next(verb for verb in System.of(world).verbs if verb.key == key)
    return Command(verb, names_for(world, InEntry(actor)).author, actor, subject, values or {})


def _played(world: World[Any], command: Command, seed: int) -> Result:
    if reason := check(world, command):
        raise Refused(reason)
    return replace(play(world, [command], _SampleDice(seed))[0].result, rulings=())


def _lent(world: World[Any], entry: Usable, id: str) -> World[Any]:
    if isinstance(entry, Item):
        world = add(world, id, Thing(entry.name, entry=entry.key), 1)
    else:
        world = world.put(replace(world[id], powers=(*world[id].powers, entry.key)))
    for typed, cost in entry.cost.items():
        name, left = costs.points_left(world, id, typed)
        if left >= cost:
            continue
        if reserve := costs.reserve_named(world, typed):
            world = world.change(id, **{reserve[0]: cost})
        else:
            others = (one for one in world[id].counters if one is not world[id].counter(name))
            world = world.put(
                replace(world[id], counters=(*others, Counter(spell(name, "es"), cost, cost, words=name)))
            )
    return world


def _uses(world: World[Any], command: Command, whom: InEntry) -> Iterator[Trial]:
    entry, first = command.subject, _played(world, command, 0)
    if not entry.rolled:
        yield Trial(Outcome.SUCCESS, Fraction(1), first)
        return
    paid = costs.pay(world, command.actor, entry)[0]
    roll = replace(rolls.roll_command(paid, entry, command, whom), answers=True)
    odds, seeds = chances(paid, roll), dict[Outcome | None, int]()
    for seed in range(THROWS):
        seeds.setdefault(roll.verb.resolve(paid, roll, _SampleDice(seed))[1].figures.outcome, seed)
        if None in seeds or (odds and all(outcome in seeds for outcome, chance in odds.items() if chance)):
            break
    for outcome in (None, *reversed(Outcome)):
        if outcome in seeds:
            yield Trial(outcome, odds.get(outcome) if outcome else Fraction(1), _played(world, command, seeds[outcome]))


def _rows(world: World[Any], command: Command) -> Iterator[Trial]:
    table: Table = command.subject
    expression = plain.parse(table.dice)
    tries = min(THROWS * 10, 100_000 // max(1, expression.dice_count))
    seeds = {plain.throw(expression, _SampleDice(seed)).total: seed for seed in reversed(range(tries))}
    for text in sorted(table.rows, key=lambda text: span_of(text).start)[:ROWS]:
        span = span_of(text)
        if found := [seed for total, seed in seeds.items() if total in span]:
            least, past = (plain.chance(expression.root, plain.Comparison(">=", n)) for n in (span.start, span.stop))
            chance = None if least is None or past is None else least - past
            yield Trial(None, chance, _played(world, command, min(found)), text)
