"""Between the rows of a sheet and the engine's frozen characters."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns.ledger import stored
from campaigns.ledger.models import Event
from campaigns.models import Campaign
from characters.adapter import adapter_for
from characters.models import Character, Counter, Offer
from rules import results
from rules import world as engine

# Character's own columns that a tag may change.
_PLAYED = ("npc", "seized", "xp")


def characters_of(campaign: int, keys: list[str]) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign, key__in=keys).order_by("pk")


def load_world(campaign: Campaign, cast: Sequence[Character], others: Sequence[Character] = ()) -> engine.World[Any]:
    """A world with no scene, holding these characters and whomever their state points at."""
    adapter = adapter_for(campaign)
    house = adapter.house(campaign)
    characters = _load(campaign, [*cast, *others], house)
    if tied := {id for character in characters.values() for id in adapter.system.ties(character)} - characters.keys():
        characters |= _load(campaign, list(campaign.characters.filter(key__in=tied)), house)
    cast_ids = tuple(character.key for character in cast)
    return engine.World(adapter.system, characters, cast_ids, options=campaign.options, house=house)


def _load(campaign: Campaign, rows: Sequence[Character], house: Any) -> dict[str, engine.Character[Any]]:
    if not rows:
        return {}
    sheets = adapter_for(campaign).load(rows, house)
    counters = defaultdict(list)
    for counter in Counter.of([row.pk for row in rows]):
        counters[counter.character_id].append(engine.Counter(counter.name, counter.value, counter.maximum))
    return {
        row.key: engine.Character(
            row.key, row.name, sheets[row.pk], row.npc, row.seized, row.xp, tuple(counters[row.pk])
        )
        for row in rows
    }


def store_characters(campaign: Campaign, before: engine.World[Any], after: engine.World[Any]) -> None:
    """Save the difference, inside an event."""
    changed = [id for id, character in after.characters.items() if character != before[id]]
    for row in characters_of(campaign.pk, changed):
        row.campaign = campaign
        old, new = before[row.key], after[row.key]
        for name in _PLAYED:
            setattr(row, name, getattr(new, name))
        row.save()
        if new.counters != old.counters:
            for counter, state in zip(row.counters.all(), new.counters, strict=True):
                counter.value = state.value
                counter.save()
        if new.sheet != old.sheet:
            adapter_for(campaign).store(row, old.sheet, new.sheet)


def store_offers(event: Event, offers: Sequence[results.Offer]) -> None:
    keys = [offer.to for offer in offers if offer.to]
    characters = {row.key: row for row in characters_of(event.campaign_id, keys)}
    for offer in offers:
        to = characters[offer.to] if offer.to else None
        Offer.objects.create(event=event, to=to, tag=offer.tag, heading=stored.dump(offer.title))


def fates(world: engine.World[Any]) -> dict[str, str]:
    """By key, what has become of those who can be played no more."""
    dead = {one.id: _("Has died") for one in world.cast if world.system.is_dead(one)}
    return {one.id: _("Lost to madness") for one in world.cast if world.system.is_lost(one)} | dead
