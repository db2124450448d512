"""The kinds of value that several of this system's verbs take."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.extras import pool_for, read_pools
from rules.hitos.sheet import Sheet
from rules.hitos.throws import LETTERED, Amount
from rules.hitos.traits import (
    CHARACTERISTICS,
    CULT_ATTRIBUTES,
    SKILLS,
    STANDARD,
    TESTS,
    Family,
    Trait,
    Traits,
    arcane_skill,
)
from rules.refusals import refused
from rules.tags.kinds import Choice, Kind, Number
from rules.tags.names import Names, is_other_trait, pick
from rules.tags.pieces import quote_if_needed, terms, unquote, whole_number
from rules.words import Words, same_name, spell

A_TRAIT = Words("un rasgo", "a trait")
DIFFICULTIES = (
    (Words("fácil", "easy"), 10),
    (Words("media", "medium", ("medio",)), 15),
    (Words("difícil", "hard"), 20),
    (Words("muy difícil", "very hard"), 25),
    (Words("extremadamente difícil", "extremely hard"), 30),
)


@dataclass(frozen=True)
class TraitSum:
    """One characteristic, at most one skill, and any numbers. With `tests`, also Aguante or Entereza alone."""

    tests: bool = False
    widget = "sum"
    expected = Words("una característica y una habilidad", "a characteristic and a skill")

    def parse(self, text: str, names: Names[Sheet]) -> Traits:
        options = [(trait.name, trait) for trait in self._traits(names.sheet)]
        named, modifier = [], 0
        for sign, term in terms(text):
            if (number := whole_number(term)) is not None:
                modifier += sign * number
            elif sign < 0:
                raise refused("hitos.trait_subtracted", typed=term)
            elif names.entry and is_other_trait(term, options):
                named.append(arcane_skill(unquote(term)))  # rated 0
            else:
                named.append(pick(term, options, A_TRAIT))
        # An extra's total stands for the whole sum.
        if names.sheet and (whole := pool_for(names.sheet.pools, (trait.name for trait in named))) and len(named) == 1:
            known = named[0].family in (Family.CHARACTERISTIC, Family.TEST)
            return Traits(named[0] if known else Trait(whole[0], named[0].name, Family.POOL), None, modifier)
        bases = [trait for trait in named if not trait.is_skill]
        skills = [trait for trait in named if trait.is_skill]
        if len(named) > 1 and (tests := [trait for trait in bases if trait.family is Family.TEST]):
            raise refused("hitos.test_alone", name=tests[0].name)
        if not bases:
            raise refused("hitos.no_characteristic", characteristics=tuple(trait.name for trait in CHARACTERISTICS))
        if len(bases) > 1:
            raise refused("hitos.two_characteristics", names=tuple(trait.name for trait in bases))
        if len(skills) > 1:
            raise refused("hitos.two_skills", names=tuple(trait.name for trait in skills))
        return Traits(bases[0], skills[0] if skills else None, modifier)

    def write(self, value: Traits, language: str) -> str:
        text = " + ".join(quote_if_needed(spell(trait.name, language)) for trait in value.named)
        return f"{text} {value.modifier:+}" if value.modifier else text

    def choices(self, names: Names[Sheet]) -> Sequence[Choice]:
        return [
            Choice(trait.name, trait.family.value, names.sheet.rating(trait) if names.sheet else None)
            for trait in self._traits(names.sheet)
            if trait.family is not Family.CULT or (names.sheet and names.sheet.cult)
        ]

    def _traits(self, sheet: Sheet | None) -> tuple[Trait, ...]:
        arcane = map(arcane_skill, sheet.arcane if sheet else ())
        totals = [
            Trait(name, name, Family.POOL)
            for name in read_pools(sheet.pools if sheet else "")
            if not any(same_name(name, trait.name) for trait in STANDARD.values())
        ]
        return (*totals, *CHARACTERISTICS, *SKILLS, *arcane, *CULT_ATTRIBUTES, *(TESTS if self.tests else ()))


class Difficulty(Kind[int]):
    widget = "number"
    expected = Words("una dificultad, como 15 o difícil", "a difficulty, such as 15 or hard")

    def parse(self, text: str, names: Names[Sheet]) -> int:
        if not text or whole_number(text) is not None:
            return Number().parse(text, names)
        return pick(text, DIFFICULTIES, self.expected)

    def choices(self, names: Names[Sheet]) -> Sequence[Choice]:
        return [Choice(name, rating=value) for name, value in DIFFICULTIES]


class Points(Kind[Amount]):
    """A number or the names of dice. It is the only kind in which case matters: m is not M."""

    widget = "text"
    expected = Words("un número o m, C, M, mC, mM, CM o mCM", "a number or m, C, M, mC, mM, CM or mCM")

    def parse(self, text: str, names: Names[Sheet]) -> Amount:
        if text in LETTERED:
            return text
        if whole_number(text) is None:
            raise refused("tag.expected", typed=text, expected=self.expected)
        return Number(least=0).parse(text, names)

    def choices(self, names: Names[Sheet]) -> Sequence[Choice]:
        return [Choice(letters) for letters in LETTERED]
