"""Naming an entry in a tag."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rules.book.entries import Entry
from rules.common.fights import END
from rules.refusals import refused
from rules.tags.kinds import Choice
from rules.tags.names import Names, pick
from rules.tags.pieces import quote, quote_if_needed, unquote
from rules.tags.verbs import UNIVERSAL
from rules.tags.vocabulary import after_keyword
from rules.words import Name, spell

E = TypeVar("E", bound=Entry)

_KEYWORDS = (END, *(clause.words for clause in UNIVERSAL if clause.words))


def written(name: Name, language: str) -> str:
    """In quotes if it could be read as a clause or a number."""
    text = spell(name, language)
    unclear = text[:1].isdigit() or any(after_keyword(text, words) is not None for words in _KEYWORDS)
    return quote(text) if unclear else quote_if_needed(text)


@dataclass(frozen=True)
class OneEntry(Generic[E]):
    kind: type[E]
    allowed: Callable[[Names[Any], E], bool]
    widget = "one"

    @property
    def expected(self) -> Any:
        return self.kind.noun

    def parse(self, text: str, names: Names[Any]) -> E:
        # A whole name is found in the index, so that it costs the same in a book of any size.
        entry = names.world.book.named(self.kind, unquote(text))
        if entry and self.allowed(names, entry):
            return entry
        if entry and not entry.secret:
            raise refused("entry.gm_only", name=entry.name)
        return pick(text, ((one.name, one) for one in self._options(names)), self.expected, prefixes=not names.entry)

    def write(self, value: E, language: str) -> str:
        return written(value.name, language)

    def choices(self, names: Names[Any]) -> Sequence[Choice]:
        return [Choice(entry.name) for entry in self._options(names)]

    def _options(self, names: Names[Any]) -> Iterable[E]:
        return (entry for entry in names.world.book.all(self.kind) if self.allowed(names, entry))
