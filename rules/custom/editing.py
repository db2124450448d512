"""Changing one thing in a game's tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.book.reading import BadBook, Mistake
from rules.custom import tables
from rules.custom.game import ROLES, SCORES, Field, Game, Sort
from rules.custom.reading import read_game
from rules.custom.renaming import with_names, with_names_in
from rules.refusals import refusal
from rules.text import fold


@dataclass(frozen=True)
class Draft:
    sheet: tables.Sheet
    check: tables.Check
    # Old names, by the new ones.
    renamed: Mapping[str, str] = field(default_factory=dict)

    def read(self) -> Game:
        """Raises BadBook."""
        return read_game(msgspec.to_builtins({"sheet": self.sheet, "check": self.check}))


def value_in(sheet: tables.Sheet, one: Field) -> Any:
    """Its default or its formula, as it is written."""
    return "" if one.sort is Sort.TEXT else getattr(sheet, one.sort)[one.name]


def place_of(game: Game, one: Field) -> int | None:
    """The index of its group, unless the GM has put it in none."""
    place = next(place for place, group in enumerate(game.groups) if one in group.fields)
    return place if place < len(game.sheet_table.groups) else None


def place_named(game: Game, name: str) -> int | None:
    return next((place for place, group in enumerate(game.sheet_table.groups) if group.name == name), None)


def _spliced(names: Sequence[str], old: str, new: Sequence[str]) -> list[str]:
    """`new` in the place of `old`, or at the end."""
    at = next((place for place, name in enumerate(names) if fold(name) == fold(old)), len(names))
    return [*names[:at], *new, *names[at + 1 :]]


def with_fields(
    game: Game,
    old: Field | None,
    names: Sequence[str],
    sort: Sort,
    value: Any,
    options: tables.Options,
    place: int | None,
) -> Draft:
    """Put fields of these names in the place of `old`. With no names, `old` is removed."""
    sheet, was, taken = game.sheet_table, old.name if old else "", [*map(fold, names)]
    others = [fold(one.name) for one in game.fields() if one is not old]
    if twice := [name for name in names if (taken + others).count(fold(name)) > 1]:
        raise BadBook(Mistake("sheet", twice[0], "name", refusal("custom.name_taken", name=twice[0])))
    renamed = {names[0]: was} if old and names and names[0] != was else {}
    if old and renamed:
        # Entries, requests and saved rolls that use the old name go on working.
        also = dict.fromkeys([*options.also, old.words.es, old.words.en])
        options = replace(options, also=[name for name in also if fold(name) not in taken][-tables.MOST_ROWS :])
        sheet = with_names(sheet, {was: names[0]})
        options.adds, options.cost = (with_names_in(text, {was: names[0]}) for text in (options.adds, options.cost))
    lists: dict[str, Any] = {}
    for each in Sort:
        held = getattr(sheet, each)
        listed = _spliced(list(held), was, names if each is sort else ())
        lists[each] = {name: value if name in names else held[name] for name in listed} if each in SCORES else listed
    fields = {
        # A name that was another field's former one is this field's from here on.
        name: replace(one, also=[other for other in one.also if fold(other) not in taken])
        for name, one in sheet.fields.items()
        if fold(name) != fold(was)
    }
    fields |= dict.fromkeys(names, options)
    groups = [
        replace(group, fields=_spliced(group.fields, was, names if at == place else ()))
        for at, group in enumerate(sheet.groups)
    ]
    sheet = replace(
        sheet, **lists, groups=groups, fields={name: one for name, one in fields.items() if one != tables.Options()}
    )
    for role, sorts in ROLES.items():
        if old and old is getattr(game, role) and not (names and sort in sorts):
            setattr(sheet, role, "")
    return Draft(sheet, game.check_table, renamed)


def without_field(game: Game, one: Field) -> Draft:
    return with_fields(game, one, (), one.sort, 0, tables.Options(), None)


def without_group(game: Game, place: int) -> Draft:
    """Its fields stay on the sheet."""
    groups = [group for at, group in enumerate(game.sheet_table.groups) if at != place]
    return Draft(replace(game.sheet_table, groups=groups), game.check_table)


def _raised(items: Sequence[tables.T], at: int) -> list[tables.T]:
    return [*items[: at - 1], items[at], items[at - 1], *items[at + 1 :]] if at else list(items)


def group_raised(game: Game, place: int) -> Draft:
    return Draft(replace(game.sheet_table, groups=_raised(game.sheet_table.groups, place)), game.check_table)


def field_raised(game: Game, one: Field) -> Draft:
    """It changes places with the field before it."""
    sheet, place = game.sheet_table, place_of(game, one)
    group = next(group for group in game.groups if one in group.fields)
    order = [other.name for other in _raised(group.fields, group.fields.index(one))]
    if place is not None:
        groups = [replace(each, fields=order) if at == place else each for at, each in enumerate(sheet.groups)]
        return Draft(replace(sheet, groups=groups), game.check_table)
    held = getattr(sheet, one.sort)
    order = list(dict.fromkeys([*order, *held]))
    listed = order if one.sort is Sort.TEXT else {name: held[name] for name in order}
    return Draft(replace(sheet, **{one.sort.value: listed}), game.check_table)
