"""Who may know of a character's conditions, things and powers, and of the stash."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Q, QuerySet

from campaigns.access import Viewer
from campaigns.models import Campaign
from characters.models import BorneCondition, Character, ListedPower, SheetBeing, StashedThing, Thing
from characters.roster import Roster
from characters.sheets import load_world
from rulebook.loading import book_of
from rules.bearing import as_known_to, powers_of
from rules.belongings import Secrecy
from rules.book.entries import Being, Book, Condition, Entry, Item, Power
from rules.world import Author, World

KIND_OF: dict[type, type[Entry]] = {
    BorneCondition: Condition,
    ListedPower: Power,
    Thing: Item,
    StashedThing: Item,
    SheetBeing: Being,
}


def can_see_stash(viewer: Viewer) -> bool:
    """It is read like the sheets of the party, which are their players' own."""
    return viewer.is_player or viewer.reads_all


def can_count(viewer: Viewer, row: Thing | StashedThing) -> bool:
    """A player keeps the count of what the rules take no notice of, such as coins. The rest moves only by tags."""
    return viewer.is_gm or (isinstance(row, Thing) and not row.entry and not row.gear)


def as_seen_by(world: World[Any], roster: Roster) -> World[Any]:
    """Without what is kept from this reader. A borrowed character's secrets stay hidden. Never store it."""
    return world if roster.reads_all else as_known_to(world, Author(plays=roster.me.characters))


def knows_row(viewer: Viewer, book: Book, model: type, values: Mapping[str, Any], *, owner: bool) -> bool:
    """Whether a reader of the sheet may know of a row with these values. `owner` is true for the bearer's player."""
    if viewer.reads_all:
        return True
    entry = book.get(KIND_OF[model], values.get("entry", ""))
    secrecy = values.get("secrecy", Secrecy.NONE)
    if secrecy == Secrecy.BEARER or (isinstance(entry, Condition) and entry.secret_from_bearer):
        return False
    # There is no telling whether a deleted entry was secret.
    secret = entry.secret if entry else bool(values.get("entry"))
    return owner or (secrecy == Secrecy.NONE and not secret)


def entries_held(viewer: Viewer) -> set[str]:
    """The keys of the entries that a player knows by having them, on a character or in the stash."""
    if not viewer.is_player:
        return set()
    campaign, roster = viewer.campaign, Roster.of(viewer)
    mine = [key for key in roster.me.characters if roster.people[key].approved]
    world = as_seen_by(load_world(campaign, list(campaign.characters.filter(key__in=mine))), roster)
    held = {thing.entry for thing in world.stash}
    for one in world.cast:
        held |= {borne.entry for borne in one.conditions} | {thing.entry for thing in one.things}
        held |= {one.being.key} if one.being else set()
        held |= {power.key for power in powers_of(world, one.id)}
    return held - {""}


def known_beings(viewer: Viewer) -> list[Being]:
    beings = book_of(viewer.campaign).all(Being)
    held = entries_held(viewer) if not viewer.reads_all and any(one.secret for one in beings) else set()
    return [one for one in beings if viewer.reads_all or not one.secret or one.key in held]


def holders_of(campaign: Campaign, entry: str) -> QuerySet[Character]:
    """The characters whose sheets list that entry. It tells secrets, so it is for the GM."""
    linked = Q(conditions__entry=entry) | Q(powers__entry=entry) | Q(things__entry=entry) | Q(beings__entry=entry)
    return campaign.characters.filter(linked).distinct().order_by("pk")
