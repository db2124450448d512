"""From a file's tables to entries, and back. Whether their tags make sense is for `rules.effects.checking`."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import MISSING, dataclass, fields
from functools import cache
from itertools import pairwise
from typing import Any, get_type_hints

import msgspec

from rules import limits, plain
from rules.book import formulas, scripts
from rules.book.beings import BODY, called
from rules.book.entries import FORBIDDABLE, KINDS, SCORES, Being, Book, Creature, Entry, Lasting, Table, Usable
from rules.book.vocabulary import BEINGS_FIELDS, FIELDS, KIND_NAMES, key_named
from rules.plain.bounds import bounds
from rules.refusals import Refusal, Refused, refusal, refused
from rules.text import QUOTES, composed, fold
from rules.words import Name, Words, spellings


@dataclass(frozen=True)
class Mistake:
    """`kind`, `entry` and `field` are empty when the mistake is not in one. A row of a field is `rows.1-3`."""

    kind: str
    entry: str
    field: str
    cause: Refusal


class BadBook(Exception):
    def __init__(self, *mistakes: Mistake) -> None:
        super().__init__(*mistakes)
        self.mistakes = mistakes


def read_toml(text: str, sections: Collection[str] = ()) -> Book:
    """Raises BadBook, as do the other readers."""
    try:
        data = tomllib.loads(text.removeprefix("\ufeff") + "\n")
    except (ValueError, RecursionError) as error:
        raise BadBook(Mistake("", "", "", _not_toml(text, str(error)))) from None
    return read_book(data, sections)


def _not_toml(text: str, reason: str) -> Refusal:
    """tomllib gives the place only inside its English message."""
    if not (place := re.search(r"\(at line (\d+), column (\d+)\)$", reason)):
        return refusal("toml.unreadable")
    line, column = map(int, place.groups())
    code = "toml.twice" if reason.startswith(("Cannot", "Duplicate")) else "toml.mistake"
    return refusal(code, line=line, column=column, text=text.split("\n")[line - 1].strip()[:80])


def read_book(data: Mapping[str, Any], sections: Collection[str] = ()) -> Book:
    """`sections` are the tables that the game system reads by itself."""
    mistakes, tables = [], []
    for typed, table in data.items():
        if typed in sections:
            continue
        if not (kind := key_named(typed, KIND_NAMES)):
            mistakes.append(Mistake("", "", typed, refusal("book.unknown_kind", kinds=(*KINDS, *sections))))
        elif not isinstance(table, dict):
            mistakes.append(Mistake(kind, "", "", refusal("book.not_a_table")))
        else:
            tables += [(kind, name, values) for name, values in table.items()]
    if len(tables) > limits.ENTRIES:
        raise BadBook(Mistake("", "", "", refusal("book.too_many", limit=limits.ENTRIES)))
    entries, taken = [], set[tuple[str, str]]()
    for kind, name, values in tables:
        try:
            entries.append(read_entry(kind, name, values))
        except BadBook as error:
            mistakes += error.mistakes
            continue
        names = {(kind, fold(spelling)) for spelling in spellings(entries[-1].name)}
        if names & taken:
            mistakes.append(Mistake(kind, name, "name", refusal("book.name_taken")))
        taken |= names
    if mistakes:
        raise BadBook(*mistakes)
    return Book(tuple(entries), {name: data[name] for name in sections if name in data})


def read_entry(kind: str, name: str, data: Any, *, key: str = "", checked: bool = False) -> Entry:
    """`checked` skips the formulas and the rows of an entry that was read before it was stored."""
    if not isinstance(data, Mapping):
        raise BadBook(Mistake(kind, name, "", refusal("book.not_a_table")))
    cls, mistakes = KINDS[kind], []
    values: dict[str, Any] = {}
    cast = {}
    given = data if any(key_named(typed, FIELDS) == "name" for typed in data) else {"name": name, **data}
    for typed, value in given.items():
        field = key_named(typed, BEINGS_FIELDS if cls is Being else FIELDS) or typed
        try:
            if field in values:
                raise refused("book.twice", typed=typed)
            if field in _types(cls.kind):
                values[field] = _read_field(cls, field, value)
            elif cls is Creature:
                cast[typed] = _plain(value)
            else:
                raise refused("book.unknown_field", fields=tuple(_types(cls.kind)))
        except Refused as error:
            mistakes.append(Mistake(kind, name, field, error.refusal))
    if not mistakes:
        entry = cls(key=key or f"{kind}:{fold(name)}", **values | ({"cast": cast} if cast else {}))
        mistakes = [] if checked else [Mistake(kind, name, field, cause) for field, cause in _faults(entry)]
    if mistakes:
        raise BadBook(*mistakes)
    return entry


def write_entry(entry: Entry) -> tuple[str, dict[str, Any]]:
    """Its name in a file, and the table that `read_entry` reads, without the fields that are at their defaults."""
    data = {}
    for field in fields(entry):
        value = getattr(entry, field.name)
        default = field.default if field.default_factory is MISSING else field.default_factory()
        if field.name in _types(entry.kind) and value != default and (field.name, type(value)) != ("name", str):
            data[field.name] = _written(value)
    return spellings(entry.name)[0], data | (dict(entry.cast) if isinstance(entry, Creature) else {})


def _written(value: Any) -> Any:
    if isinstance(value, Words):
        return {"es": value.es, "en": value.en, **({"also": list(value.also)} if value.also else {})}
    if isinstance(value, msgspec.Struct):
        return _written(msgspec.to_builtins(value))
    if isinstance(value, Mapping):
        return {key: _written(item) for key, item in value.items()}
    return list(value) if isinstance(value, tuple) else value


@cache
def _types(kind: str) -> dict[str, Any]:
    cls = KINDS[kind]
    hints = get_type_hints(cls, include_extras=True)
    return {field.name: hints[field.name] for field in fields(cls) if field.name not in ("key", "cast")}


def _read_field(cls: type[Entry], field: str, value: Any) -> Any:
    try:
        read = msgspec.convert(_plain(value), _types(cls.kind)[field])
    except msgspec.ValidationError:
        raise refused("book.wrong_value", field=field) from None
    match field:
        case "name":
            return _name(read)
        case "text" if any(len(text) > limits.ENTRY_TEXT for text in spellings(read)):
            raise refused("book.too_long", limit=limits.ENTRY_TEXT)
        case "modifiers" | "again" | "ways":
            keyed = {key_named(typed, SCORES) or composed(typed): amount for typed, amount in read.items()}
            _refuse_repeats(read, len(set(map(fold, keyed))))
            return keyed
        case "cost" | "needs":
            _refuse_repeats(read, len(set(map(fold, read))))
        case "morality" if read:
            return _name(read)
        case "groups" | "traits" | "counters":
            for name, piece in read.items():
                _name(Words(name, piece.en) if piece.en else name)
        case "forbids" | "body":
            if None in (keys := [key_named(typed, BODY if field == "body" else FORBIDDABLE) for typed in read]):
                raise refused("book.wrong_value", field=field)
            return tuple(dict.fromkeys(keys))
    return read


def _plain(value: Any, depth: int = 0) -> Any:
    """The value, if a database can keep it as JSON."""
    if isinstance(value, dict | list | tuple) and depth < limits.DEPTH:
        for item in (*value, *(value.values() if isinstance(value, dict) else ())):
            _plain(item, depth + 1)
    elif not (value is None or isinstance(value, int) or (isinstance(value, str) and "\x00" not in value)):
        raise refused("book.odd_value")
    return value


def _refuse_repeats(typed: Collection[str], distinct: int) -> None:
    if distinct < len(typed):
        raise refused("book.twice", typed=tuple(typed))


def _name(name: Name) -> Name:
    es, *others = names = [composed(spelling) for spelling in spellings(name)]
    if not all(0 < len(one) <= limits.ENTRY_NAME and fold(one) for one in names):
        raise refused("book.name_length", limit=limits.ENTRY_NAME)
    if any(mark in one for one in names for mark in f"[]{{}}{QUOTES}"):
        raise refused("book.name_marks")
    return Words(es, others[0], tuple(others[1:])) if others else es


def _faults(entry: Entry) -> Iterator[tuple[str, Refusal]]:
    checks: list[tuple[str, Any, Any]] = [(field, _check_script, text) for field, text in entry.scripts.items()]
    if isinstance(entry, Lasting):
        typed = {key: amount for key, amount in entry.modifiers.items() if isinstance(amount, str)}
        checks += [(f"modifiers.{key}", _check_modifier, formula) for key, formula in typed.items()]
    if isinstance(entry, Usable):
        checks += [("roll", formulas.formulas_in, entry.roll), ("spell", _check_spell, entry)]
    if isinstance(entry, Being):
        yield from _faults_of_being(entry)
    if isinstance(entry, Table):
        checks += [
            (f"rows.{span}", _check_script, row.en) for span, row in entry.rows.items() if isinstance(row, Words)
        ]
        checks += [("dice", _totals, entry.dice), ("rows", _check_rows, entry)]
    for field, check, value in checks:
        try:
            check(value)
        except Refused as error:
            yield field, error.refusal
            if field == "dice":
                return


def _faults_of_being(being: Being) -> Iterator[tuple[str, Refusal]]:
    names = [fold(one) for name in being.own_names for one in {fold(each): each for each in spellings(name)}.values()]
    if twice := next(
        (name for name in being.own_names if max(names.count(fold(one)) for one in spellings(name)) > 1), None
    ):
        yield "traits", refusal("book.twice", typed=twice)
    for name, trait in being.traits.items():
        if trait.group and not called(trait.group, being.own_groups):
            yield f"traits.{name}", refusal("being.no_group", name=trait.group)
        if trait.starts > trait.most:
            yield f"traits.{name}", refusal("being.starts_too_high", most=trait.most)
    for name, fuel in being.counters.items():
        if fuel.trait and not being.trait(fuel.trait):
            yield f"counters.{name}", refusal("being.no_trait", name=fuel.trait)
        if not fuel.most or (not fuel.trait and max(len(fuel.most), len(fuel.per_round)) > 1):
            yield f"counters.{name}", refusal("being.amounts")
    if being.spells and not called(being.spells, being.own_groups):
        yield "spells", refusal("being.no_group", name=being.spells)
    elif being.spells and not (being.fuels and being.fuels[0].rules.trait):
        yield "spells", refusal("being.spells_need_fuel")
    if being.picks > len(being.choices):
        yield "picks", refusal("being.few_choices", count=len(being.choices))


def _check_spell(entry: Usable) -> None:
    if entry.roll.strip() and entry.spell.strip():
        raise refused("book.roll_and_spell")
    formulas.formulas_in(entry.spell)


def _check_script(script: str) -> None:
    if len(script) > limits.ENTRY_TEXT:
        raise refused("book.too_long", limit=limits.ENTRY_TEXT)
    if set(scripts.prose_in(script)) & set("[]"):
        raise refused("book.brackets")
    if len(tags := scripts.tags_in(script)) > limits.TAGS_A_FIELD:
        raise refused("book.too_many_tags", limit=limits.TAGS_A_FIELD)
    for text in (*tags, scripts.prose_in(script)):
        formulas.formulas_in(text)


def _check_modifier(text: str) -> None:
    if any(variable.of_target for variable in formulas.parse(text).variables):
        raise refused("book.no_target")


def _totals(dice: str) -> range:
    expression = plain.parse(dice) if dice.strip() else None
    if not expression or expression.goal or any(term.explodes for term in plain.dice_terms(expression.root)):
        raise refused("book.table_dice")
    low, high = bounds(expression.root)
    return range(low, high + 1)


def _check_rows(table: Table) -> None:
    if len(table.rows) > limits.ROWS_A_TABLE:
        raise refused("book.too_many_rows", limit=limits.ROWS_A_TABLE)
    totals, spans = _totals(table.dice), sorted(map(scripts.span_of, table.rows), key=lambda span: span.start)
    if outside := [end for span in spans for end in (span[0], span[-1]) if end not in totals]:
        raise refused("book.row_outside", total=outside[0], dice=table.dice)
    edges = [range(totals.start - 1, totals.start), *spans, range(totals.stop, totals.stop + 1)]
    for one, following in pairwise(edges):
        if one.stop > following.start:
            raise refused("book.row_twice", total=following.start)
        if one.stop < following.start:
            raise refused("book.row_missing", total=one.stop)
