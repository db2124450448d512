import re
from collections.abc import Sequence
from functools import lru_cache

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from chronicle.search.words import IGNORED, Term, folded

_WORD = re.compile(rf"(?:[^\W_]|{IGNORED})+")
WORDS_BEFORE = 12
WORDS_SHOWN = 40
LONGEST = 600


@lru_cache(maxsize=8192)
def _keys(word: str) -> list[str]:
    return folded(word).split()


def snippet(text: str, terms: Sequence[Term] = ()) -> SafeString:
    """The text around the first match, or else its start, with every match marked."""
    found = [(key, word.span()) for word in _WORD.finditer(text) for key in _keys(word[0])]
    if not found:
        return escape(text[:LONGEST])
    words, spans = [key for key, _ in found], [span for _, span in found]
    matches = [(at, len(term.words)) for at in range(len(words)) for term in terms if term.stands_at(words, at)]
    first = max(matches[0][0] - WORDS_BEFORE, 0) if matches else 0
    last = first + WORDS_SHOWN
    start = spans[first][0] if first else 0
    end = min(spans[last][1] if last < len(spans) - 1 else len(text), start + LONGEST)

    parts, done = ["…" if start else ""], start
    for at, length in matches:
        opens, closes = max(spans[at][0], done), min(spans[at + length - 1][1], end)
        if opens < closes:
            parts += [escape(text[done:opens]), f"<mark>{escape(text[opens:closes])}</mark>"]
            done = closes
    return mark_safe("".join([*parts, escape(text[done:end]), "…" if end < len(text) else ""]))
