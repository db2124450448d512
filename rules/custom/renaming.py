"""Putting other names in the tables of a game: when a field is renamed, or the game is translated."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from rules.custom import tables
from rules.custom.game import ROLES
from rules.text import fold

_NAME = re.compile(r"(?<!\w)(?!and\b)[^\W\d][\w']*(?: (?!and\b)[\w']+)*")


def with_names_in(formula: Any, names: Mapping[str, str]) -> Any:
    """A formula, or a number that stands for one."""
    folded = {fold(old): new for old, new in names.items()}
    return _NAME.sub(lambda name: folded.get(fold(name[0]), name[0]), formula) if isinstance(formula, str) else formula


def with_names(sheet: tables.Sheet, names: Mapping[str, str]) -> tables.Sheet:
    """The sheet with these names in its formulas."""
    put = partial(with_names_in, names=names)
    return replace(
        sheet,
        derived={name: put(formula) for name, formula in sheet.derived.items()},
        counters={name: put(formula) for name, formula in sheet.counters.items()},
        fields={
            name: replace(one, adds=put(one.adds), cost=put(one.cost), start=put(one.start))
            for name, one in sheet.fields.items()
        },
        **{key: put(getattr(sheet, key)) for key in (*ROLES, "initiative", "speed")},
    )


def translated(sheet: tables.Sheet, check: tables.Check) -> tuple[tables.Sheet, tables.Check]:
    """The same game, written in the language of its glossary. Its former words become the glossary."""
    words = sheet.en or sheet.es

    def say(text: str) -> str:
        return words.get(text) or text

    def keyed(table: Mapping[str, tables.T]) -> dict[str, tables.T]:
        return {say(name): value for name, value in table.items()}

    back = {new: old for old, new in words.items()}
    sheet = with_names(sheet, {**words, "valor": "value"} if sheet.en else words)
    sheet = replace(
        sheet,
        **{key: keyed(getattr(sheet, key)) for key in ("numbers", "derived", "counters", "fields")},
        name=say(sheet.name),
        texts=[*map(say, sheet.texts)],
        groups=[
            replace(one, name=say(one.name), help=say(one.help), fields=[*map(say, one.fields)]) for one in sheet.groups
        ],
        es=back if sheet.en else {},
        en={} if sheet.en else back,
    )
    return sheet, replace(
        check,
        outcomes=[replace(row, label=say(row.label)) for row in check.outcomes],
        ways=keyed(check.ways),
        costs={way: say(counter) for way, counter in keyed(check.costs).items()},
        steps=keyed(check.steps),
        difficulties=keyed(check.difficulties),
    )
