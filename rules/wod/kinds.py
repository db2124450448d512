"""What this system's tags can name: pools, weapons, wounds."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rules import limits
from rules.book.entries import Being
from rules.extras import read_pools
from rules.refusals import refused
from rules.tags.kinds import ON_THE_SHEET, Choice, Number, Quoted
from rules.tags.names import Names, exact, is_other_trait, pick
from rules.tags.pieces import quote_if_needed, terms, unquote, whole_number
from rules.text import fold
from rules.wod.gear import WEAPONS, Weapon, WeaponKind
from rules.wod.health import WOUND_NAMES, Wound
from rules.wod.sheet import Sheet, house_of
from rules.wod.traits import (
    MORALITY,
    PERCEPTION,
    RESISTANCES,
    STANDARD,
    Pool,
    Trait,
    TraitKind,
    free_trait,
    is_standard_name,
)
from rules.words import Name, Words, same_name, spell

A_TRAIT = Words("un rasgo", "a trait")
GROUPS = {
    TraitKind.ATTRIBUTE: Words("Atributos", "Attributes"),
    TraitKind.SKILL: Words("Habilidades", "Skills"),
}
OTHER_TRAITS = Words("Otros rasgos", "Other traits")
WEAPON_GROUPS = {
    WeaponKind.MELEE: Words("Cuerpo a cuerpo", "Melee"),
    WeaponKind.BOW: Words("Arcos", "Bows"),
    WeaponKind.FIREARM: Words("Armas de fuego", "Firearms"),
}


def _free_traits(names: Names[Sheet]) -> Iterable[Trait]:
    """If the author may not read the sheet, any known trait is accepted, so a refusal reveals nothing."""
    if sheet := names.sheet:
        listed = (name for name in (*sheet.extras, *read_pools(sheet.pools)) if not is_standard_name(name))
        return [free_trait(sheet.trait_names.get(name, name)) for name in listed]
    own = (character for character in names.world.characters.values() if names.author.controls(character.id))
    beings = (being for being in names.world.book.all(Being) if not being.secret)
    known: list[Name] = [
        *(trait.name for being in beings for trait in being.own_traits),
        *house_of(names.world).traits,
        *(one.sheet.trait_names.get(name, name) for one in own for name in one.sheet.extras),
    ]
    return dict.fromkeys(free_trait(name) for name in known)


def _names_of_morality(names: Names[Sheet]) -> list[Name]:
    if sheet := names.sheet:
        return list(filter(None, [sheet.morality_name]))
    return [being.morality for being in names.world.book.all(Being) if being.morality and not being.secret]


class Traits:
    """`Destreza + Sigilo - 1`, or a bare number."""

    widget = "sum"
    expected = Words("rasgos o un número de dados", "traits or a number of dice")

    def parse(self, text: str, names: Names[Sheet]) -> Pool:
        if not text.strip():
            raise refused("tag.missing", expected=self.expected)
        options: list[tuple[Name, tuple[Trait, ...]]] = [
            *((name, (replace(MORALITY, name=name),)) for name in _names_of_morality(names)),
            *((trait.name, (trait,)) for trait in (*STANDARD.values(), *_free_traits(names))),
            (PERCEPTION, Pool.of("wits", "composure").traits),
        ]
        traits: list[Trait] = []
        bonus = 0
        for sign, term in _summands(text, options):
            if (number := whole_number(re.sub(r"(?i) (dados?|dice)$", "", term))) is not None:
                bonus += sign * number
                continue
            traits += _in_entry(term, options) if names.entry else pick(term, options, A_TRAIT)
            if sign < 0:
                raise refused("wod.subtracted_trait", typed=term)
        if abs(bonus) > limits.NUMBER:
            raise refused("tag.number_limit", limit=limits.NUMBER)
        return Pool(tuple(traits), bonus)

    def write(self, value: Pool, language: str) -> str:
        written = " + ".join(quote_if_needed(spell(trait.name, language)) for trait in value.traits)
        if not written:
            return str(value.bonus)
        return f"{written} {'-' if value.bonus < 0 else '+'} {abs(value.bonus)}" if value.bonus else written

    def choices(self, names: Names[Sheet]) -> Sequence[Choice]:
        sheet = names.sheet
        traits = (*STANDARD.values(), *(_free_traits(names) if names.actor else ()))
        found = [
            Choice(
                sheet.name_of(trait) if sheet else trait.name,
                GROUPS.get(trait.kind, OTHER_TRAITS),
                read_pools(sheet.pools).get(str(trait.name), sheet.rating(trait)) if sheet else None,
                (trait.category or "") if trait.kind is TraitKind.SKILL else "",
            )
            for trait in traits
        ]
        return [*found, Choice(PERCEPTION, OTHER_TRAITS, sheet.sum("wits", "composure") if sheet else None)]


def _in_entry(term: str, options: list[tuple[Name, tuple[Trait, ...]]]) -> tuple[Trait, ...]:
    """A trait that the sheet lacks is rated 0."""
    return (free_trait(unquote(term)),) if is_other_trait(term, options) else pick(term, options, A_TRAIT)


def _summands(text: str, options: list[tuple[Name, tuple[Trait, ...]]]) -> Iterable[tuple[int, str]]:
    """In `Fuerza-Destreza` the hyphen is a minus, unless some trait is really called that."""
    for sign, term in terms(text):
        if "-" in term and not exact(term, options):
            yield from ((sign * inner, word) for inner, word in terms(term.replace("-", " - ")))
        else:
            yield sign, term


class Resistance:
    widget = "one"
    expected = Words("Aplomo, Compostura o Resistencia", "Resolve, Composure or Stamina")

    def parse(self, text: str, names: Names[Sheet]) -> Trait:
        pool = Traits().parse(text, names)
        if pool.bonus or len(pool.traits) != 1 or pool.traits[0] not in RESISTANCES:
            raise refused("tag.expected", typed=text, expected=self.expected)
        return pool.traits[0]

    def write(self, value: Trait, language: str) -> str:
        return spell(value.name, language)

    def choices(self, names: Names[Sheet]) -> Sequence[Choice]:
        return [Choice(trait.name, rating=names.sheet.rating(trait) if names.sheet else None) for trait in RESISTANCES]


class Specialties:
    widget = "one"
    expected = Words("una especialidad de la ficha", "a specialty on the sheet")

    def parse(self, text: str, names: Names[Sheet]) -> str:
        # One name under two skills is one choice: the pool says which is meant.
        own = {fold(name): name for name in (str(choice.name) for choice in self.choices(names))}
        return pick(text, ((name, name) for name in own.values()), self.expected)

    def write(self, value: str, language: str) -> str:
        return quote_if_needed(value)

    def choices(self, names: Names[Sheet]) -> Sequence[Choice]:
        return [Choice(own.name, STANDARD[own.skill].name) for own in (names.sheet.specialties if names.sheet else ())]


@lru_cache(maxsize=256)
def _with_standard_weapons(own: tuple[Weapon, ...]) -> Sequence[tuple[Name, Weapon]]:
    options: list[tuple[Name, Weapon]] = []
    for weapon in (*own, *WEAPONS):
        winner = next((other for name, other in options if same_name(name, weapon.name)), weapon)
        options.append((weapon.name, winner))
    return tuple(options)


class Weapons:
    """A name is looked up on the sheet, then among the campaign's weapons, then among the standard ones."""

    widget = "one"
    expected = Words("un arma", "a weapon")

    def _options(self, names: Names[Sheet]) -> Sequence[tuple[Name, Weapon]]:
        return _with_standard_weapons((*(names.sheet.weapons if names.sheet else ()), *house_of(names.world).weapons))

    def parse(self, text: str, names: Names[Sheet]) -> Weapon:
        return pick(text, self._options(names), self.expected)

    def write(self, value: Weapon, language: str) -> str:
        return quote_if_needed(spell(value.name, language))

    def choices(self, names: Names[Sheet]) -> Sequence[Choice]:
        own = names.sheet.weapons if names.sheet else ()
        return [
            Choice(weapon.name, ON_THE_SHEET if weapon in own else WEAPON_GROUPS[weapon.kind], weapon.damage)
            for weapon in dict.fromkeys(weapon for _, weapon in self._options(names))
        ]


