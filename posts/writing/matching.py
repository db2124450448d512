"""Which stored passage each passage of an edited text looks like, and how sure that is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from posts import markup
from posts.models import Passage
from rules.text import fold, one_typo

# The shortest word that may have a typo: in a shorter one, a letter changes the meaning.
SHORTEST_TYPO = 4
MOST_TYPOS = 3
# Any sign but punctuation may carry a secret, as an emoji does.
_WORD = re.compile(r"""\w+|[^\w\s.,;:!?¡¿"'()-]""")
_ADDRESS = re.compile(r'(?:href|src|alt)="([^"]*)"')


class Likeness(IntEnum):
    """How alike two passages' words are. From TYPOS up, a reader of one learns nothing from the other."""

    LITTLE = 0
    HALF = 1
    TYPOS = 2
    SAME = 3


@dataclass(frozen=True)
class Match:
    row: Passage
    likeness: Likeness


def squeezed(text: str) -> str:
    return fold(text).replace(" ", "")


def same_opening(passage: markup.Passage, row: Passage) -> bool:
    return passage.kind == row.kind and squeezed(passage.argument) == squeezed(row.argument)


def match_passages(written: markup.ParsedPost, rows: Sequence[Passage]) -> dict[str, Match]:
    """The stored match of each passage, by slot. The most alike are paired first, and no row is used twice."""
    pieces = written.render().passages
    old = [(row, _words(row.plain, row.html)) for row in rows]
    pairs = []
    for passage in written.passages:
        words = _words(pieces[passage.slot].plain, pieces[passage.slot].html)
        for row, before in old:
            opening = same_opening(passage, row)
            likeness, shared = _compare(before, words)
            # A perception passage is the roll that its opening asked for.
            if opening or (likeness and passage.kind == row.kind != Passage.Kind.NOTICE):
                rank = (min(likeness, Likeness.TYPOS), opening, likeness, shared)
                pairs.append((rank, passage.slot, Match(row, likeness)))
    matches: dict[str, Match] = {}
    taken = set()
    for _, slot, match in sorted(pairs, key=lambda pair: pair[0], reverse=True):
        if slot not in matches and match.row.pk not in taken:
            matches[slot] = match
            taken.add(match.row.pk)
    return matches


def _words(plain: str, html: str) -> tuple[list[str], set[str]]:
    """A passage's words, as a list and as a set. Each link's or picture's address and description is one word."""
    words = [*_WORD.findall(fold(plain)), *_ADDRESS.findall(html)]
    return words, set(words)


def _compare(old: tuple[list[str], set[str]], new: tuple[list[str], set[str]]) -> tuple[Likeness, float]:
    """How alike two texts are, and the share of the shorter one's words that the other has."""
    (before, known), (after, used) = old, new
    if before == after:
        return Likeness.SAME, 1
    shared = len(known & used) / (min(len(known), len(used)) or 1)
    if len(before) == len(after) and len(used - known) <= MOST_TYPOS and all(map(_is_respelt, before, after)):
        return Likeness.TYPOS, shared
    return Likeness.HALF if shared >= 0.5 else Likeness.LITTLE, shared


def _is_respelt(old: str, new: str) -> bool:
    return old == new or ((old + new).isalpha() and max(len(old), len(new)) >= SHORTEST_TYPO and one_typo(old, new))
