"""Between the rows that every system's characters share and the engine's values."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import connection
from django.utils.translation import get_language

from campaigns.ledger.batch import batched
from campaigns.ledger.tracked import Tracked
from campaigns.models import Campaign
from characters.models import (
    NAME_LENGTH,
    BorneCondition,
    Character,
    Counter,
    ListedPower,
    SheetBeing,
    StashedThing,
    Thing,
)
from characters.models.belongings import THING_NOTE_LENGTH, Linked
from characters.storage import Loader
from rulebook.loading import book_of
from rules import belongings as engine
from rules import world
from rules.book.entries import Being, Book, Condition, Entry, Item
from rules.words import Name, same_name, spell

_LISTS = (Counter, BorneCondition, Thing, ListedPower, SheetBeing)


class SharedRows(Loader):
    """Most campaigns leave these tables empty, so one query first asks which of them are worth reading."""

    def __init__(self, characters: Sequence[Character], book: Book) -> None:
        super().__init__(characters)
        self.book = book
        theirs = f"character_id IN ({', '.join(map(str, self.ids))})"
        places = dict.fromkeys(_LISTS, theirs) | {StashedThing: f"campaign_id = {self.campaign_id}"}
        questions = (f"EXISTS (SELECT 1 FROM {model._meta.db_table} WHERE {where})" for model, where in places.items())
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {', '.join(questions)}")
            self.in_use = {model for model, has_rows in zip(places, cursor.fetchone(), strict=True) if has_rows}

    def lists_of(self, id: int) -> dict[str, Any]:
        """By the names of the frozen character's fields."""
        lists: list[Any] = [self.rows(one, id) if one in self.in_use else [] for one in _LISTS]
        counters, conditions, things, powers, beings = lists
        return {
            "counters": tuple(world.Counter(row.name, row.value, row.maximum, row.spent) for row in counters),
            "conditions": tuple(borne_of(row, self.book) for row in conditions),
            "things": tuple(thing_of(row, self.book) for row in things),
            "powers": tuple(row.entry for row in powers),
            "being": self.book.get(Being, beings[0].entry) if beings else None,
        }

    @property
    def stash(self) -> tuple[engine.Thing, ...]:
        return stash_of(self.campaign_id, self.book) if StashedThing in self.in_use else ()


def stash_of(campaign_id: int, book: Book) -> tuple[engine.Thing, ...]:
    return tuple(thing_of(row, book) for row in StashedThing.objects.filter(campaign=campaign_id))


def borne_of(row: Any, book: Book) -> engine.Borne:
    name, secrecy = _name(row, book.get(Condition, row.entry)), engine.Secrecy(row.secrecy)
    return engine.Borne(name, row.entry, row.rounds, row.minutes, row.modifier, row.own, secrecy)


def thing_of(row: Any, book: Book) -> engine.Thing:
    return engine.Thing(_name(row, book.get(Item, row.entry)), row.amount, row.entry, row.note, row.gear)


def _name(row: Linked, entry: Entry | None) -> Name:
    return entry.name if entry else row.name


def stored_name(name: Name) -> str:
    return spell(name, "es")[:NAME_LENGTH]


def handle_of(held: Any) -> str:
    """What a page calls a condition or a thing, from its row or its value. Ids would show gaps."""
    identity = _identity({"entry": held.entry, "name": stored_name(held.name), "gear": getattr(held, "gear", "")})
    return hashlib.blake2s(repr(identity).encode(), digest_size=8).hexdigest()


def store_lists(characters: Sequence[Character], before: world.World[Any], after: world.World[Any]) -> None:
    """Save the difference, inside its event."""
    changes = [(one, before[one.key], after[one.key]) for one in characters]
    for character, old, new in changes:
        if new.counters != old.counters:
            store_counters(character, new.counters)
        if new.being != old.being:
            store_being(character, new.being)
    conditions = {one.pk: new.conditions for one, old, new in changes if new.conditions != old.conditions}
    _store(BorneCondition, "character_id", {pk: map(_condition_columns, now) for pk, now in conditions.items()})
    things = {one.pk: new.things for one, old, new in changes if new.things != old.things}
    _store(Thing, "character_id", {pk: map(_thing_columns, now) for pk, now in things.items()})


def name_on_sheets(name: Name, character: Character) -> str:
    """A row holds one name: the one in the campaign's language."""
    return spell(name, character.campaign.language or get_language())


def store_counters(character: Character, counters: Iterable[world.Counter]) -> None:
    """A being's counter gets a row if it has none."""
    rows = list(character.counters.all())
    for counter in counters:
        if row := next((one for one in rows if same_name(one.name, counter.label)), None):
            rows.remove(row)
        row = row or Counter(character=character, name=name_on_sheets(counter.label, character))
        row.value, row.maximum, row.spent = counter.value, counter.maximum, counter.spent
        row.save()


def being_of(character: Character) -> Being | None:
    row = character.beings.first() if character.campaign.uses_rulebook else None
    return book_of(character.campaign).get(Being, row.entry) if row else None


def store_being(character: Character, being: Being | None) -> None:
    rows = list(character.beings.all())
    if being and rows and rows[0].entry == being.key:
        return
    for row in rows:
        row.delete()
    if being:
        character.beings.create(entry=being.key, name=stored_name(being.name))


def store_stash(campaign: Campaign, things: Iterable[engine.Thing]) -> None:
    _store(StashedThing, "campaign_id", {campaign.pk: map(_thing_columns, things)})


def _condition_columns(borne: engine.Borne) -> dict[str, Any]:
    plain = {name: getattr(borne, name) for name in ("entry", "rounds", "minutes", "modifier", "own")}
    return plain | {"name": stored_name(borne.name), "secrecy": borne.secrecy.value}


def _thing_columns(thing: engine.Thing) -> dict[str, Any]:
    plain = {name: getattr(thing, name) for name in ("entry", "amount", "gear")}
    return plain | {"name": stored_name(thing.name), "note": thing.note[:THING_NOTE_LENGTH]}


def _store(model: type[Tracked], owner: str, wanted: Mapping[int, Iterable[dict[str, Any]]]) -> None:
    """A row stays for as long as it stands for the same thing, so that its history is that thing's."""
    if not wanted:
        return
    missing = {(pk, _identity(values)): {owner: pk, **values} for pk, rows in wanted.items() for values in rows}
    with batched() as batch:
        for row in model.objects.filter(**{f"{owner}__in": wanted}):
            if (values := missing.pop((getattr(row, owner), _identity(vars(row))), None)) is None:
                batch.delete(row)
                continue
            for column in values.keys() - {"name"}:
                setattr(row, column, values[column])
            batch.save(row)
        batch.create([model(**values) for values in missing.values()])


def _identity(values: dict[str, Any]) -> tuple[str, ...]:
    return values["entry"], "" if values["entry"] else values["name"], values.get("gear", "")
