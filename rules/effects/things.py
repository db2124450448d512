"""`[dar]`, `[dejar]`, `[guardar]` and `[coger]`: things move between sheets and the party's stash."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from rules import bearing, limits
from rules.belongings import Thing
from rules.board import Reach
from rules.book.entries import Item
from rules.common.clauses import check_alive
from rules.common.turns import check_able
from rules.dice import Dice
from rules.effects.naming import written
from rules.reach import next_to
from rules.refusals import Refusal, Refused, refusal, refused
from rules.results import Note, Ref, Result, Sight, note
from rules.system import System
from rules.tags.kinds import Choice, Number
from rules.tags.names import Names, matching, pick
from rules.tags.pieces import is_quoted, unquote, whole_number
from rules.tags.verbs import AS, Acting, Clause, Command, Verb
from rules.tags.who import Someone
from rules.text import fold
from rules.words import Name, Words, same_name
from rules.world import World

# Besides a character's id, things come from or go to one of these.
STASH, NOWHERE = "#stash", "#nowhere"
A_THING = Words("un objeto", "a thing")


@dataclass(frozen=True)
class Lot:
    """A thing as typed. Which one it is depends on who has what when the tag runs."""

    name: str
    amount: int | None = None  # `2 vendas`


@dataclass(frozen=True)
class Things:
    from_stash: bool = False
    # The GM may name one that nobody has. Otherwise that takes quotes, so that [Guardar: silencio] stays prose.
    invented: bool = False
    widget = "one"
    expected = A_THING

    def parse(self, text: str, names: Names[Any]) -> Lot:
        if not fold(unquote(text)) or whole_number(text) is not None:
            raise refused("tag.expected", typed=text, expected=A_THING)
        if len(unquote(text)) > limits.ENTRY_NAME:
            raise refused("book.name_length", limit=limits.ENTRY_NAME)
        counted = None if is_quoted(text) else re.fullmatch(r"([0-9]+) ?(?:[x×] )?(?<= )(\D.*)", text)
        lot = Lot(unquote(text))
        if counted and not any(same_name(text, thing.name) for thing in self._held(names)):
            lot = Lot(unquote(counted[2]), Number().parse(counted[1], names))
        if not (
            names.entry or (names.author.gm and (self.invented or is_quoted(text))) or self._exists(lot.name, names)
        ):
            pick(lot.name, [(choice.name, choice.name) for choice in self.choices(names)], A_THING)  # refuses
        return lot

    def _exists(self, typed: str, names: Names[Any]) -> bool:
        """Anywhere that the author can see, since an earlier tag of the post may move it."""
        world = names.world
        places = [STASH, *(id for id in world.characters if names.author.controls(id))]
        options = [(bearing.name_of(world, thing), True) for place in places for thing in held_by(world, place)]
        items = filter(None, (world.book.named(Item, name) for name in _singulars(typed)))
        known = any(bearing.knows_entry(world, names.author, item) for item in items)
        return known or any(matching(name, options) for name in _singulars(typed))

    def write(self, value: Lot, language: str) -> str:
        return f"{value.amount or ''} {written(value.name, language)}".strip()

    def choices(self, names: Names[Any]) -> Sequence[Choice]:
        if not (names.actor_id or self.from_stash) and names.author.gm:
            return [Choice(item.name) for item in names.world.book.all(Item)]
        return [Choice(bearing.name_of(names.world, thing), rating=thing.amount) for thing in self._held(names)]

    def _held(self, names: Names[Any]) -> Sequence[Thing]:
        if self.from_stash:
            return names.world.stash
        return held_by(names.world, names.actor_id) if names.actor_id and names.sheet is not None else ()


WHAT: Clause[Lot] = Clause("thing", None, Things(invented=True), required=True)
AMOUNT: Clause[int] = Clause("how_many", None, Number(), usual=True, bare=r"[x×] ?([0-9]+)")


def held_by(world: World[Any], place: str) -> Sequence[Thing]:
    """A character's things come before the weapons and armour in use, so that spares are given first."""
    return world.stash if place == STASH else (*world[place].things, *System.of(world).book.gear_of(world, place))


