"""A creature from a line such as `Matón: Fuerza 3, Pelea 2, Defensa 2, Salud 7, cuchillo`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from rulebook.forms import Choices
from rulebook.labels import localized
from rulebook.sections import sections_of
from rules import limits
from rules.book import Condition, Item, Power
from rules.tags.names import exact, matching
from rules.text import tidy
from rules.words import Name

MAX_LENGTH = 3000

_SEPARATOR = re.compile(r"[,;|·\n\r]|\.(?=\s|$)")
_ASIDE = re.compile(r"\([^()]*\)")
_DOTS = re.compile(r"[•●]+[○◦]*")
# `Fuerza 3`, `Fuerza: 3`, `Ataque 5 dados`. A number that goes on, as in `1d6` or `1/3`, is no rating.
_RATED = re.compile(r"([^\d:=+-]+)[:=]? ?\+?([0-9]{1,6})(?: (?:dados?|dice|die))?(?: |$)", re.IGNORECASE)
_ARMOUR = re.compile(r"(?:armadura|blindaje|armou?r):? ?([0-9]{1,2} ?/ ?[0-9]{1,2})", re.IGNORECASE)
_IMMUNE = re.compile(r"(?:inmune|immune)(?: al?| to|:)? (.+)", re.IGNORECASE)
_AND = re.compile(r" (?:y|e|and) ")
_HEADING = re.compile(r"([^:]+): ?(?=\D)")


@dataclass
class StatLine:
    choices: Choices
    # As in a rulebook file.
    values: dict[str, Any] = field(default_factory=dict)
    # Nothing is dropped silently: what was not understood, and what the sheet works out by itself.
    unread: list[str] = field(default_factory=list)
    derived: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        campaign, self.system = self.choices.campaign, sections_of(self.choices.campaign)
        self.numbers = [(name, key) for key, name in self.system.creature_numbers(campaign).items()]
        self.takes = self.system.creature_fields(campaign).keys()
        self.things: list[tuple[Name, Mapping[str, Any]]] = [*self.system.creature_gear(campaign), *self._entries()]

    def read(self, text: str) -> "StatLine":
        self.unread += _ASIDE.findall(text)
        text = _DOTS.sub(lambda dots: f" {len(dots[0].rstrip('○◦'))} ", _ASIDE.sub(" ", text))
        for place, piece in enumerate(filter(None, map(tidy, _SEPARATOR.split(text)))):
            if self._take(piece):
                continue
            # A heading, such as `Atributos:`, or at the very start the creature's name.
            heading = _HEADING.match(piece)
            if place == 0:
                self.values["name"] = (heading[1] if heading else piece).strip()[: limits.ENTRY_NAME]
            rest = piece[heading.end() :] if heading else "" if place == 0 else piece
            if rest and not self._take(rest) and not rest.endswith(":"):
                self.unread.append(rest)
        return self

    def _take(self, piece: str) -> bool:
        if (armour := _ARMOUR.fullmatch(piece)) and "armour" in self.takes:
            self.values["armour"] = armour[1]
        elif immune := _IMMUNE.fullmatch(piece):
            harms = [matching(one, [(harm, harm) for harm in self.choices.harms]) for one in _AND.split(immune[1])]
            if any(len(found) != 1 for found in harms):
                return False
            self._add({"immune": [localized(found[0][1]) for found in harms]})
        elif all(things := self._things_in(piece)):
            for found in things:
                self._add(found[0][1])
        elif not _RATED.sub("", piece):
            for name, number in _RATED.findall(piece):
                self._rate(name.strip(), int(number))
        else:
            return False
        return True

    def _things_in(self, piece: str) -> list[list[tuple[Name, Mapping[str, Any]]]]:
        whole = exact(piece, self.things)
        return [whole] if whole else [exact(one, self.things) for one in _AND.split(piece)]

    def _rate(self, name: str, number: int) -> None:
        if found := exact(name, self.numbers):
            self.values[found[0][1]] = number
        elif exact(name, [(score, score) for score in self.system.derived_scores]):
            self.derived.append(f"{name} {number}")
        elif counter := exact(name, [(counter, counter) for counter in self.choices.counters]):
            self._add({"counters": {counter[0][1]: number}})
        elif item := self.choices.book.named(Item, name):
            self._add({"items": {localized(item.name): number}})
        elif len(found := matching(name, self.numbers)) == 1:
            self.values[found[0][1]] = number
        elif not found and "pools" in self.takes and not exact(name, self.things):
            self._add({"pools": {name: number}})
        else:
            self.unread.append(f"{name} {number}")

    def _add(self, keys: Mapping[str, Any]) -> None:
        for key, value in keys.items():
            if isinstance(value, list):
                value = list(dict.fromkeys([*self.values.get(key, ()), *value]))
            self.values[key] = self.values.get(key, {}) | value if isinstance(value, dict) else value

    def _entries(self) -> Iterator[tuple[Name, Mapping[str, Any]]]:
        for entry in self.choices.book.entries:
            if isinstance(entry, Power | Condition | Item):
                name = localized(entry.name)
                yield entry.name, {entry.kind: {name: 1} if isinstance(entry, Item) else [name]}
