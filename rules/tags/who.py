"""The kinds that name characters."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from rules.refusals import Refused, refused
from rules.tags.kinds import Choice, Kind
from rules.tags.names import Named, Names, exact, matching, pick
from rules.tags.pieces import find, quote, quote_if_needed
from rules.text import fold
from rules.words import Words
from rules.world import Character, World

S = TypeVar("S")
T = TypeVar("T")

EVERYONE = Words("todos", "all", ("todas", "everyone"))
CHARACTER = Words("un personaje", "a character")
_AND = re.compile(r"\s*,\s*(?:(?:y|e|and)\s+)?|\s+(?:y|e|and|&)\s+", re.IGNORECASE)


@dataclass(frozen=True)
class Group:
    """The characters that a tag lists, perhaps with `todos`."""

    named: tuple[Named, ...] = ()
    everyone: bool = False
    # How many were named before `todos`: dice are drawn in the order written.
    ahead: int = 0

    def __add__(self, more: "Group") -> "Group":
        named = tuple(dict.fromkeys(self.named + more.named))
        if self.everyone or not more.everyone:
            return Group(named, self.everyone, self.ahead)
        return Group(named, True, len({*self.named, *more.named[: more.ahead]}))

    def of(self, world: World[S]) -> tuple[Character[S], ...]:
        """`todos` passes over the dead; the named are returned as they are."""
        ids = [named.id for named in self.named]
        if self.everyone:
            ids[self.ahead : self.ahead] = [character.id for character in world.players]
        return tuple(world[id] for id in dict.fromkeys(ids))


def pick_character(text: str, among: Sequence[Named], *, prefixes: bool = True) -> Named:
    if by_id := [named for named in among if text.strip() == f"#{named.id}"]:
        return by_id[0]
    return pick(text, [(named.name, named) for named in among], CHARACTER, prefixes=prefixes)


def list_items(text: str, among: Sequence[Named]) -> list[str]:
    """Cut a list at its commas and ands, except inside a name such as `Ortega y Gasset`."""
    options = [(named.name, named) for named in among]
    joints = find(_AND, text)
    starts = [0, *(joint.end() for joint in joints)]
    ends = [*(joint.start() for joint in joints), len(text)]
    items, first = [], 0
    while first < len(starts):
        longer = range(min(first + 3, len(ends) - 1), first, -1)
        last = next((last for last in longer if exact(text[starts[first] : ends[last]], options)), first)
        items.append(text[starts[first] : ends[last]].strip())
        first = last + 1
    return [item for item in items if item]


def parse_group(
    text: str,
    among: Sequence[Named],
    *,
    prefixes: bool = True,
    pronoun: Callable[[str], Named | None] = lambda text: None,
) -> Group:
    options = [(named.name, named) for named in among]
    group = Group()
    for item in list_items(text, among):
        if exact(item, [(EVERYONE, True)]) and not exact(item, options):
            group += Group(everyone=True)
        else:
            group += Group((pronoun(item) or pick_character(item, among, prefixes=prefixes),))
    if group == Group():
        raise refused("tag.missing", expected=CHARACTER)
    return group


def _explained(error: Refused, names: Names[Any]) -> Refused:
    """If the name is of a known character who is not in the scene, say so instead of suggesting another."""
    if error.refusal.code in ("name.nearest", "name.unknown"):
        known = [(name, name) for name in names.author.knows.values()]
        if found := matching(error.refusal.params["typed"], known, prefixes=False):
            return refused("name.absent", name=found[0][1])
    return error


def by_id(value: Any) -> Any:
    """A subject or a clause's values without their names, so that they are written as `#id`."""
    if isinstance(value, Named):
        return Named(value.id)
    if isinstance(value, Group):
        return replace(value, named=by_id(value.named))
    return tuple(map(by_id, value)) if type(value) is tuple else value


def _write_name(named: Named) -> str:
    if not named.name:
        return f"#{named.id}"
    return quote(named.name) if _AND.search(named.name) else quote_if_needed(named.name)


class Someone:
    """One character of the scene."""

    widget = "one"
    expected = CHARACTER

    def parse(self, text: str, names: Names[Any]) -> Named:
        try:
            return names.pronoun(text) or pick_character(text, names.cast)
        except Refused as error:
            raise _explained(error, names) from None

    def write(self, value: Named, language: str) -> str:
        return _write_name(value)

    def choices(self, names: Names[Any]) -> Sequence[Choice]:
        return [Choice(named.name) for named in names.cast]


class Who:
    """One name, a list, or `todos`. The only kind that runs on past a comma."""

    widget = "many"
    expected = Words("uno o más personajes", "one or more characters")

    def parse(self, text: str, names: Names[Any]) -> Group:
        try:
            return parse_group(text, names.cast, pronoun=names.pronoun)
        except Refused as error:
            raise _explained(error, names) from None

    def write(self, value: Group, language: str) -> str:
        items = [_write_name(named) for named in value.named]
        if value.everyone:
            items.insert(value.ahead, EVERYONE.of(language))
        return f" {Words('y', 'and').of(language)} ".join(items)

    def choices(self, names: Names[Any]) -> Sequence[Choice]:
        return [Choice(EVERYONE), *(Choice(named.name) for named in names.cast)]


@dataclass(frozen=True)
class Versus(Generic[T]):
    """`Luis: Astucia + Compostura`: another character, and something read as if it were the actor.

    The inner kind must ask `names.author.may_read` before it consults that sheet.
    """

    inner: Kind[T]
    widget = "versus"
    expected = Words("un nombre, dos puntos y sus rasgos", "a name, a colon and their traits")

    def parse(self, text: str, names: Names[Any]) -> tuple[Named, T]:
        joints = find(re.compile(r"\s*[:=]\s*"), text) or find(re.compile(r"\s+(?:con|with)\s+", re.I), text)
        if not joints or not fold(text[joints[-1].end() :]):
            raise refused("tag.expected", typed=text, expected=self.expected)
        other = Someone().parse(text[: joints[-1].start()], names)
        return other, self.inner.parse(text[joints[-1].end() :], names.acting(other.id))

    def write(self, value: tuple[Named, T], language: str) -> str:
        return f"{_write_name(value[0])}: {self.inner.write(value[1], language)}"

    def choices(self, names: Names[Any]) -> Sequence[Choice]:
        return Someone().choices(names)
