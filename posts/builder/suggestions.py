"""What could come next in a tag that is being typed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from campaigns import access as campaign_access
from campaigns.access import Viewer
from characters.roster import Roster
from posts.builder import titles
from posts.builder.context import BuilderContext
from rules.refusals import Refused
from rules.system import System
from rules.tags.kinds import Kind, Quoted
from rules.tags.names import Names
from rules.tags.pieces import find, quote, quote_if_needed, split
from rules.tags.reading import read_tag
from rules.tags.verbs import AS, Clause, Verb
from rules.tags.vocabulary import after_keyword
from rules.tags.who import Someone, Versus, Who
from rules.text import QUOTES, fold
from rules.words import spell

MOST = 50
_JOINTS = {"sum": re.compile(r"\+"), "many": re.compile(r"\s(?:y|e|and)\s"), "versus": re.compile(":")}


@dataclass(frozen=True)
class Suggestion:
    # The whole text after the `[` or the `@`, once the suggestion is accepted.
    text: str
    label: str
    hint: str = ""


def people(viewer: Viewer, typed: str) -> list[Suggestion]:
    names = [*Roster.of(viewer).author.knows.values(), *(member.name for member in campaign_access.members(viewer))]
    return [Suggestion(f"{name} ", name) for name in dict.fromkeys(names) if _starts(typed, name)][:MOST]


def in_a_tag(context: BuilderContext, typed: str) -> list[Suggestion]:
    opened = [(verb, rest) for verb in context.verbs if (rest := after_keyword(typed, verb.words)) is not None]
    if not opened or not (opened[0][1] or typed.endswith(" ")):
        found = list(_verbs(context, typed))
    else:
        # The check comes before the plain dice that share its word.
        opened.sort(key=lambda match: match[0] is not System.of(context.names.world).check)
        found = [one for verb, rest in opened for one in _Typing(context, verb, typed, split(rest)).suggestions()]
    return list({one.text: one for one in reversed(found)}.values())[::-1][:MOST]


def _verbs(context: BuilderContext, typed: str) -> Iterator[Suggestion]:
    check = System.of(context.names.world).check
    for verb in sorted(context.verbs, key=lambda verb: verb is not check):
        word = verb.words.of(context.language)
        if any(fold(spelling).startswith(fold(typed)) for spelling in (word, *verb.words.also)):
            yield Suggestion(word + (" " if verb.subject else "]"), word, titles.verb_help(verb, context.wording))


def _starts(typed: str, name: str) -> bool:
    return f" {fold(typed.strip(QUOTES + ' '))}" in f" {fold(name)}"


@dataclass(frozen=True)
class _Typing:
    context: BuilderContext
    verb: Verb
    typed: str
    pieces: list[str]

    @property
    def names(self) -> Names[Any]:
        assert AS.words
        for piece in self.pieces[1:-1]:
            with suppress(Refused):
                if name := after_keyword(piece, AS.words):
                    return self.context.names.acting(self.context.actor(AS.kind.parse(name, self.context.names).id))
        return self.context.names

    @property
    def clauses(self) -> list[Clause[Any]]:
        passed_on = System.of(self.names.world).check.clauses if self.verb.passes_on else ()
        return [
            clause
            for clause in (*(clause for clause in passed_on if not clause.in_answers), *self.verb.all_clauses)
            if (self.names.author.gm or not clause.gm_only) and (clause is not AS or len(self.context.actors) > 1)
        ]

    def suggestions(self) -> Iterator[Suggestion]:
        last = self.pieces[-1]
        if len(self.pieces) == 1 and self.verb.subject:
            yield from self._values(self.verb.subject, last, self.names)
            return
        for clause in self.clauses:
            if clause.words and (rest := after_keyword(last, clause.words)) is not None:
                if clause.kind.widget == "flag":
                    yield from self._next_steps()
                elif rest or self.typed.endswith(" "):
                    yield from self._values(clause.kind, rest, self.names)
                else:
                    yield from self._keywords(self._before(last), last)
                return
        for clause in self.clauses:
            if not clause.words and (len(self.pieces) == 2 or isinstance(self.verb.subject, Who)):
                yield from self._values(clause.kind, last, self.names)
        yield from self._keywords(self._before(last), last)

    def _before(self, ending: str) -> str:
        start = self.typed.rstrip()
        return start[: len(start) - len(ending)].rstrip() + " "

    def _values(self, kind: Kind[Any], text: str, names: Names[Any]) -> Iterator[Suggestion]:
        terms = split(text, _JOINTS[kind.widget]) if kind.widget in _JOINTS else [text]
        if isinstance(kind, Versus) and len(terms) > 1:
            with suppress(Refused):
                other = Someone().parse(terms[0], names)
                yield from self._values(kind.inner, terms[-1], names.acting(other.id))
            return
        # `3 let`: the number stays, and the word after it is completed.
        ending = re.sub(r"^\d+\s*", "", text) if kind.widget in ("span", "amount") else terms[-1]
        if kind.widget in ("span", "amount") and ending == text:
            return
        choices = [(spell(choice.name, self.context.language), choice) for choice in kind.choices(names)]
        written = quote if isinstance(kind, Quoted) else quote_if_needed
        whole = next((choice for name, choice in choices if fold(written(name)) == fold(ending)), None)
        if whole and not isinstance(kind, Versus):
            yield from self._next_steps(closing=True, going_on=False)
        start, suffix = self._before(ending), ": " if isinstance(kind, Versus) else ""
        for name, choice in choices:
            hint = "" if choice.rating is None else str(choice.rating)
            if _starts(ending, name) and (choice is not whole or suffix):
                yield Suggestion(f"{start}{written(name)}{suffix}", name, hint)
            elif whole and kind.widget == "sum" and not find(_JOINTS["sum"], text) and choice.group != whole.group:
                yield Suggestion(f"{self.typed.rstrip()} + {written(name)}", f"+ {name}", hint)
        if whole and not suffix:
            yield from self._next_steps(closing=False)

    def _next_steps(self, *, closing: bool = True, going_on: bool = True) -> Iterator[Suggestion]:
        so_far = self.typed.rstrip()
        with suppress(Refused):
            if closing and read_tag(so_far, self.context.names):
                yield Suggestion(f"{so_far}]", "]", _("Close the tag"))
        if not going_on:
            return
        if len(self.pieces) == 1 and any(clause.required and not clause.words for clause in self.clauses):
            yield Suggestion(f"{so_far}, ", ",", _("Go on"))
        else:
            yield from self._keywords(f"{so_far}, ", "")

    def _keywords(self, start: str, ending: str) -> Iterator[Suggestion]:
        said = self.pieces[1:-1] if ending else self.pieces[1:]
        for clause in self.clauses:
            if not clause.words or any(after_keyword(piece, clause.words) is not None for piece in said):
                continue
            if _starts(ending, word := clause.words.of(self.context.language)):
                text = start + word + ("" if clause.kind.widget == "flag" else " ")
                yield Suggestion(text, word, titles.clause_help(clause, self.context.wording))
