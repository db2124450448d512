"""An entry in words: one labelled line for each field that it has."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from core.text import capfirst
from rulebook import being_facts, labels
from rulebook.glossary import Glossary
from rulebook.labels import localized
from rulebook.mentions import OF_A_BEING, TAG
from rules.book import Being, Creature, Entry, Table, write_entry
from rules.book.formulas import BRACES, SELF, TARGET
from rules.book.scripts import span_of
from rules.tags.pieces import split
from rules.words import Name, same_name

# A page shows these apart from the rest.
_HEADING = ("name", "text")


@dataclass(frozen=True)
class Fact:
    field: str
    label: str
    # Empty for a yes or no, which its label says.
    html: str = ""


@dataclass(frozen=True)
class Describer:
    glossary: Glossary = field(default_factory=Glossary)
    # What the reader may know of a tag or a roll, given without brackets. It may be nothing.
    censor: Callable[[str], str] = str
    # The names of a creature's numbers, by cast key.
    numbers: Mapping[str, Name] = field(default_factory=dict)
    # Whether the reader may know of the entry of this kind and name.
    knows: Callable[[type[Entry], str], bool] = lambda kind, name: True

    def facts(self, entry: Entry) -> list[Fact]:
        values = {key: value for key, value in write_entry(entry)[1].items() if key not in _HEADING}
        if isinstance(entry, Creature):
            numbers = {key: values.pop(key) for key, value in entry.cast.items() if type(value) is int}
            values["numbers"] = {self._number_name(key): value for key, value in numbers.items()}
        order = list(labels.FIELDS)
        keys = sorted(values, key=lambda key: order.index(key) if key in order else len(order))
        return [fact for key in keys for fact in self._facts(entry, key, values[key])]

    def differences(self, old: Entry, new: Entry) -> list[tuple[str, str, str]]:
        """The label of each field that differs, and what it said before and after."""
        before, after = self._by_label(old), self._by_label(new)
        changed = (label for label in {**before, **after} if before.get(label) != after.get(label))
        return [(label, before.get(label, "—"), after.get(label, "—")) for label in changed]

    def _by_label(self, entry: Entry) -> dict[str, str]:
        heading = {labels.field_label(key): escape(localized(getattr(entry, key)) or "—") for key in _HEADING}
        return {**heading, **{fact.label: fact.html or _("yes") for fact in self.facts(entry)}}

    def _facts(self, entry: Entry, key: str, value: Any) -> Iterator[Fact]:
        if isinstance(entry, Table) and key == "rows":
            for span in sorted(entry.rows, key=lambda span: span_of(span).start):
                yield Fact("row", span.replace("-", "–"), self._script(localized(entry.rows[span])) or "—")
        elif isinstance(entry, Being) and (html := self._of_being(entry, key, value)) is not None:
            yield from [Fact(key, labels.field_label(key), html)] * bool(html)
        elif value is True:
            yield Fact(key, labels.field_label(key))
        elif html := self._script(value) if key in entry.scripts else self._value(key, value):
            # Without a roll there is no success to speak of.
            always = key == "success" and not getattr(entry, "rolled", "")
            yield Fact(key, _("When used") if always else labels.field_label(key), html)

    def _of_being(self, being: Being, key: str, value: Any) -> str | None:
        if key in OF_A_BEING:
            names = [value] if isinstance(value, str) else value
            return _listed(self.glossary.name(name) for name in names if self.knows(OF_A_BEING[key], name))
        if key == "morality":
            return escape(localized(being.morality))
        if key in being_facts.LINES:
            return format_html_join(mark_safe("<br>"), "{}", ((line,) for line in being_facts.LINES[key](being)))
        return None

    def _value(self, key: str, value: Any) -> str:
        match key:
            case "roll" | "spell":
                return _with_formulas(self.glossary.tag(self.censor(value)))
            case "modifiers":
                return _listed(format_html("{} {}", self._what(to), self._amount(by)) for to, by in value.items())
            case "again":
                said = _("%(what)s, from %(face)s")
                return _listed(said % {"what": self._what(to), "face": face} for to, face in value.items())
            case "ways":
                return _listed(f"{self._what(to)}: {self.glossary.name(way)}" for to, way in value.items())
            case "forbids":
                return _listed(str(labels.FORBIDDABLE[one]) for one in value)
        return escape(self._plain(value))

    def _plain(self, value: Any) -> str:
        if isinstance(value, dict):
            return ", ".join(f"{self._plain(key)} {self._detail(item)}".strip() for key, item in value.items())
        if isinstance(value, list):
            return ", ".join(map(self._plain, value))
        return "" if value is False else self.glossary.name(str(value))

    def _detail(self, value: Any) -> str:
        if isinstance(value, dict):
            parts = (key if item is True else self._plain(item) for key, item in value.items())
            return f"({', '.join(filter(None, parts))})" if value else ""
        return "/".join(map(str, value)) if isinstance(value, list) else self._plain(value)

    def _number_name(self, key: str) -> str:
        return localized(self.numbers[key]) if key in self.numbers else capfirst(key.replace("_", " ")) or ""

    def _what(self, key: str) -> str:
        return str(labels.SCORES.get(key) or self.glossary.name(key))

    def _amount(self, amount: int | str) -> str:
        if isinstance(amount, int):
            return f"{amount:+}".replace("-", "−")
        formula = self.glossary.tag(re.sub(r"^\{([^{}]*)\}$", r"\1", amount))
        sign = "" if formula.lstrip().startswith(("+", "-", "−")) else "+"
        return format_html("<var>{}{}</var>", sign, re.sub(r"^-|(?<= )-", "−", formula).replace("*", "×"))

    def _script(self, text: str) -> SafeString:
        """Prose and tags take turns, starting with prose."""
        parts = TAG.split(text)
        drawn = (self._tag(part) if place % 2 else _with_formulas(part.strip()) for place, part in enumerate(parts))
        return mark_safe(" ".join(filter(None, drawn)))

    def _tag(self, tag: str) -> str:
        if not (shown := self.glossary.tag(self.censor(tag)).strip()):
            return ""
        verb, _space, rest = shown.partition(" ")
        whom, *pieces = split(rest)
        if pieces and (same_name(whom, SELF) or same_name(whom, TARGET)):
            to = whom if same_name(whom, TARGET) else _("oneself")
            said = f"{', '.join(pieces)} → {to}"
        else:
            said = rest
        return format_html('<span class="effect"><b>{}</b> {}</span>', capfirst(verb), _with_formulas(said))


def _with_formulas(text: str) -> SafeString:
    return mark_safe(BRACES.sub(r"<var>\1</var>", escape(text)))


def _listed(items: Iterator[str]) -> SafeString:
    return format_html_join(" · ", "{}", ((item,) for item in items))
