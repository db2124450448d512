"""What counts as a word, and what a query asks for. Both databases index by the tables here."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from rules.text import tidy

# Character classes that mean the same to Python and to PostgreSQL.
IGNORED = r"[\u0300-\u036f\u00ad\u200b\ufeff]"
BREAKS = (
    r"[\u0001-\u001f\u0021-\u002f\u003a-\u0040\u005b-\u0060\u007b-\u00bf\u00d7\u00f7"
    r"\u2000-\u2bff\u2e00-\u2e7f\u3000-\u303f\ufe00-\ufe0f\ufffd\U0001f000-\U0001faff]+"
)
_IGNORED, _BREAKS = re.compile(IGNORED), re.compile(BREAKS)

MOST_WORDS = 30
LONGEST_WORD = 200
# A shorter start would match most of the index.
SHORTEST_START = 3


def folded(text: str) -> str:
    """Words with no case or accents, and nothing but spaces between them."""
    bare = _IGNORED.sub("", unicodedata.normalize("NFKD", text))
    return _BREAKS.sub(" ", bare).lower().replace("ς", "σ")


@dataclass(frozen=True)
class Term:
    """One word, or several in a row."""

    words: tuple[str, ...]
    # It matches as a prefix: `puert*`.
    open_ended: bool = False

    @property
    def spaced(self) -> str:
        """The term as it appears in a folded text that has one space around each word."""
        return f" {' '.join(self.words)}{'' if self.open_ended else ' '}"

    def stands_at(self, words: list[str], at: int) -> bool:
        if self.open_ended:
            return words[at].startswith(self.words[0])
        return words[at] == self.words[0] and tuple(words[at : at + len(self.words)]) == self.words


@dataclass(frozen=True)
class Query:
    terms: tuple[Term, ...]
    cut_short: bool = False


def has_terms(text: str, terms: Iterable[Term]) -> bool:
    spaced = f" {' '.join(folded(text).split())} "
    return all(term.spaced in spaced for term in terms)


def read_query(typed: str) -> Query:
    """Any text is a valid query. A quotation mark that is left open runs to the end."""
    terms, room = [], MOST_WORDS
    for index, part in enumerate(tidy(typed).split('"')):
        for piece in [part] if index % 2 else part.split():
            words = [word[:LONGEST_WORD] for word in folded(piece).split()]
            if words and room:
                open_ended = piece.endswith("*") and len(words) == 1 and len(words[0]) >= SHORTEST_START
                terms.append(Term(tuple(words[:room]), open_ended))
            if len(words) > room:
                return Query(tuple(terms), cut_short=True)
            room -= len(words)
    return Query(tuple(terms))
