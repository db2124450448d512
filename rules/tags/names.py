"""Finding what a typed name means, among only what its author may see."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, Generic, Self, TypeVar

from rules.book.formulas import SELF, TARGET
from rules.refusals import refused
from rules.tags.pieces import is_quoted, unquote
from rules.text import fold, one_typo
from rules.words import Name, Words, same_name
from rules.world import Author, Character, World

T = TypeVar("T")
S = TypeVar("S")

SHORTEST_PREFIX = 3
SMALL_WORDS = {
    *("a", "al", "el", "la", "lo", "los", "las", "un", "una", "mi", "mis", "su", "sus", "de", "del"),
    *("the", "an", "to", "at", "of", "on", "my", "his", "her", "their"),
}


@dataclass(frozen=True)
class Named:
    """A character, with the name that the author knows it by."""

    id: str
    name: str = field(default="", compare=False)


@dataclass(frozen=True)
class InEntry:
    """Whom `yo` and `objetivo` stand for in an entry of the rulebook."""

    user: str | None
    target: str | None = None
    # The entry is being used as an attack, so its roll takes an attack's modifiers.
    attack: bool = False
    # The target was caught in an area while out of the players' sight.
    unseen: bool = False


@dataclass(frozen=True)
class Names(Generic[S]):
    """The context in which a tag is parsed: the world, who wrote the tag, and which character acts."""

    world: World[S]
    author: Author
    actor_id: str | None = None
    entry: InEntry | None = None

    @property
    def actor(self) -> Character[S] | None:
        return self.world[self.actor_id] if self.actor_id else None

    @property
    def sheet(self) -> S | None:
        """The actor's sheet, if the author may read it."""
        return self.actor.sheet if self.actor and self.author.may_read(self.actor.id) else None

    @property
    def cast(self) -> tuple[Named, ...]:
        """An entry names only its user and its target, so reading its tags costs no more in a crowd."""
        ids = dict.fromkeys((self.entry.user, self.entry.target)) if self.entry else self.world.cast_ids
        return tuple(Named(id, self.author.knows[id]) for id in ids if id and id in self.author.knows)

    def pronoun(self, text: str) -> Named | None:
        """Whom `yo` or `objetivo` stands for. In a post, a character who is really called that comes first."""
        user, target = (self.entry.user, self.entry.target) if self.entry else (self.actor_id, None)
        for words, id in ((SELF, user), (TARGET, target)):
            if not same_name(text, words) or (not self.entry and exact(text, [(one.name, one) for one in self.cast])):
                continue
            if id:
                return Named(id, self.author.knows.get(id, ""))
            if self.entry:
                raise refused("entry.nobody", word=words)
        return None

    def acting(self, id: str | None) -> Self:
        return replace(self, actor_id=id)


def pick(text: str, options: Iterable[tuple[Name, T]], expected: Words, *, prefixes: bool = True) -> T:
    """The option that the text names. Raises Refused if it names none, or more than one."""
    options = list(options)
    found = matching(text, options, prefixes=prefixes)
    if len(found) == 1:
        return found[0][1]
    typed = unquote(text)
    if found:
        raise refused("name.ambiguous", typed=typed, matches=tuple(name for name, _ in found))
    if (name := nearest(typed, [name for name, _ in options])) is not None:
        raise refused("name.nearest", typed=typed, expected=expected, nearest=name)
    raise refused("name.unknown", typed=typed, expected=expected)


def matching(text: str, options: Iterable[tuple[Name, T]], *, prefixes: bool = True) -> list[tuple[Name, T]]:
    """The options that the text may name: an exact name wins, then a word or a prefix of one."""
    options = list(options)
    loose = (_by_word_or_prefix, _by_later_prefix) if prefixes else (_by_word,)
    for fits in (str.__eq__, *loose):
        if found := _matching(text, options, fits):
            return found
    return []


def exact(text: str, options: Iterable[tuple[Name, T]]) -> list[tuple[Name, T]]:
    return _matching(text, list(options), str.__eq__)


def is_other_trait(text: str, options: Iterable[tuple[Name, Any]]) -> bool:
    """In an entry: whether this names a trait that the sheet lacks, rather than one of these, cut short or misspelt.

    Quotes say that it is meant as written.
    """
    options = list(options)
    if (known := exact(text, options)) or is_quoted(text):
        return not known
    standard = [(name, value) for name, value in options if isinstance(name, Words)]
    typed = _key(text)
    # A plural is no typo: Fuerzas is not Fuerza.
    misspelt = any(one_typo(typed, key) and typed != f"{key}s" for name, _ in standard for key in _keys(name))
    return text[:1].isalpha() and not (matching(text, standard) or misspelt)


def nearest(text: str, names: Iterable[Name]) -> Name | None:
    by_key = {key: name for name in names for key in _keys(name)}
    close = get_close_matches(fold(text), by_key, n=1, cutoff=0.0)
    return by_key[close[0]] if close else None


def _matching(text: str, options: list[tuple[Name, T]], fits: Callable[[str, str], bool]) -> list[tuple[Name, T]]:
    for typed in _without_articles(_key(unquote(text))):
        found: list[tuple[Name, Any]] = []
        for name, value in options:
            if any(fits(typed, key) for key in _keys(name)) and all(value != other for _, other in found):
                found.append((name, value))
        if found:
            return found
    return []


def _without_articles(typed: str) -> Iterator[str]:
    """The text whole, then without each small word that opens it."""
    while typed:
        yield typed
        first, _, typed = typed.partition(" ")
        if first not in SMALL_WORDS:
            return


def _key(text: str) -> str:
    """Punctuation is no part of a word, unless a name has nothing else. A sign is: `Matón -2` is not Matón 2."""
    words = re.findall(r"(?<!\S)[+-] ?[0-9]+|[^\W_]+", fold(text))
    return " ".join(word.replace(" ", "") for word in words) or fold(text)


@lru_cache(maxsize=4096)
def _keys(name: Name) -> tuple[str, ...]:
    keys = [_key(spelling) for spelling in ((name,) if isinstance(name, str) else name.spellings)]
    # A name's own sign may be left out.
    return tuple(dict.fromkeys([*keys, *(re.sub(r"[+-](?=[0-9])", "", key) for key in keys)]))


def _by_word(typed: str, key: str) -> bool:
    return typed not in SMALL_WORDS and f" {typed} " in f" {key} "


def _by_word_or_prefix(typed: str, key: str) -> bool:
    return _by_word(typed, key) or (len(typed) >= SHORTEST_PREFIX and key.startswith(typed))


def _by_later_prefix(typed: str, key: str) -> bool:
    return len(typed) >= SHORTEST_PREFIX and f" {typed}" in key
