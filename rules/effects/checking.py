"""Checking an entry's tags when it is saved, by reading them as they would be read in play."""

from collections.abc import Iterable, Iterator
from typing import Any

from rules.book import formulas
from rules.book.entries import SCORES, Being, Book, Condition, Entry, Lasting, Power, Table, Usable
from rules.book.reading import Mistake
from rules.book.scripts import prose_in, tags_in, with_proviso
from rules.common.counters import A_COUNTER
from rules.effects.handouts import A_HANDOUT
from rules.effects.rolls import roll_tag
from rules.effects.scripts import allowed_verbs, names_for
from rules.refusals import Refusal, Refused, refusal
from rules.system import System
from rules.tags.names import InEntry
from rules.tags.reading import read_tag
from rules.tags.vocabulary import Vocabulary
from rules.tags.who import CHARACTER
from rules.text import fold, one_typo
from rules.words import same_name, spellings
from rules.world import Character, World

_USER, _TARGET = "user", "target"
# A shorter name may well be one letter from a score's, and mean something else.
_SHORTEST_TYPO = 6


def mistakes_in(entries: Iterable[Entry], book: Book, system: System, house: Any = None) -> list[Mistake]:
    """`book` is the whole book as it would be, with these entries in it."""
    sheet = system.book.blank_sheet(book, house)
    cast = {id: Character(id, f"#{id}", sheet) for id in (_USER, _TARGET)}
    checker = _Checker(World(system, cast, tuple(cast), house=house, book=book))
    return [
        Mistake(entry.kind, spellings(entry.name)[0], field, cause)
        for entry in entries
        for field, cause in checker.faults(entry)
    ]


class _Checker:
    def __init__(self, world: World[Any]) -> None:
        self.world, self.system = world, System.of(world)
        self.allowed = allowed_verbs(self.system)
        self.seen: dict[tuple[str, InEntry, bool], Refusal | None] = {}

    def faults(self, entry: Entry) -> Iterator[tuple[str, Refusal]]:
        whom = InEntry(_USER, None if isinstance(entry, Condition | Being) else _TARGET)
        if isinstance(entry, Being):
            yield from self._of_being(entry)
        if isinstance(entry, Usable) and entry.rolled:
            yield from self._of_roll(entry, whom)
        for field, script in entry.scripts.items():
            if not isinstance(entry, Table) and (prose := prose_in(script).strip(" ,;.")):
                yield field, refusal("book.only_tags", typed=prose)
            yield from ((field, cause) for tag in tags_in(script) if (cause := self._of_tag(tag, whom)))
        if isinstance(entry, Lasting):
            yield from self._of_lasting(entry)

    def _of_roll(self, entry: Usable, whom: InEntry) -> Iterator[tuple[str, Refusal]]:
        if entry.spell.strip() and not self.system.book.spell_verb:
            yield "spell", refusal("book.no_spells")
        elif cause := self._of_tag(roll_tag(self.world, entry), whom, own_roll=True):
            yield "spell" if entry.spell.strip() else "roll", cause

    def _of_being(self, being: Being) -> Iterator[tuple[str, Refusal]]:
        book, rules = self.world.book, self.system.book
        if not rules.has_beings:
            yield "", refusal("being.not_in_this_game")
        for field, pieces in (("groups", being.own_groups), ("traits", being.own_traits), ("counters", being.fuels)):
            for piece in pieces:
                if any(map(rules.is_standard_trait, spellings(piece.name))):
                    yield field, refusal("being.standard_name", name=piece.name)
        for field, names in (("powers", being.powers), ("choices", being.choices)):
            lacking = (name for name in names if not book.named(Power, name))
            yield from ((field, refusal("name.unknown", typed=name, expected=Power.noun)) for name in lacking)
        if being.felled and not book.named(Condition, being.felled):
            yield "felled", refusal("name.unknown", typed=being.felled, expected=Condition.noun)

    def _of_lasting(self, entry: Lasting) -> Iterator[tuple[str, Refusal]]:
        for key in entry.modifiers:
            near = (word for words in SCORES.values() for word in words.spellings if one_typo(fold(key), fold(word)))
            if key not in SCORES and len(key) >= _SHORTEST_TYPO and (meant := next(near, None)):
                yield f"modifiers.{key}", refusal("book.misspelt", typed=key, nearest=meant)
        for key, way in entry.ways.items():
            if not any(same_name(way, known) for known in self.system.book.ways(self.world.house)):
                yield f"ways.{key}", refusal("book.unknown_way", name=way)
        harms = self.system.book.harms
        for kind in entry.immune:
            if not any(same_name(kind, harm) for harm in harms):
                yield "immune", refusal("book.unknown_harm", typed=kind, harms=harms)

    def _of_tag(self, tag: str, whom: InEntry, *, own_roll: bool = False) -> Refusal | None:
        if (key := (tag, whom, own_roll)) not in self.seen:
            self.seen[key] = self._read(tag, whom, own_roll)
        return self.seen[key]

    def _read(self, tag: str, whom: InEntry, own_roll: bool) -> Refusal | None:
        try:
            variables = [variable for formula in formulas.formulas_in(tag) for variable in formula.variables]
            if not whom.target and any(variable.of_target for variable in variables):
                return refusal("book.no_target")
            filled = formulas.BRACES.sub(self._stand_in, tag if own_roll else with_proviso(tag)[0])
            found = Vocabulary(self.system.verbs).find(filled)
            if found and not own_roll and found[0] not in self.allowed:
                return refusal("book.verb_not_allowed", word=found[0].words)
            read_tag(filled, names_for(self.world, whom))
        except Refused as error:
            if cause := self._misnamed(error.refusal, tag):
                return cause
            return None if self._depends_on_play(error.refusal, tag) else error.refusal
        return None

    def _misnamed(self, cause: Refusal, tag: str) -> Refusal | None:
        """A name that no play could make right."""
        if not cause.code.startswith("name."):
            return None
        expected, typed = cause.params.get("expected"), cause.params.get("typed", "")
        if expected == CHARACTER:
            return refusal("book.only_pronouns", typed=typed)
        # With its points after a comma, a counter may well be called `Conjuros 1`.
        if expected == A_COUNTER and "," not in tag and any(map(str.isdigit, typed.split())):
            return refusal("book.no_counter", typed=typed)
        return None

    def _stand_in(self, found: Any) -> str:
        formula = formulas.parse(found[1])
        return "1" if formula.variables else str(formula.value(lambda variable: 0))

    def _depends_on_play(self, cause: Refusal, tag: str) -> bool:
        """A formula's value, and the names that only a real sheet holds, cannot be judged here."""
        if cause.code == "tag.out_of_range":
            return "{" in tag or cause.params["typed"].strip() == "0"
        on_sheets = (A_COUNTER, A_HANDOUT, *self.system.book.on_sheets)
        return cause.code.startswith("name.") and cause.params.get("expected") in on_sheets