def _same(one: Thing, other: Thing) -> bool:
    return (one.entry, one.gear) == (other.entry, other.gear) and bool(one.entry or same_name(one.name, other.name))


def _listed(world: World[Any], place: str) -> tuple[Thing, ...]:
    return world.stash if place == STASH else world[place].things


def _shift(world: World[Any], place: str, thing: Thing, amount: int) -> World[Any]:
    things = _listed(world, place)
    if old := next((one for one in things if _same(one, thing)), None):
        new = replace(old, amount=min(limits.NUMBER, old.amount + amount), note=old.note or thing.note)
        things = tuple(new if one is old else one for one in things if one is not old or new.amount > 0)
    else:
        things = (*things, replace(thing, amount=amount))
    return replace(world, stash=things) if place == STASH else world.put(replace(world[place], things=things))


def add(world: World[Any], place: str, thing: Thing, amount: int) -> World[Any]:
    """A weapon or armour is put to use if it can be. Spares are carried as things."""
    if thing.gear and place != STASH and (equipped := System.of(world).book.with_gear(world, place, thing)):
        world, amount = equipped, amount - 1
    return _shift(world, place, thing, amount) if amount else world


def _remove(world: World[Any], place: str, thing: Thing, amount: int) -> World[Any]:
    carried = min(amount, sum(one.amount for one in _listed(world, place) if _same(one, thing)))
    world = _shift(world, place, thing, -carried) if carried else world
    for _ in range(amount - carried):
        world = System.of(world).book.without_gear(world, place, thing)
    return world


def _count(world: World[Any], place: str, thing: Thing) -> int:
    return sum(one.amount for one in held_by(world, place) if _same(one, thing))


def spend_one(world: World[Any], id: str, item: Item) -> tuple[World[Any], list[Note]]:
    thing = Thing(item.name, entry=item.key)
    if not (had := _count(world, id, thing)):
        return world, []
    return _shift(world, id, thing, -1), [note("score", id, Sight.SCORES, name=item.name, before=had, after=had - 1)]


def _singulars(name: str) -> list[str]:
    return [name, re.sub(r"(?i)(?<=\w{3})s\b", "", name), re.sub(r"(?i)(?<=\w{3})es\b", "", name)]


def _find(world: World[Any], place: str, typed: str) -> Thing:
    """Raises Refused."""
    if place == NOWHERE:
        item = next(filter(None, (world.book.named(Item, name) for name in _singulars(typed))), None)
        gear = None if item else System.of(world).book.gear_named(world, typed)
        return Thing(item.name, entry=item.key) if item else gear or Thing(typed)
    options = [(bearing.name_of(world, thing), thing) for thing in held_by(world, place)]
    found = next(filter(None, (matching(name, options) for name in _singulars(typed))), [])
    if not found:
        raise refused("thing.not_stashed" if place == STASH else "thing.not_had", who=Ref(place), typed=typed)
    if not all(same_name(name, found[0][0]) for name, _ in found):
        raise refused("name.ambiguous", typed=typed, matches=tuple(name for name, _ in found))
    return found[0][1]


@dataclass(frozen=True)
class _Move:
    source: str
    goal: str
    thing: Thing
    amount: int


Places = Callable[[Command], tuple[str, str]]


def _move(places: Places, world: World[Any], command: Command) -> _Move:
    """Raises Refused."""
    source, goal = places(command)
    lot: Lot = command.get(WHAT) or command.subject
    if lot.amount and command.has(AMOUNT):
        raise refused("tag.twice", clause=AMOUNT.kind.expected)
    thing, amount = _find(world, source, lot.name), command.get(AMOUNT) or lot.amount or 1
    if source != NOWHERE and (had := _count(world, source, thing)) < amount:
        code = "thing.few_stashed" if source == STASH else "thing.too_few"
        raise refused(code, who=Ref(source), name=bearing.name_of(world, thing), count=had)
    listed = () if goal == NOWHERE else _listed(world, goal)
    if len(listed) >= limits.THINGS and not any(_same(one, thing) for one in listed):
        raise refused("thing.too_many", limit=limits.THINGS)
    return _Move(source, goal, thing, amount)


