"""Putting an entry's tags in the reader's language, word by word."""

import re
from collections.abc import Iterable

from rulebook.mentions import TAG
from rules.text import fold
from rules.words import Name, Words

# A label in quotes is one piece, which changes only if it is a whole name.
_PIECE = re.compile(r'(?<=")[^"]*(?="\s*(?:,|$))|[^\W\d]+(?:[ -][^\W\d]+)*')
_LONGEST_PHRASE = 5


class Glossary:
    def __init__(self, names: Iterable[Name] = (), language: str | None = None) -> None:
        """Of two names with a spelling in common, the first wins."""
        words = [name for name in names if isinstance(name, Words)]
        self.translations: dict[str, str] = {}
        for one in reversed(words):
            mine = one.of(language)
            self.translations |= {fold(other): mine for other in (one.es, one.en) if other != mine}
        for one in words:
            self.translations.pop(fold(one.of(language)), None)

    def name(self, name: str) -> str:
        return self.translations.get(fold(name), name)

    def tag(self, tag: str) -> str:
        """A tag without its brackets, or a formula."""
        return _PIECE.sub(lambda found: self._piece(found[0], tag[: found.start()].endswith('"')), tag)

    def script(self, text: str) -> str:
        return TAG.sub(lambda tag: f"[{self.tag(tag[1])}]", text)

    def _piece(self, text: str, quoted: bool) -> str:
        if quoted:
            return self.name(text)
        left, done = text.split(" "), []
        while left:
            sizes = range(min(len(left), _LONGEST_PHRASE), 1, -1)
            size = next((size for size in sizes if fold(" ".join(left[:size])) in self.translations), 1)
            done.append(self.name(" ".join(left[:size])))
            left = left[size:]
        return " ".join(done)
