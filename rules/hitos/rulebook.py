"""What the rulebook needs to know of this system."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import msgspec

from rules.belongings import Thing
from rules.book.entries import SCORES, Book
from rules.extras import read_pools
from rules.hitos.arcane import ARCANE
from rules.hitos.combat import AnyWeapon
from rules.hitos.drama import AN_ASPECT, DRAMA
from rules.hitos.gear import PROTECTIONS, WEAPONS, House, Protection, Weapon
from rules.hitos.harm import EXPLOSION, FALL, FIRE, POISON
from rules.hitos.odds import outcome_odds
from rules.hitos.rolling import act
from rules.hitos.scores import HARMS
from rules.hitos.sheet import HitosWorld, Sheet
from rules.hitos.tracks import TRACK_NAMES, Side, capacity
from rules.hitos.traits import CHARACTERISTICS, SKILLS, STANDARD
from rules.results import Outcome, Result
from rules.system import BookRules
from rules.text import fold
from rules.words import Name, Words, same_name, spellings

DEGENERATION = Words("Degeneración", "Degeneration")


def scores(world: HitosWorld, id: str) -> dict[str, int]:
    sheet = world[id].sheet
    named: list[tuple[Name, int]] = [
        *sheet.arcane.items(),
        *((trait.name, sheet.rating(trait)) for trait in STANDARD.values()),
        *((TRACK_NAMES[side], capacity(sheet.size(side)) - sheet.track(side).lost) for side in Side),
        (DRAMA, sheet.drama),
        (DEGENERATION, sheet.degeneration),
        (SCORES["defense"], sheet.base_defense),
        (SCORES["speed"], sheet.speed),
        (SCORES["initiative"], sheet.initiative),
        (SCORES["armour"], sheet.rd),
        *read_pools(sheet.pools).items(),
    ]
    return {fold(spelling): value for name, value in named for spelling in spellings(name)}


def _as_thing(gear: Weapon | Protection) -> Thing:
    return Thing(gear.name, gear=msgspec.json.encode({_field(gear): gear}).decode())


def _as_gear(thing: Thing) -> Weapon | Protection:
    stored = msgspec.json.decode(thing.gear)
    return (
        msgspec.convert(stored["worn"], Protection) if "worn" in stored else msgspec.convert(stored["weapons"], Weapon)
    )


def _field(gear: Weapon | Protection) -> str:
    return "weapons" if isinstance(gear, Weapon) else "worn"


class Rulebook(BookRules[Sheet]):
    reserves: Mapping[str, Name] = {"drama": DRAMA}
    harms = (*HARMS.values(), *(clause.words for clause in (FALL, POISON, EXPLOSION, FIRE) if clause.words))
    on_sheets = (AnyWeapon.expected, AN_ASPECT)
    spell_verb = ARCANE

    def blank_sheet(self, book: Book, house: Any) -> Sheet:
        return Sheet({trait.key: 0 for trait in (*CHARACTERISTICS, *SKILLS)})

    def act(self, world: HitosWorld, id: str) -> HitosWorld:
        return act(world, id)

    def outcome_odds(self, world: HitosWorld, result: Result) -> Mapping[Outcome, Fraction]:
        return outcome_odds(result)

    def gear_of(self, world: HitosWorld, id: str) -> Sequence[Thing]:
        return [*map(_as_thing, world[id].sheet.weapons), *map(_as_thing, world[id].sheet.worn)]

    def gear_named(self, world: HitosWorld, name: str) -> Thing | None:
        house = world.house or House()
        known: tuple[Weapon | Protection, ...] = (*house.weapons, *house.protections, *WEAPONS, *PROTECTIONS)
        return next((_as_thing(gear) for gear in known if same_name(gear.name, name)), None)

    def with_gear(self, world: HitosWorld, id: str, thing: Thing) -> HitosWorld | None:
        gear = _as_gear(thing)
        own = getattr(world[id].sheet, _field(gear))
        has_one = any(same_name(other.name, gear.name) for other in own)
        return None if has_one else world.change(id, **{_field(gear): (*own, gear)})

    def without_gear(self, world: HitosWorld, id: str, thing: Thing) -> HitosWorld:
        gear = _as_gear(thing)
        own = list(getattr(world[id].sheet, _field(gear)))
        own.remove(gear)
        return world.change(id, **{_field(gear): tuple(own)})
