"""What a being does to a sheet, and `[transformar]`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules import bearing
from rules.book.beings import Fuel, Listed
from rules.book.entries import Being
from rules.common.clauses import check_alive
from rules.dice import Dice
from rules.effects.naming import written
from rules.refusals import Refusal, refusal
from rules.results import Line, Note, Ref, Result, Sight, note
from rules.tags.kinds import Choice
from rules.tags.names import Names, pick
from rules.tags.verbs import Clause, Command, GmVerb
from rules.tags.who import Someone
from rules.wod.harm import set_health, state_changes
from rules.wod.sheet import Sheet, WodWorld
from rules.wod.traits import free_trait
from rules.words import Name, Words, same_name, spell
from rules.world import Character, Counter

MORTAL = Words("Mortal", "Mortal", ("humano", "humana", "human"))


def rating_in(ratings: Mapping[str, int], name: Name) -> int:
    return next((rating for own, rating in ratings.items() if same_name(own, name)), 0)


def with_starting_dots(being: Being, ratings: Mapping[str, int]) -> dict[str, int]:
    """The free traits of a sheet, and those that every such being starts with and the sheet lacks."""
    lacking = (one for one in being.own_traits if not any(same_name(own, one.name) for own in ratings))
    return {**ratings, **{spell(one.name, "es"): one.rules.starts for one in lacking if one.rules.starts}}


def counter_for(being: Being, fuel: Listed[Fuel], ratings: Mapping[str, int], had: Counter | None = None) -> Counter:
    """A new one is full. One that the sheet `had` keeps the points that fit."""
    trait = being.trait(fuel.rules.trait)
    rating = rating_in(ratings, trait.name) if trait else 0
    most, per_round = fuel.rules.most_at(rating), fuel.rules.per_round_at(rating)
    value, spent = (min(had.value, most), had.spent) if had else (most, 0)
    return Counter(spell(fuel.name, "es"), value, most, spent, fuel.name, per_round)


def as_its_being(character: Character[Sheet]) -> Character[Sheet]:
    """Worked out at every load, so that a change to the being's entry reaches every sheet at once."""
    if not (being := character.being):
        counters = tuple(replace(one, per_round=None) for one in character.counters)
        return replace(character, counters=counters).with_sheet(morality_name="", trait_names={})
    extras, others, fuels = with_starting_dots(being, character.sheet.extras), list(character.counters), []
    for fuel in being.fuels:
        if had := next((one for one in others if same_name(one.label, fuel.name)), None):
            others.remove(had)
        fuels.append(counter_for(being, fuel, extras, had))
    names = {name: own.name for name in extras if (own := being.trait(name))}
    character = replace(character, counters=(*fuels, *(replace(one, per_round=None) for one in others)))
    return character.with_sheet(extras=extras, morality_name=being.morality, trait_names=names)


def scores(character: Character[Sheet]) -> Iterator[tuple[Name, int]]:
    """For formulas and `needs`. A group is worth the highest of its traits."""
    if not (being := character.being):
        return
    sheet = character.sheet
    yield from ((name, sheet.extras[own]) for own, name in sheet.trait_names.items())
    for group in being.own_groups:
        yield group.name, max((sheet.rating(free_trait(one.name)) for one in being.traits_in(group.name)), default=0)
    if being.morality:
        yield being.morality, sheet.morality


class Beings:
    """One of the rulebook's, or `MORTAL`."""

    widget = "one"
    expected = Being.noun

    def parse(self, text: str, names: Names[Any]) -> Being | Words:
        options: list[tuple[Name, Being | Words]] = [(one.name, one) for one in names.world.book.all(Being)]
        taken = any(same_name(name, MORTAL.es) for name, _ in options)
        return pick(text, options if taken else [*options, (MORTAL, MORTAL)], self.expected, prefixes=not names.entry)

    def write(self, value: Being | Words, language: str) -> str:
        return written(value.name if isinstance(value, Being) else value, language)

    def choices(self, names: Names[Any]) -> Sequence[Choice]:
        return [*(Choice(one.name) for one in names.world.book.all(Being)), Choice(MORTAL)]


INTO: Clause[Being | Words] = Clause("being", None, Beings(), required=True)


def become(world: WodWorld, id: str, being: Being | None) -> tuple[WodWorld, list[Line]]:
    """The sheet keeps every trait and counter that it had."""
    before = world[id]
    # A trait that the GM had noted at 0 dots starts like one that was not there.
    starts = {name: own.rules.starts for name in before.sheet.extras if being and (own := being.trait(name))}
    extras = {name: max(rating, starts.get(name, 0)) for name, rating in before.sheet.extras.items()}
    after = as_its_being(replace(before, being=being).with_sheet(extras=extras))
    gained = [
        note("wod.gains", id, Sight.SCORES, name=after.sheet.name_of(free_trait(name)), amount=rating)
        for name, rating in after.sheet.extras.items()
        if rating != before.sheet.extras.get(name)
    ]
    gained += [
        note("wod.gains", id, Sight.SCORES, name=one.label, amount=f"{one.value}/{one.maximum}")
        for one in after.counters
        if one not in before.counters
    ]
    world, lines = set_health(world.put(after), id, after.sheet.health)
    return world, [*gained, *lines]


def _wanted(command: Command) -> Being | None:
    return being if isinstance(being := command[INTO], Being) else None


def _check(world: WodWorld, command: Command) -> Refusal | None:
    id = command.subject.id
    return check_alive(world, id) or (
        refusal("wod.already_that", who=Ref(id)) if world[id].being == _wanted(command) else None
    )


def _transform(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    id, being = command.subject.id, _wanted(command)
    world, lines = become(world, id, being)
    # What someone is belongs to the sheet.
    now = Note("wod.is_now", {"name": being.name if being else MORTAL}, id, Sight.SCORES, bearing.keepers(being, id))
    return world, Result(note("wod.transformed", id), (now, *state_changes(lines)), tuple(lines))


TRANSFORM = GmVerb(
    "transform",
    Words("transformar", "transform"),
    _check,
    _transform,
    subject=Someone(),
    clauses=(INTO,),
    example=Words("transformar Ana, Mago", "transform Ana, Mage"),
    needs_being=lambda being: True,
)
