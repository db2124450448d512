"""A character's conditions and things in words. The world must be one that `access.as_seen_by` gave."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext

from characters.models.belongings import SECRECIES, time_left
from characters.shared_rows import handle_of
from core.text import capfirst
from rulebook.labels import localized
from rules import bearing
from rules.belongings import Secrecy, Thing
from rules.book import formulas
from rules.book.entries import SCORES, Item, Lasting
from rules.words import Name, Words
from rules.world import World


@dataclass(frozen=True)
class ConditionChip:
    handle: str
    name: str
    left: str
    # Who knows of it, unless everyone does.
    secrecy: str
    text: str
    effects: list[str]
    own: bool
    # How the roll builder picks it.
    pick: str


@dataclass(frozen=True)
class ThingLine:
    handle: str
    name: str
    amount: int
    note: str
    pick: str
    item: Item | None
    # The item that the GM may approve it as. Never a secret one.
    claims: Item | None


def pick_of(name: Name) -> str:
    return name.en if isinstance(name, Words) else name


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def chips_of(world: World[Any], id: str, *, figures: bool = False) -> list[ConditionChip]:
    """`figures` adds what each does, which may come from the sheet."""
    chips = []
    for borne, entry in bearing.conditions_of(world, id):
        secrecy, name = bearing.secrecy_of(world, borne), localized(borne.name)
        chips.append(
            ConditionChip(
                handle_of(borne),
                f"{name} {signed(borne.modifier)}" if borne.modifier and not entry else name,
                time_left(borne.rounds, borne.minutes),
                "" if secrecy is Secrecy.NONE else str(SECRECIES[secrecy.value]),
                localized(entry.text) if entry else "",
                effects_of(world, id, entry) if entry and figures else [],
                borne.own,
                pick_of(borne.name),
            )
        )
    return chips


def effects_of(world: World[Any], id: str, entry: Lasting) -> list[str]:
    """Its modifiers, as they come out for this character."""
    if isinstance(entry, Item) and bearing.as_carried(world, id, entry) is not entry:
        return [gettext("Not worn")]
    read = bearing.lookup(world, id)
    amounts = {key: n if isinstance(n, int) else formulas.parse(n).value(read) for key, n in entry.modifiers.items()}
    return [f"{capfirst(localized(SCORES.get(key, key)))} {signed(n)}" for key, n in amounts.items() if n]


def lines_of(world: World[Any], things: tuple[Thing, ...]) -> list[ThingLine]:
    def line(thing: Thing) -> ThingLine:
        item = world.book.get(Item, thing.entry)
        like = None if item or thing.gear else world.book.named(Item, thing.name)
        claims = like if like and not like.secret else None
        name = thing.name
        return ThingLine(handle_of(thing), localized(name), thing.amount, thing.note, pick_of(name), item, claims)

    return [line(thing) for thing in things]