@dataclass(frozen=True)
class Amount:
    count: int
    wound: Wound | None = None


@dataclass(frozen=True)
class Wounds:
    """`3 letal`. The builder asks for a number and one of the choices."""

    needs_kind: bool = False
    least: int = 1
    widget = "amount"
    expected = Words("una cantidad de heridas, como 3 letal", "a number of wounds, such as 3 lethal")
    _FILLER = r"(?:(?:de|of|puntos?|points?|heridas?|wounds?|dano|damage)\b ?)*"

    def parse(self, text: str, names: Names[Sheet]) -> Amount:
        match = re.fullmatch(rf"([+-]? ?[0-9]+) ?{self._FILLER}([a-z]*) ?{self._FILLER}", fold(text))
        if not match or (self.needs_kind and not match[2]):
            raise refused("tag.expected", typed=text, expected=self.expected)
        count = Number(least=self.least).parse(match[1], names)
        kinds = ((name, wound) for wound, name in WOUND_NAMES.items())
        return Amount(count, pick(match[2], kinds, Words("un tipo de herida", "a kind of wound")) if match[2] else None)

    def write(self, value: Amount, language: str) -> str:
        return f"{value.count} {WOUND_NAMES[value.wound].of(language)}" if value.wound else str(value.count)

    def choices(self, names: Names[Sheet]) -> Sequence[Choice]:
        return [Choice(name) for name in WOUND_NAMES.values()]


class OpenTask(Quoted):
    """An extended action's label. Any is read, since an earlier tag of the post may open it."""

    widget = "one"
    expected = Words("una acción extendida, entre comillas", "an extended action, in quotes")

    def choices(self, names: Names[Sheet]) -> Sequence[Choice]:
        return [
            Choice(task.label)
            for task in (names.sheet.tasks if names.sheet else ())
            if names.author.gm or not task.unseen
        ]
