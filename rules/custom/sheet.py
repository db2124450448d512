"""A character's values, and all that the game's formulas make of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rules.book.formulas import Formula
from rules.custom.game import SCORES, Field, Game, Sort
from rules.world import Character, Counter, World


@dataclass(frozen=True)
class Sheet:
    game: Game
    # By the field's name. A number that is missing has its default, and a derived value here replaces its formula.
    numbers: Mapping[str, int] = field(default_factory=dict)


Played = Character[Sheet]
CustomWorld = World[Sheet]


def value_of(character: Played, name: str) -> int:
    """What a name in a formula is worth. A counter is worth the points that it has left."""
    found = character.sheet.game.find(name)
    if not found or found.sort is Sort.COUNTER:
        return counter.value if (counter := character.counter(found.words if found else name)) else 0
    if found.name in character.sheet.numbers or found.sort is not Sort.DERIVED:
        return character.sheet.numbers.get(found.name, found.default)
    return by_formula(character, found)


def by_formula(character: Played, wanted: Field) -> int:
    """A derived value, or a counter's maximum, whatever this sheet has in its place."""
    value = worked_out(_knowing(character, character.sheet.game.needs[wanted]), wanted.formula)
    return max(0, value) if wanted.sort is Sort.COUNTER else value


def all_values(character: Played) -> dict[Field, int]:
    known = _knowing(character, character.sheet.game.needs)
    return {one: value_of(known, one.name) for one in character.sheet.game.fields(*SCORES)}


def _knowing(character: Played, in_order: Iterable[Field]) -> Played:
    """With these derived values written in, so that each is worked out once, however many others name it."""
    numbers = dict(character.sheet.numbers)
    known = character.with_sheet(numbers=numbers)
    for one in in_order:
        if one.sort is Sort.DERIVED and one.name not in numbers:
            numbers[one.name] = worked_out(known, one.formula)
    return known


def worked_out(character: Played, formula: Formula | None) -> int:
    return formula.value(lambda variable: value_of(character, variable.name)) if formula else 0


def adds(character: Played, trait: Field) -> int:
    """What the trait brings to a roll."""
    return worked_out(character, trait.adds) if trait.adds else value_of(character, trait.name)


def starting_points(character: Played, counter: Field, most: int) -> int:
    return max(0, min(most, worked_out(character, counter.start))) if counter.start else most


def new_counters(character: Played, wanted: Iterable[Field] | None = None) -> tuple[Counter, ...]:
    """Those of a new character. One with room for no points is one that the character does not have."""
    counters = character.sheet.game.fields(Sort.COUNTER) if wanted is None else wanted
    maxima = ((one, by_formula(character, one)) for one in counters)
    return tuple(Counter(one.name, starting_points(character, one, most), most) for one, most in maxima if most)


def health_of(character: Played) -> Counter | None:
    """None if the game has no health, or this sheet has room for none."""
    health = character.sheet.game.health
    counter = character.counter(health.name) if health else None
    return counter if counter and counter.maximum else None


def is_down(character: Played) -> bool:
    return bool((health := health_of(character)) and not health.value)


def moved(character: Played, counter: Counter, points: int) -> Played:
    after = character.with_counter(counter, counter.moved(points))
    return filled(after, "rising") if is_down(character) and not is_down(after) else after


def filled(character: Played, when: str) -> Played:
    """With the counters that `fills` at that moment as they start."""
    for one in character.sheet.game.fields(Sort.COUNTER):
        if one.options.fills == when and (counter := character.counter(one.name)):
            character = moved(character, counter, starting_points(character, one, counter.maximum) - counter.value)
    return character


def unharmed(character: Played) -> Played:
    return moved(character, health, health.maximum) if (health := health_of(character)) else character
