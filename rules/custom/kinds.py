"""What tags name in a game of one's own: traits, dice with traits in them, ways and difficulties."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules import limits, plain
from rules.common.plain_dice import Formula
from rules.custom.game import SCORES, Field, Game, Group, Way
from rules.custom.sheet import Sheet, adds
from rules.refusals import refused
from rules.results import Part
from rules.tags.kinds import Choice, Kind, OneOf
from rules.tags.names import Names, matching, pick
from rules.tags.pieces import QUOTED, terms, whole_number
from rules.tags.vocabulary import SHORTEST_TYPO
from rules.text import fold, one_typo
from rules.words import Name, Words, spell

A_TRAIT = Words("un rasgo de la ficha", "a trait on the sheet")
# A term of a dice formula that starts with a letter, and is neither dice nor `min(` or `max(`.
_TRAIT_TERM = re.compile(
    rf"(?:^|(?<=[-+*/(,−–×])) ?\{{?(?!d(?:[0-9]|%|f\b| [0-9])|m(?:in|ax) ?\()({QUOTED.pattern}|[^\W\d_][\w ']*)\}}?",
    re.IGNORECASE,
)

SHORTEST_SORTED = 8


def game_of(names: Names[Sheet]) -> Game:
    game: Game = names.world.house
    return game


def _trait(text: str, names: Names[Sheet]) -> Field:
    game = game_of(names)
    if (found := game.find(text)) and found.sort in SCORES:
        return found
    return pick(text, ((one.words, one) for one in game.fields(*SCORES)), A_TRAIT)


def _is_lacking(text: str, names: Names[Sheet]) -> bool:
    """In an entry, a trait that the sheet lacks is 0. One letter away from a trait that it has, it is a slip."""
    game = game_of(names)
    if not names.entry or matching(text, ((one.words, one) for one in game.fields(*SCORES))):
        return False
    return not any(one_typo(fold(text), name) for name in game.by_name if len(name) >= SHORTEST_TYPO)


@dataclass(frozen=True)
class Sum:
    """`mDES + Sigilo - 1`: traits, each with its sign, and a number."""

    traits: tuple[tuple[int, Field], ...] = ()
    bonus: int = 0

    @property
    def words(self) -> Words:
        return Words.each(self.written)

    def written(self, language: str) -> str:
        said = [f"{'-' if sign < 0 else '+'} {one.words.of(language)}" for sign, one in self.traits]
        if self.bonus or not said:
            said.append(f"{'-' if self.bonus < 0 else '+'} {abs(self.bonus)}")
        return " ".join(said).removeprefix("+ ")


class Traits(Kind[Sum]):
    widget = "sum"
    expected = Words("los rasgos que se tiran", "the traits to roll")

    def parse(self, text: str, names: Names[Sheet]) -> Sum:
        if game_of(names).free_form:
            raise refused("custom.free_form")
        traits, bonus = [], 0
        for sign, term in terms(text):
            if (number := whole_number(term)) is not None:
                bonus += sign * number
            elif not _is_lacking(term, names):
                traits.append((sign, _trait(term, names)))
        return Sum(tuple(traits), bonus)

    def write(self, value: Sum, language: str) -> str:
        return value.written(language)

    def choices(self, names: Names[Sheet]) -> Sequence[Choice]:
        actor = names.actor if names.sheet else None
        return [
            Choice(
                one.words, group.name, adds(actor, one) if actor else None, group.name if is_alphabetical(group) else ""
            )
            for group in game_of(names).groups
            for one in group.fields
            if group.table.rolled and group.table.style != "hidden" and one.sort in SCORES
            if one is not game_of(names).health
        ]


@dataclass(frozen=True)
class DiceWithTraits(plain.Expression):
    """`2d6 + FUE`. Its tree holds the actor's values, and it is written with their names."""

    written: Name = ""
    parts: tuple[Part, ...] = ()


def names_a_trait(text: str) -> bool:
    return _TRAIT_TERM.search(text) is not None


class AnyDice(Formula):
    def parse(self, text: str, names: Names[Sheet]) -> plain.Expression:
        if game_of(names).free_form or not names_a_trait(text):
            return plain.parse(text)
        if not (actor := names.actor):
            raise refused("custom.whose_trait", typed=text)
        traits = {found[1]: _trait(found[1].strip(), names) for found in _TRAIT_TERM.finditer(text)}
        parts = {typed: Part(one.words, adds(actor, one), actor.id) for typed, one in traits.items()}
        filled = plain.parse(_TRAIT_TERM.sub(lambda found: f" {parts[found[1]].value} ", text))

        def written(language: str) -> str:
            named = _TRAIT_TERM.sub(lambda found: f" {traits[found[1]].words.of(language)} ", text)
            return " ".join(re.sub(r"([-+*/])", r" \1 ", named).split())

        return DiceWithTraits(filled.root, filled.goal, Words.each(written), tuple(parts.values()))

    def write(self, value: plain.Expression, language: str) -> str:
        return spell(value.written, language) if isinstance(value, DiceWithTraits) else str(value)


class Amount(AnyDice):
    """Points: a number, or dice."""

    expected = Words("una cantidad, como 3 o 1d8+2", "an amount, such as 3 or 1d8+2")

    def parse(self, text: str, names: Names[Sheet]) -> plain.Expression:
        if (number := whole_number(text)) is not None and number < 1:
            raise refused("tag.out_of_range", typed=text, least=1, most=limits.NUMBER)
        amount = super().parse(text, names)
        if amount.goal:
            raise refused("tag.expected", typed=text, expected=self.expected)
        return amount

    def choices(self, names: Names[Sheet]) -> Sequence[Choice]:
        return [Choice(amount) for amount in ("1", "2", "1d4", "1d6", "1d8", "2d6")]


class Difficulty(Kind[int]):
    """A number, or one of the game's names for one."""

    widget = "number"
    expected = Words("una dificultad", "a difficulty")
    least = -limits.NUMBER

    def parse(self, text: str, names: Names[Sheet]) -> int:
        number, named = whole_number(text), game_of(names).check.difficulties
        if number is None and not named:
            raise refused("tag.expected", typed=text, expected=Words("un número", "a number"))
        return pick(text, named, self.expected) if number is None else number

    def choices(self, names: Names[Sheet]) -> Sequence[Choice]:
        return [Choice(name, rating=number) for name, number in game_of(names).check.difficulties]


A_WAY: OneOf[Way] = OneOf(
    Words("un modo de tirar", "a way to roll"), lambda names: game_of(names).check.ways, lambda way: way.name
)


def is_alphabetical(group: Group) -> bool:
    """Such a list, as of skills, is sorted anew for a reader of the other language. A short one may be so by chance."""
    names = [fold(one.name) for one in group.fields]
    return len(names) >= SHORTEST_SORTED and names == sorted(names)
