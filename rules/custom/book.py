"""What the rulebook's entries need to know of a game of one's own."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from rules import bearing
from rules.book.entries import Book
from rules.custom import attacks
from rules.custom.game import Game
from rules.custom.odds import outcome_odds
from rules.custom.sheet import CustomWorld, Played, Sheet, all_values, worked_out
from rules.results import Outcome, Result
from rules.system import BookRules
from rules.words import Name


def scores(world: CustomWorld, id: str) -> Mapping[str, int]:
    values = all_values(world[id])
    return {name: values[one] for name, one in world.house.by_name.items() if one in values}


def is_defense(world: CustomWorld, name: str) -> bool:
    return bool(world.house.defense) and world.house.find(name) is world.house.defense


def speed(world: CustomWorld, id: str) -> int | None:
    """The metres of a round. None is no limit."""
    return bearing.modified(world, id, "speed", worked_out(world[id], world.house.speed)) if world.house.speed else None


class CustomBook(BookRules[Sheet]):
    is_weapon = staticmethod(attacks.is_weapon)
    weapon_figures = staticmethod(attacks.figures)

    def blank_sheet(self, book: Book, house: Game) -> Sheet:
        return Sheet(house)

    def labelled(self, character: Played) -> Played:
        found = ((one, character.sheet.game.find(one.name)) for one in character.counters)
        return replace(character, counters=tuple(replace(one, words=own.words) if own else one for one, own in found))

    def words(self, house: Game) -> Sequence[Name]:
        return [one.words for one in house.fields()]

    def ways(self, house: Game) -> Sequence[Name]:
        return [way.name for way in house.check.ways]

    def outcome_odds(self, world: CustomWorld, result: Result) -> Mapping[Outcome, Fraction]:
        return outcome_odds(world.house.check, result)
