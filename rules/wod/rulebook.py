"""What the rulebook needs to know of this system."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.belongings import Slot
from rules.book.entries import SCORES, Being, Book
from rules.extras import read_pools
from rules.results import Outcome, Result
from rules.system import BookRules
from rules.text import fold
from rules.wod import beings
from rules.wod.actions import act
from rules.wod.gear import ARMOURS, WEAPONS, Armour, Weapon
from rules.wod.health import WOUND_NAMES, Wound
from rules.wod.kinds import Specialties, Weapons
from rules.wod.odds import outcome_odds
from rules.wod.sheet import Sheet, WodWorld, house_of
from rules.wod.spells import CAST
from rules.wod.traits import HEALTH, PERCEPTION, STANDARD, WILLPOWER, is_standard_name
from rules.words import Name, Words, same_name, spell, spellings
from rules.world import Character

SIZE = Words("Tamaño", "Size")
WOUNDS = Words("Heridas", "Wounds")
AGGRAVATED = Words("Agravadas", "Aggravated")
ARMOUR = Words("Armadura", "Armour")


def scores(world: WodWorld, id: str) -> dict[str, int]:
    sheet = world[id].sheet
    named: list[tuple[Name, int]] = [
        *sheet.extras.items(),
        *beings.scores(world[id]),
        *((trait.name, sheet.rating(trait)) for trait in STANDARD.values()),
        (PERCEPTION, sheet.sum("wits", "composure")),
        (SIZE, sheet.size),
        (HEALTH, sheet.boxes),
        (WOUNDS, len(sheet.health.track)),
        (AGGRAVATED, sheet.health.track.count(Wound.AGGRAVATED)),
        (WILLPOWER, sheet.willpower),
        (SCORES["defense"], sheet.defense),
        (SCORES["speed"], sheet.speed),
        (SCORES["initiative"], sheet.initiative),
        (SCORES["armour"], sheet.armour.standard if sheet.armour else 0),
        *read_pools(sheet.pools).items(),
    ]
    return {fold(spelling): value for name, value in named for spelling in spellings(name)}


class Rulebook(BookRules[Sheet]):
    reserves: Mapping[str, Name] = {"willpower": Words(WILLPOWER.es, WILLPOWER.en, ("Fuerza de voluntad",))}
    harms = tuple(WOUND_NAMES.values())
    on_sheets = (Weapons.expected, Specialties.expected)
    formula_names = (SIZE, HEALTH, WOUNDS, AGGRAVATED)
    spell_verb, has_beings = CAST, True
    slots = (Slot(Weapon, "weapons", key="weapon"), Slot(Armour, "armour", key="armour", single=True, noun=ARMOUR))

    def as_its_being(self, character: Character[Sheet]) -> Character[Sheet]:
        return beings.as_its_being(character)

    def with_every_trait(self, sheet: Sheet, book: Book) -> Sheet:
        names = {spell(one.name, "es"): one.name for being in book.all(Being) for one in being.own_traits}
        others = {own: n for own, n in sheet.extras.items() if not any(same_name(own, name) for name in names.values())}
        return replace(sheet, extras=others | dict.fromkeys(names, 0), trait_names=names)

    def is_standard_trait(self, name: str) -> bool:
        scores = (*self.formula_names, *self.reserves.values(), *SCORES.values())
        return is_standard_name(name) or any(same_name(name, score) for score in scores)

    def blank_sheet(self, book: Book, house: Any) -> Sheet:
        return Sheet()

    def act(self, world: WodWorld, id: str) -> WodWorld:
        return act(world, id)

    def holds(self, world: WodWorld, holder: str, held: str) -> bool:
        return world[held].sheet.held_by == holder

    def outcome_odds(self, world: WodWorld, result: Result) -> Mapping[Outcome, Fraction]:
        return outcome_odds(result, exceptional_at_five=world.option("exceptional_at_five"))

    def listed_gear(self, world: WodWorld) -> Sequence[Weapon | Armour]:
        return (*house_of(world).weapons, *house_of(world).armours, *WEAPONS, *ARMOURS)
