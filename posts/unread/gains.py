"""Whether an edit gave a reader a secret to read, judged by the words that they could read before and after it."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from rules.text import fold

# An edit that brings more new words than this did more than correct typos.
MOST_CORRECTIONS = 10
# How alike a word and its correction are, from 0 to 1.
LIKENESS = 0.75


@dataclass(frozen=True)
class Words:
    """What one reader gets of a post or a page."""

    every: Counter[str]
    secret: Counter[str]

    @classmethod
    def of(cls, pieces: Iterable[tuple[str, str, bool]]) -> "Words":
        """Each piece is its plain text, its HTML, and whether it is secret. A picture counts as one word."""
        words = cls(Counter(), Counter())
        for plain, html, secret in pieces:
            found = re.findall(r"\w+", fold(plain)) + re.findall(r"<img [^>]*>", html)
            words.every.update(found)
            words.secret.update(found if secret else ())
        return words


def is_gain(before: Words, after: Words) -> bool:
    """Whether the whole text is new to the reader, or a secret has new words that are not just corrections."""
    if not before.every:
        return bool(after.every)
    new = (after.every - before.every) & (after.secret - before.secret)
    if len(new) > MOST_CORRECTIONS:
        return True
    gone = [word for word in before.every - after.every if not word.startswith("<")]
    return any(word.isdigit() or not get_close_matches(word, gone, 1, LIKENESS) for word in new)


def is_loss(before: Words, after: Words) -> bool:
    """Whether the reader has lost the whole text, or all of its secrets."""
    return not after.every or bool(before.secret and not after.secret)
