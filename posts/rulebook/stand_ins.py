"""Two blank characters called `yo` and `objetivo`, for writing an entry that nobody is using yet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from django.utils.translation import get_language

from campaigns.access import Viewer
from characters.adapter import adapter_for
from characters.sheets import load_world
from posts.rulebook import access
from rulebook.facts import Describer
from rulebook.forms import Choices
from rulebook.glossary import Glossary
from rulebook.labels import localized
from rulebook.sections import sections_of
from rules.belongings import Thing
from rules.book import Being, Book, Entry, Item, Usable
from rules.book.entries import SCORES
from rules.book.formulas import SELF, TARGET
from rules.book.scripts import IF
from rules.effects.conditions import ROUND
from rules.effects.scripts import MARGIN, SUCCESSES
from rules.system import System
from rules.tags.kinds import UNITS
from rules.tags.names import InEntry, Names
from rules.text import fold
from rules.words import Name, Words, same_name, spell
from rules.world import Author, Character, Counter, World

USER, OTHER = "user", "target"
# What an entry's tags may name is taken from this many of the campaign's sheets, players' first.
SHEETS_CONSULTED = 100


def names_for(viewer: Viewer, *, with_target: bool = True) -> Names[Any]:
    """They have every trait, counter and item that the campaign knows of."""
    campaign, book = viewer.campaign, access.book(viewer)
    real = load_world(campaign, list(campaign.characters.order_by("npc", "-pk")[:SHEETS_CONSULTED]))
    system = System.of(real)
    sheet = _with_lists_of(system.book.blank_sheet(book, real.house), [one.sheet for one in real.cast])
    paid = [name for entry in book.entries if isinstance(entry, Usable) for name in entry.cost]
    paid = [name for name in set(paid) if not any(same_name(name, own) for own in system.book.reserves.values())]
    held = [counter.name for one in real.cast for counter in one.counters]
    fuels = {spell(one.name, "es"): one.name for being in book.all(Being) for one in being.fuels}
    others = (name for name in (*paid, *held) if not any(same_name(name, fuel) for fuel in fuels.values()))
    named = sorted({fold(name): name for name in (*others, *fuels)}.values())
    counters = tuple(Counter(name, 1, 1, words=fuels.get(name, "")) for name in named)
    sheet = system.book.with_every_trait(sheet, book)
    things = tuple(Thing(item.name, entry=item.key) for item in book.all(Item))
    called = {USER: localized(SELF)} | ({OTHER: localized(TARGET)} if with_target else {})
    cast = {id: Character(id, name, sheet, counters=counters, things=things) for id, name in called.items()}
    world = replace(real, characters=cast, cast_ids=tuple(cast), book=book)
    return Names(world, Author(gm=True, knows=called), USER, InEntry(USER, OTHER if with_target else None))


def choices_for(viewer: Viewer) -> Choices:
    names, book = names_for(viewer), access.book(viewer)
    system, counters = System.of(names.world), [localized(one.label) for one in names.world[USER].counters]
    assert system.check.subject
    traits = [choice.name for choice in system.check.subject.choices(names)]
    reserves = [*system.book.reserves.values(), *counters]
    casting = system.book.spell_verb
    example = (
        localized(casting.example).partition(" ")[2]
        if casting and casting.example and casting.is_offered(book.all(Being))
        else ""
    )
    glossary = glossary_for(viewer, book)
    return Choices(viewer.campaign, book, glossary, traits, reserves, counters, system.book.harms, example)


def glossary_for(viewer: Viewer, book: Book) -> Glossary:
    """It translates the names of secret entries too, but adds none to a text."""
    system, language = adapter_for(viewer.campaign).system, get_language()
    game = sections_of(viewer.campaign).game(viewer.campaign)
    if (key := (Glossary, system.key, game, language)) not in book.memo:
        own = (name for being in book.all(Being) for name in being.own_names)
        book.memo[key] = Glossary([*(entry.name for entry in book.entries), *_words_of(system, game), *own], language)
    glossary: Glossary = book.memo[key]
    return glossary


def describer_for(viewer: Viewer, book: Book | None = None) -> Describer:
    """`book` is the one that the entries come from, if it is not the campaign's."""
    numbers = sections_of(viewer.campaign).creature_numbers(viewer.campaign)
    whole = book or access.book(viewer)

    def knows(kind: type[Entry], name: str) -> bool:
        return not (entry := whole.named(kind, name)) or access.knows(viewer, entry)

    return Describer(glossary_for(viewer, whole), partial(access.told_part, viewer), numbers, knows)


def _with_lists_of(blank: Any, sheets: Sequence[Any]) -> Any:
    """A sheet keeps its own traits, such as merits and arcane skills, in tables that a blank one has empty."""
    empty = [name for name, value in vars(blank).items() if isinstance(value, Mapping) and not value]
    return replace(blank, **{name: {k: v for one in sheets for k, v in getattr(one, name).items()} for name in empty})


@lru_cache(maxsize=64)
def _words_of(system: System, game: Any) -> list[Name]:
    cast = {USER: Character(USER, USER, system.book.blank_sheet(Book(), game))}
    names = Names(World(system, cast, (USER,), house=game), Author(gm=True), USER)
    units = (words for _minutes, *both in UNITS for words in both)
    own = (
        SELF,
        TARGET,
        SUCCESSES,
        MARGIN,
        ROUND,
        IF,
        Words("y", "and"),
        *system.book.formula_names,
        *system.book.reserves.values(),
    )
    return [*own, *units, *system.book.words(game), *_in_verbs(system, names), *SCORES.values()]


def _in_verbs(system: System, names: Names[Any]) -> Iterator[Name]:
    for verb in (system.check, *system.verbs):
        yield verb.words
        yield from (clause.words for clause in verb.all_clauses if clause.words)
        for kind in filter(None, (verb.subject, *(clause.kind for clause in verb.clauses))):
            yield from (choice.name for choice in kind.choices(names))
