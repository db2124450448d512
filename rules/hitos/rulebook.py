"""What the rulebook needs to know of this system."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from rules.belongings import Slot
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
from rules.words import Name, Words, spellings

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


class Rulebook(BookRules[Sheet]):
    reserves: Mapping[str, Name] = {"drama": DRAMA}
    harms = (*HARMS.values(), *(clause.words for clause in (FALL, POISON, EXPLOSION, FIRE) if clause.words))
    on_sheets = (AnyWeapon.expected, AN_ASPECT)
    spell_verb = ARCANE
    slots = (Slot(Weapon, "weapons", key="weapons"), Slot(Protection, "worn", key="worn"))

    def blank_sheet(self, book: Book, house: Any) -> Sheet:
        return Sheet({trait.key: 0 for trait in (*CHARACTERISTICS, *SKILLS)})

    def act(self, world: HitosWorld, id: str) -> HitosWorld:
        return act(world, id)

    def outcome_odds(self, world: HitosWorld, result: Result) -> Mapping[Outcome, Fraction]:
        return outcome_odds(result)

    def listed_gear(self, world: HitosWorld) -> Sequence[Weapon | Protection]:
        house = world.house or House()
        return (*house.weapons, *house.protections, *WEAPONS, *PROTECTIONS)
