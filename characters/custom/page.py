"""A sheet as its page shows it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from characters.belongings.display import signed
from characters.custom.fields import listed
from rulebook.labels import localized
from rules import bearing
from rules.custom.game import Field, Group, Sort
from rules.custom.sheet import CustomWorld, Played, adds, health_of, is_down, value_of
from rules.results import Note, Sight, note
from rules.words import Name
from rules.world import Counter

# More dots or boxes than this are shown as a number.
MOST_MARKS = 20
# Fields that the GM has not grouped are drawn as tiles, up to this many.
MOST_TILES = 8


@dataclass(frozen=True)
class Cell:
    name: str
    value: int | str
    most: int | None = None
    # What it adds to a roll, with its sign, where that is not its value.
    adds: str = ""
    # "dots" or "boxes", and whether each is filled.
    drawn: str = ""
    marks: Sequence[bool] = ()
    rolled: bool = False
    is_health: bool = False


def _tracks(character: Played) -> list[tuple[Field, Counter]]:
    game = character.sheet.game
    boxed = (one for one in game.fields(Sort.COUNTER) if one.options.drawn == "boxes" and one is not game.health)
    return [(one, counter) for one in (game.health, *boxed) if one and (counter := character.counter(one.name))]


def other_counters(character: Played) -> Sequence[tuple[Name, Counter]]:
    tracks = [counter for _field, counter in _tracks(character)]
    # Those that fill by themselves are no news while they are full.
    quiet = [character.counter(one.name) for one in character.sheet.game.fields(Sort.COUNTER) if one.options.fills]
    held = (one for one in character.counters if one.maximum and one not in tracks)
    return [(one.label, one) for one in held if one not in quiet or one.value < one.maximum]


def condition(character: Played) -> Sequence[Note]:
    """Health, and the other counters that are drawn as boxes."""
    id, health = character.id, health_of(character)
    notes = [
        note("custom.condition", id, Sight.SCORES, name=one.words, left=counter.value, whole=counter.maximum)
        for one, counter in _tracks(character)
        if counter.maximum
    ]
    if not health:
        return notes
    if is_down(character):
        return [*notes, note("custom.condition.down", id)]
    state = "unhurt" if health.value == health.maximum else "hurt" if 2 * health.value > health.maximum else "bad"
    return [*notes, note(f"custom.condition.{state}", id, Sight.NO_SCORES)]


def score(world: CustomWorld, id: str, field: Field) -> int:
    """For the game's Defense, with what armour and conditions add to it."""
    value = value_of(world[id], field.name)
    return bearing.modified(world, id, "defense", value) if field is world.house.defense else value


def context(character: Played, texts: Mapping[str, str], defense: int = 0) -> dict[str, Any]:
    """`defense` is what armour and conditions add to that score."""
    game = character.sheet.game
    groups = [_group(character, group, texts, defense) for group in game.groups if group.table.style != "hidden"]
    own = [one for one in character.counters if not ((found := game.find(one.name)) and found.sort is Sort.COUNTER)]
    groups.append({"counters": [Cell(one.name, one.value, one.maximum) for one in own]})
    filled = [group for group in groups if any(group.get(part) for part in ("texts", "counters", "scores"))]
    return {"groups": filled, "down": is_down(character)}


def _group(character: Played, group: Group, texts: Mapping[str, str], defense: int) -> dict[str, Any]:
    def of(*sorts: Sort) -> list[Field]:
        return [one for one in listed(group) if one.sort in sorts]

    scores = [
        _score(character, one, group, defense * (one is character.sheet.game.defense))
        for one in of(Sort.NUMBER, Sort.DERIVED)
    ]
    held = ((one, character.counter(one.name)) for one in of(Sort.COUNTER))
    return {
        "name": localized(group.name),
        # The guide shows the help of the groups that it asks about.
        "help": "" if of(Sort.NUMBER, Sort.TEXT) else localized(group.help),
        "tiles": group.table.style == "tiles" or (not group.name and len(scores) <= MOST_TILES),
        "texts": [Cell(localized(one.words), texts[one.name]) for one in of(Sort.TEXT) if texts.get(one.name)],
        # A counter with room for no points is one that this character does not have.
        "counters": [_counter(character, one, counter, group) for one, counter in held if counter and counter.maximum],
        "scores": scores,
    }


def _marks(field: Field, value: int, most: int) -> list[bool]:
    fits = field.options.drawn != "number" and 0 <= value <= most <= MOST_MARKS
    return [place < value for place in range(most)] if fits else []


def _score(character: Played, field: Field, group: Group, more: int) -> Cell:
    value = value_of(character, field.name) + more
    most = max(value, 5 if field.options.most is None else field.options.most)
    bonus = signed(adds(character, field)) if field.adds else ""
    return Cell(
        localized(field.words), value, most, bonus, field.options.drawn, _marks(field, value, most), group.table.rolled
    )


def _counter(character: Played, field: Field, counter: Counter, group: Group) -> Cell:
    marks, is_health = _marks(field, counter.value, counter.maximum), field is character.sheet.game.health
    rolled = group.table.rolled and not is_health
    return Cell(
        localized(field.words), counter.value, counter.maximum, "", field.options.drawn, marks, rolled, is_health
    )
