"""A word of the tag language, in both languages."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from rules.text import fold


@dataclass(frozen=True)
class Words:
    es: str
    en: str
    also: tuple[str, ...] = ()

    @classmethod
    def each(cls, write: Callable[[str], str]) -> "Words":
        """What `write` gives for each language."""
        return cls(write("es"), write("en"))

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.es, self.en, *self.also)

    def of(self, language: str | None) -> str:
        return self.es if (language or "es").startswith("es") else self.en


# The game's own names come in both languages; a user's come as typed.
Name = Words | str


def spell(name: Name, language: str | None) -> str:
    return name if isinstance(name, str) else name.of(language)


def spellings(name: Name) -> tuple[str, ...]:
    return (name,) if isinstance(name, str) else name.spellings


def same_name(one: Name, other: Name) -> bool:
    return not _folded(one).isdisjoint(_folded(other))


@lru_cache(maxsize=1024)
def _folded(name: Name) -> frozenset[str]:
    return frozenset(map(fold, spellings(name)))
