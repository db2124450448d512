"""A character from cast keys, in which rehearsals, the demo and the rulebook's creatures are written."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.ledger.recording import collecting_changes
from campaigns.models import Campaign
from characters.adapter import adapter_for
from characters.belongings.actions import grant
from characters.models import BorneCondition, Character, Counter, Language, Thing
from characters.rehearsal import CastError, UnknownKey, WrongKind, checked, fill, save, take
from characters.shared_rows import store_being
from rulebook.labels import localized
from rulebook.loading import book_of
from rules.book.entries import Being, Book, Condition, Creature, Item, Power
from rules.text import fold
from rules.words import spell

# Character's own columns that a cast may set.
COLUMNS = ("npc", "xp", "known", "alias", "feminine", "description", "background", "gear", "gm_notes", "sheet_open")


def creature_name(campaign: Campaign, creature: Creature) -> str:
    """A character has one name for all its readers, so it takes the table's language."""
    return spell(creature.name, "en" if campaign.language == "en" else "es")


def create_from_cast(
    campaign: Campaign,
    name: str,
    keys: Mapping[str, Any],
    *,
    book: Book | None = None,
    strict: bool = True,
    **fields: Any,
) -> Character:
    """Call it inside an event. `fields` are Character's, and win over the keys. Raises CastError.

    Unless it is `strict`, a power that the rulebook no longer has is left out.
    """
    sheet, character = dict(keys), Character(campaign=campaign, name=name)
    fill(character, {key: sheet.pop(key) for key in COLUMNS if key in sheet})
    for field, value in fields.items():
        setattr(character, field, value)
    save(character)
    languages, counters = take(sheet, "languages", list), take(sheet, "counters", dict)
    powers, conditions, items = take(sheet, "powers", list), take(sheet, "conditions", list), take(sheet, "items", dict)
    being = _being(take(sheet, "being", str), book or book_of(campaign), strict) if "being" in sheet else None
    adapter_for(campaign).create_from_cast(character, sheet)
    for language in languages:
        save(Language(character=character, name=checked("languages", language, str)))
    for counter, points in counters.items():
        _set_counter(character, counter, points)
    if being:
        store_being(character, being)
        adapter_for(campaign).furnish(character, being)
    if powers or conditions or items:
        book = book or book_of(campaign)
        _list_powers(character, powers, book, strict)
        _set_conditions(character, conditions, book)
        _give_items(character, items, book)
    return character


def _being(name: str, book: Book, strict: bool) -> Being | None:
    if name and not book.named(Being, name) and strict:
        raise CastError(_("The rulebook has no being “%(name)s”.") % {"name": name})
    return book.named(Being, name)


@contextmanager
def thrown_away() -> Iterator[None]:
    """Whatever is written inside is undone. Only a real sheet knows what it takes."""
    with transaction.atomic(), collecting_changes():
        yield
        transaction.set_rollback(True)


def in_words(error: CastError) -> str:
    """For a GM, in the active language."""
    if isinstance(error, UnknownKey):
        said = _("Nothing here is called “%(typed)s”. It could be: %(names)s.")
        return said % {"typed": error.typed, "names": ", ".join(map(localized, error.names)) or "—"}
    if isinstance(error, WrongKind):
        words = {int: _("a whole number"), bool: _("true or false"), list: _("a list, in square brackets")}
        kind = words.get(error.kind) or (_("a table, in braces") if error.kind is dict else _("a text, in quotes"))
        return _("“%(typed)s” must be %(kind)s.") % {"typed": error.key, "kind": kind}
    return _("A sheet cannot take this: %(reason)s") % {"reason": error}


def _set_counter(character: Character, name: str, points: Any) -> None:
    """The system may have made the counter already."""
    pair = points if isinstance(points, list) else [points, points]
    if len(pair) != 2:
        raise CastError(_("“%(name)s” is a number, or the points left and the most, such as [2, 10].") % {"name": name})
    name = adapter_for(character.campaign).counter_name(character.campaign, name)
    row = next((one for one in character.counters.all() if fold(one.name) == fold(name)), None)
    row = row or Counter(character=character, name=name)
    row.value, row.maximum = (checked(name, number, int) for number in pair)
    save(row)


def _list_powers(character: Character, names: list[Any], book: Book, strict: bool) -> None:
    for name in names:
        if power := book.named(Power, checked("powers", name, str)):
            grant(character, power)
        elif strict:
            raise CastError(_("The rulebook has no power “%(name)s”.") % {"name": name})


def _set_conditions(character: Character, names: list[Any], book: Book) -> None:
    for name in names:
        if condition := book.named(Condition, checked("conditions", name, str)):
            grant(character, condition)
        else:
            save(BorneCondition(character=character, name=name))


def _give_items(character: Character, amounts: dict[str, Any], book: Book) -> None:
    for name, amount in amounts.items():
        item = book.named(Item, name) or book.named(Item, name.replace("_", " "))
        row = Thing(character=character, name=name.replace("_", " "), amount=checked(name, amount, int))
        if item:
            row.name, row.entry = spell(item.name, "es"), item.key
        save(row)


def shared_keys_of(character: Character, language: str) -> dict[str, Any]:
    """The cast keys that every system shares, for making a creature like this character."""
    book = book_of(character.campaign)

    def named(kind: Any, row: Any) -> str:
        return spell(entry.name, language) if (entry := book.get(kind, row.entry)) else str(row.name)

    keys = {
        "being": next((named(Being, row) for row in character.beings.all()), ""),
        "languages": [row.name for row in character.languages.all()],
        "counters": {row.name: row.maximum for row in character.counters.all()},
        "powers": [named(Power, row) for row in character.powers.all()],
        "items": {named(Item, row): row.amount for row in character.things.all()},
    }
    return {key: value for key, value in keys.items() if value}