def _check(places: Places, world: World[Any], command: Command) -> Refusal | None:
    if not command.actor_id and not command.author.gm:
        return refusal("actor.needed", word=command.verb.words)
    # The GM may empty the pockets of the fallen.
    if not command.author.gm and (reason := check_alive(world, command.actor) or check_able(world, command)):
        return reason
    try:
        move = _move(places, world, command)
    except Refused as error:
        return error.refusal
    if move.source == move.goal and not move.thing.gear:
        return refusal("oneself")
    return check_alive(world, command.target) if command.target and not command.forced else None


def _resolve(places: Places, world: World[Any], command: Command, dice: Dice) -> tuple[World[Any], Result]:
    move = _move(places, world, command)
    people = [place for place in dict.fromkeys((move.source, move.goal)) if place not in (STASH, NOWHERE)]
    after = world if move.source == NOWHERE else _remove(world, move.source, move.thing, move.amount)
    after = after if move.goal == NOWHERE else add(after, move.goal, move.thing, move.amount)
    # Whatever passes through the stash is the whole party's to see.
    item = None if STASH in (move.source, move.goal) else world.book.get(Item, move.thing.entry)
    name = bearing.name_of(world, move.thing)
    what = bearing.veiled(item, *people) if item else name
    lines = tuple(
        Note("score", _amounts(name, world, after, id, move.thing), id, Sight.SCORES, bearing.keepers(item, id))
        for id in people
    )
    actor = command.actor_id if command.actor_id in people and move.source != NOWHERE else None
    params: dict[str, Any] = {"target": Ref(command.target)} if command.target else {}
    code = f"thing.{command.verb.key}" + ("" if actor else ".nobody")
    counted = note("thing.lot", name=what, count=move.amount) if move.amount > 1 else what
    return after, Result(note(code, actor, what=counted, **params), lines=lines)


def _amounts(name: Name, before: World[Any], after: World[Any], id: str, thing: Thing) -> dict[str, Any]:
    return {"name": name, "before": _count(before, id, thing), "after": _count(after, id, thing)}


def _giver(command: Command) -> str:
    """An entry gives from nothing, as the narrator does, unless its tag says `como`."""
    from_nothing = not command.actor_id or (command.entry and not command.has(AS))
    return NOWHERE if from_nothing else command.actor


def _by_hand(world: World[Any], command: Command) -> Reach | None:
    """What the GM takes from the fallen is handed over by nobody."""
    giver = _giver(command)
    return next_to(world, command) if giver != NOWHERE and bearing.can_act(world, giver) else None


def _verb(key: str, words: Words, places: Places, example: Words, **declared: Any) -> Verb:
    declared = {"subject": Things(), "clauses": (AMOUNT,), "acting": Acting.MAYBE, **declared}
    return Verb(
        key, words, partial(_check, places), partial(_resolve, places), example=example, even_dead=True, **declared
    )


GIVE = _verb(
    "give",
    Words("dar", "give"),
    lambda command: (_giver(command), command.subject.id),
    Words("dar Luis, Venda, 2", "give Luis, Bandage, 2"),
    subject=Someone(),
    clauses=(WHAT, AMOUNT),
    reach=_by_hand,
)
DROP = _verb(
    "drop",
    Words("dejar", "drop"),
    lambda command: (command.actor, NOWHERE),
    Words("dejar Venda", "drop Bandage"),
    acting=Acting.ALWAYS,
)
PUT_AWAY = _verb(
    "stash",
    Words("guardar", "stash"),
    lambda command: (command.actor_id or NOWHERE, STASH),
    Words("guardar Venda", "stash Bandage"),
)
TAKE = _verb(
    "take",
    Words("coger", "take"),
    lambda command: (STASH, command.actor_id or NOWHERE),
    Words("coger Venda", "take Bandage"),
    subject=Things(from_stash=True),
)
VERBS = (GIVE, DROP, PUT_AWAY, TAKE)
