"""Between the rows of a sheet and the engine's frozen characters."""

from collections.abc import Collection, Mapping, Sequence
from operator import attrgetter
from typing import Any

from django.db.models import Manager, QuerySet
from django.utils.translation import gettext as _

from campaigns.ledger import stored
from campaigns.ledger.batch import Batch, batched
from campaigns.ledger.models import Event
from campaigns.ledger.recording import collecting_changes, note_change
from campaigns.models import Campaign
from characters.adapter import adapter_for
from characters.models import Character, Offer
from characters.shared_rows import SharedRows, stash_of, store_lists
from rulebook.loading import book_of
from rules import results
from rules import world as engine

# Character's own columns that a tag may change.
_CHANGED_BY_TAGS = ("npc", "seized", "xp")


def characters_of(campaign: int, keys: list[str]) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign, key__in=keys).order_by("pk")


def load_world(campaign: Campaign, cast: Sequence[Character], others: Sequence[Character] = ()) -> engine.World[Any]:
    """A world with no scene. It holds these characters, and any others that they hold or are held by."""
    adapter = adapter_for(campaign)
    house, book, rows = adapter.house(campaign.pk), book_of(campaign), [*cast, *others]
    characters: dict[str, engine.Character[Any]] = {}
    if rows:
        shared = SharedRows(rows, book)
        characters, stash = _load(campaign, rows, house, shared), shared.stash
    else:
        stash = stash_of(campaign.pk, book)
    if tied := {id for character in characters.values() for id in adapter.system.ties(character)} - characters.keys():
        rows = list(campaign.characters.filter(key__in=tied))
        characters |= _load(campaign, rows, house, SharedRows(rows, book))
    cast_ids = tuple(character.key for character in cast)
    system = adapter.system_with(house)
    return engine.World(system, characters, cast_ids, options=campaign.options, house=house, book=book, stash=stash)


def _load(
    campaign: Campaign, rows: Sequence[Character], house: Any, shared: SharedRows
) -> dict[str, engine.Character[Any]]:
    adapter = adapter_for(campaign)
    sheets = adapter.load(rows, house)
    loaded = {
        row.key: engine.Character(
            row.key,
            row.name,
            sheets[row.pk],
            row.npc,
            row.seized,
            row.xp,
            typed=frozenset(row.typed.splitlines()),
            **shared.lists_of(row.pk),
        )
        for row in rows
    }
    book = adapter.system.book
    return {key: book.as_its_being(one) if one.being else book.labelled(one) for key, one in loaded.items()}


def changed_between(before: engine.World[Any], after: engine.World[Any]) -> list[str]:
    """Creatures that have just been brought in are left out: their sheets are made from their entries."""
    was = before.characters
    return [id for id, now in after.characters.items() if id in was and now is not was[id] and now != was[id]]


class SheetRows:
    """The rows of some characters, read once for all the events that change them."""

    def __init__(self, batch: Batch, campaign: Campaign, keys: Collection[str]) -> None:
        self.batch, self.adapter = batch, adapter_for(campaign)
        table: Manager[Any] = self.adapter.sheet_model.objects
        rows = table.filter(character__campaign=campaign, character__key__in=keys)
        self.rows: dict[str, Any] = {row.character.key: row for row in rows.select_related("character")}

    def store(self, before: engine.World[Any], after: engine.World[Any]) -> None:
        """Save the difference, inside its event."""
        changed = sorted((self.rows[key] for key in changed_between(before, after)), key=attrgetter("character_id"))
        for row in changed:
            character = row.character
            old, new = before[character.key], after[character.key]
            for name in _CHANGED_BY_TAGS:
                setattr(character, name, getattr(new, name))
            self.batch.save(character)
            if new.sheet != old.sheet:
                with collecting_changes() as others:
                    self.adapter.store(row, old.sheet, new.sheet)
                # The main row goes first, so that a history lists a wound before the injury that it leaves.
                self.batch.save(row)
                for change in others:
                    note_change(change)
        store_lists([row.character for row in changed], before, after)


def store_characters(campaign: Campaign, before: engine.World[Any], after: engine.World[Any]) -> None:
    """Save the difference, inside an event."""
    with batched() as batch:
        SheetRows(batch, campaign, changed_between(before, after)).store(before, after)


def store_offers(event: Event, offers: Sequence[results.Offer], ids: Mapping[str, int] | None = None) -> None:
    """`ids` are the characters', by key. They save a query to whoever has them at hand."""
    if ids is None:
        ids = dict(characters_of(event.campaign_id, [one.to for one in offers if one.to]).values_list("key", "pk"))
    Offer.create_all(
        [
            Offer(event_id=event.pk, to_id=ids[one.to] if one.to else None, tag=one.tag, heading=stored.dump(one.title))
            for one in offers
        ]
    )


def fates(world: engine.World[Any]) -> dict[str, str]:
    """A label, by key, for each character that is dead or lost to madness."""
    dead = {one.id: _("Has died") for one in world.cast if world.system.is_dead(one)}
    return {one.id: _("Lost to madness") for one in world.cast if world.system.is_lost(one)} | dead
