"""Between the rows of a game and its sheets, and the engine's values."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from characters.custom import models
from characters.models import Character, Counter, Status
from rules.custom.game import Field, Game, Sort
from rules.custom.reading import read_game
from rules.custom.sheet import Played, Sheet, by_formula, new_counters, starting_points
from rules.limits import NUMBER
from rules.text import fold


def game_of(campaign_id: int) -> Game:
    definition = models.Game.objects.filter(campaign=campaign_id).values_list("definition", flat=True).first()
    return read(definition or "{}")


@lru_cache(maxsize=64)
def read(definition: str) -> Game:
    return read_game(json.loads(definition))


def load(characters: Sequence[Character], house: Game | None = None) -> dict[int, Sheet]:
    game, ids = house or game_of(characters[0].campaign_id), [character.pk for character in characters]
    numbers = defaultdict[int, dict[str, int]](dict)
    for id, name, value in () if game.free_form else models.Number.of(ids).values_list("character", "name", "value"):
        numbers[id][name] = value
    return {id: Sheet(game, numbers[id]) for id in ids}


def bare(sheet: Sheet) -> Played:
    """A character that is only these numbers, to work formulas out on."""
    return Played("", "", sheet)


def numbers_of(character: Character, game: Game) -> Played:
    return bare(load([character], game)[character.pk])


def values_of(character: Character, game: Game) -> dict[Field, int | str | None]:
    """All that can be typed on the sheet. None is a derived value that follows its formula."""
    numbers = dict(character.custom_numbers.values_list("name", "value"))
    texts = dict(character.custom_texts.values_list("name", "value"))
    return {
        **{one: numbers.get(one.name, one.default) for one in game.fields(Sort.NUMBER)},
        **{one: numbers.get(one.name) for one in game.fields(Sort.DERIVED)},
        **{one: texts.get(one.name, "") for one in game.fields(Sort.TEXT)},
    }


def set_values(character: Character, game: Game, values: Mapping[Field, int | str | None]) -> None:
    """Inside an event. The counters follow their maxima, and any that the sheet lacks is added."""
    before = numbers_of(character, game)
    _write(models.Number, character, {one.name: value for one, value in values.items() if one.sort is not Sort.TEXT})
    _write(models.Text, character, {one.name: value for one, value in values.items() if one.sort is Sort.TEXT})
    after = numbers_of(character, game)
    rows = {game.find(row.name): row for row in Counter.of([character.pk])}
    for one in game.fields(Sort.COUNTER):
        if row := rows.get(one):
            row.name = one.name
            grow(row, by_formula(after, one) - by_formula(before, one))
            if character.status in (Status.DRAFT, Status.SUBMITTED) and one.start and values:
                row.value = starting_points(after, one, row.maximum)
            row.save()
    if missing := counter_rows(character.pk, after, (one for one in game.fields(Sort.COUNTER) if one not in rows)):
        Counter.create_all(missing)


def _write(model: Any, character: Character, wanted: dict[str, int | str | None]) -> None:
    for row in model.of([character.pk]).filter(name__in=wanted):
        row.value = wanted.pop(row.name)
        if row.value is None:
            row.delete()
        else:
            row.save()
    if new := [(name, value) for name, value in wanted.items() if value not in (None, "")]:
        model.create_all([model(character=character, name=name, value=value) for name, value in new])


def grow(counter: Counter, points: int) -> None:
    """A maximum moves by what its formula moved, so that what the GM added by hand stays. So do the points left."""
    counter.maximum = max(0, min(NUMBER, counter.maximum + points))
    counter.value = max(0, min(counter.maximum, counter.value + max(0, points)))


def counter_rows(id: int, character: Played, wanted: Iterable[Field]) -> list[Counter]:
    new = new_counters(character, wanted)
    return [Counter(character_id=id, name=one.name, value=one.value, maximum=one.maximum) for one in new]


def input_name(name: str) -> str:
    """What a form calls the field of that name. It stays the same when the game gains or loses other fields."""
    return "f" + hashlib.blake2s(fold(name).encode(), digest_size=5).hexdigest()
