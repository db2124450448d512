"""Telling which verb, if any, opens a bracket."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules.tags.pieces import split
from rules.tags.verbs import Verb
from rules.text import composed, fold, one_typo
from rules.words import Words

# Shorter verbs are not checked for typos, since too many ordinary words are one letter away from them.
SHORTEST_TYPO = 4
_WORD = re.compile(r"\s*([^\W\d_]+(?:-[^\W\d_]+)*)")


def after_keyword(text: str, words: Words) -> str | None:
    """What follows one of the spellings at the start of the text, the longest first; else None."""
    for spelling in _word_by_word(words):
        rest = text
        for word in spelling:
            match = _WORD.match(rest)
            if not match or fold(match[1]) != word:
                break
            rest = rest[match.end() :]
        else:
            return re.sub(r"^\s*[=:]", "", rest).strip()
    return None


@lru_cache(maxsize=1024)
def _word_by_word(words: Words) -> list[list[str]]:
    return [list(map(fold, spelling.split())) for spelling in sorted(words.spellings, key=len, reverse=True)]


@dataclass(frozen=True)
class Vocabulary:
    verbs: Sequence[Verb]

    def find(self, inside: str) -> tuple[Verb, str] | None:
        """The verb, and the rest of the tag."""
        text = composed(inside)
        verbs = self._starting_like(text)
        found = [(verb, rest) for verb in verbs if (rest := after_keyword(text, verb.words)) is not None]
        found.sort(key=lambda match: len(match[1]))
        claimed = (match for match in found if not match[0].claims or match[0].claims(split(match[1])[0]))
        return next(claimed, None)

    def opens(self, inside: str) -> bool:
        text = composed(inside[:80])
        return any(after_keyword(text, verb.words) is not None for verb in self._starting_like(text))

    def _starting_like(self, text: str) -> list[Verb]:
        match = _WORD.match(text)
        return _by_first_word(tuple(self.verbs)).get(fold(match[1]), []) if match else []

    def nearly(self, inside: str) -> str | None:
        """The verb that the first word is one typo from."""
        match = _WORD.match(composed(inside[:80]))
        if not match or len(match[1]) < SHORTEST_TYPO or self.opens(inside):
            return None
        return next((word for word in self._spellings() if one_typo(fold(match[1]), fold(word))), None)

    def _spellings(self) -> Iterable[str]:
        return (word for verb in self.verbs for word in verb.words.spellings if len(word) >= SHORTEST_TYPO)


@lru_cache(maxsize=32)
def _by_first_word(verbs: tuple[Verb, ...]) -> dict[str, list[Verb]]:
    """Tags are read under the campaign's lock, where trying every verb on each is too slow."""
    index: dict[str, list[Verb]] = {}
    for verb in verbs:
        for word in {fold(spelling).split()[0] for spelling in verb.words.spellings}:
            index.setdefault(word, []).append(verb)
    return index
