"""Putting conditions, things and powers on a sheet by hand. Tags do it through the engine."""

from collections.abc import Sequence
from typing import Any

from campaigns.models import Campaign
from characters.models import BorneCondition, Character, ListedPower, SheetBeing, Thing
from characters.shared_rows import stored_name
from rulebook.models import Entry as EntryRow
from rules.belongings import Secrecy
from rules.book.entries import Condition, Entry, Item, Power


def grant(character: Character, entry: Entry) -> None:
    """Give a character a power, an item or a condition of the rulebook, inside an event."""
    link: dict[str, Any] = {"entry": entry.key, "defaults": {"name": stored_name(entry.name)}}
    if isinstance(entry, Power):
        character.powers.get_or_create(**link)
    elif isinstance(entry, Condition):
        character.conditions.get_or_create(**link)
    elif isinstance(entry, Item):
        row = character.things.filter(entry=entry.key, gear="").first()
        row = row or Thing(character=character, entry=entry.key, name=stored_name(entry.name), amount=0)
        row.amount += 1
        row.save()


def let_go_of(campaign: Campaign, entries: Sequence[EntryRow], **sent: Any) -> None:
    """A deleted entry's condition ends and its power or being goes. Its things stay, and do nothing."""
    gone = {entry.key: entry for entry in entries}
    linked = {"character__campaign": campaign, "entry__in": gone}
    for row in BorneCondition.objects.filter(**linked):
        if gone[row.entry].values.get("secret_from_bearer"):
            # The entry is what kept it out of its bearer's history.
            row.secrecy = Secrecy.BEARER.value
            row.save()
        row.delete()
    ListedPower.objects.filter(**linked).delete()
    SheetBeing.objects.filter(**linked).delete()
    for thing in (*Thing.objects.filter(**linked), *campaign.stash.filter(entry__in=gone)):
        thing.name = gone[thing.entry].name
        thing.save()
