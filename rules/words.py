"""A word of the tag language, in both languages."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Words:
    es: str
    en: str
    also: tuple[str, ...] = ()

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.es, self.en, *self.also)

    def of(self, language: str | None) -> str:
        return self.es if (language or "es").startswith("es") else self.en


# The game's own names come in both languages; a user's come as typed.
Name = Words | str


def spell(name: Name, language: str | None) -> str:
    return name if isinstance(name, str) else name.of(language)
