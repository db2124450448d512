"""One question of the builder for each subject or clause, and the piece of a tag that its answer writes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _

from posts.builder import titles
from posts.wording import Wording
from rules import limits
from rules.effects.conditions import ROUNDS, Conditions, Lasts
from rules.effects.naming import OneEntry
from rules.effects.powers import Usables
from rules.effects.things import Things
from rules.refusals import Refused
from rules.tags.kinds import Choice, Kind, Modifier, Quoted
from rules.tags.names import Names
from rules.tags.pieces import quote, quote_if_needed
from rules.tags.verbs import Clause
from rules.tags.who import EVERYONE, Someone, Versus, Who
from rules.text import QUOTES, composed, fold
from rules.words import Words, spell

# What the form sent, by field. TAPPED holds the name and value of the box that was ticked last.
Picks = Mapping[str, Sequence[str]]
TAPPED = "tapped"
ON = "on"
# More options than this are folded away, unless one must be picked.
FEW = 6
# More of a rulebook's entries than this are found by typing.
MANY = 24
USUAL_UNIT = "days"
_NO_QUOTES = str.maketrans(dict.fromkeys(f"{QUOTES}`", "'"))


@dataclass(frozen=True)
class Option:
    # The same in every language, so that a saved roll outlives a change of language.
    value: str
    label: str
    # Unambiguous text for a tag: a character by id, a user's own words in quotes.
    exact: str
    group: str = ""
    rating: int | None = None
    # On a target, its wounds as the reader knows them.
    wounds: str = ""


@dataclass(frozen=True)
class Field:
    name: str
    kind: Kind[Any]
    names: Names[Any]
    title: str
    clause: Clause[Any] | None = None
    help: str = ""
    options: tuple[Option, ...] = ()
    picked: tuple[str, ...] = ()
    typed: str = ""
    # In an opposed roll, the field for the opponent's traits.
    inner: "Field | None" = None
    # This is an extra field for a clause that may be repeated.
    again: bool = False
    # The label of a box that narrows a long list, or that takes a name which is on no list.
    search: str = ""

    @property
    def widget(self) -> str:
        return self.kind.widget

    @property
    def required(self) -> bool:
        return self.clause is None or (self.clause.required and not self.again)

    @property
    def least(self) -> int | None:
        return None if isinstance(self.kind, Modifier) else getattr(self.kind, "least", 1)

    @property
    def most(self) -> int | None:
        return getattr(self.kind, "most", None)

    @property
    def of_people(self) -> bool:
        return isinstance(self.kind, Someone | Who | Versus)

    @property
    def lists_usables(self) -> bool:
        return isinstance(self.kind, Usables)

    @property
    def is_typed(self) -> bool:
        return self.widget in ("number", "text", "span", "amount")

    @property
    def filled(self) -> bool:
        if self.widget == "versus":
            return bool(self.inner and self.inner.filled)
        return bool(self.typed if self.is_typed else self.picked)

    @property
    def chosen(self) -> list[Option]:
        return [option for option in self.options if option.value in self.picked]

    @property
    def groups(self) -> list[tuple[str, list[Option]]]:
        names = dict.fromkeys(option.group for option in self.options)
        return [(name, [option for option in self.options if option.group == name]) for name in names]

    @property
    def folded(self) -> bool:
        """Whether the field starts collapsed, showing only its title."""
        if self.required or self.is_typed or (self.clause and self.clause.usual):
            return False
        return self.widget in ("sum", "versus") or len(self.options) > FEW

    def text(self) -> str:
        chosen = [option.exact for option in self.chosen]
        if self.widget == "versus":
            assert self.inner
            return f"{chosen[0]}: {self.inner.text()}"
        if self.widget in ("span", "amount"):
            return " ".join([self.typed, *chosen])
        if isinstance(self.kind, Modifier):
            return self.typed if self.typed[0] in "+-−" else f"+{self.typed}"
        if self.is_typed:
            return quote(self.typed) if isinstance(self.kind, Quoted) else self.typed
        return (" + " if self.widget == "sum" else " y ").join(chosen)

    def piece(self, language: str, *, exactly: bool = False) -> str:
        """Raises Refused."""
        text = self.text()
        if self.is_typed or not exactly:
            text = self.kind.write(self.kind.parse(text, self.names), language)
        if not self.clause or not (words := self.clause.words):
            return text
        return f"{words.of(language)} {text}" if text else _no_ones_name(words, self.names, language)

    def parses(self) -> bool:
        try:
            self.kind.parse(self.text(), self.names)
        except Refused:
            return False
        return True

    def picking(self, *values: str) -> "Field":
        return replace(self, picked=values)

    def samples(self) -> Iterator["Field"]:
        """Answers that might do, to find out whether its verb can work at all."""
        if self.widget in ("span", "amount"):
            yield replace(self, typed="1", picked=(self.options[0].value,))
        elif self.is_typed:
            yield replace(self, typed=self.options[0].value if self.options else "1")
        else:
            yield from (self.picking(option.value) for option in self.options[: 1 if self.widget == "sum" else None])


def field_for(name: str, about: Kind[Any] | Clause[Any], names: Names[Any], wording: Wording, picks: Picks) -> Field:
    """Build the field for a subject or a clause. Submitted values that are not among its options are dropped."""
    if isinstance(about, Clause):
        title, help = titles.clause_title(about, wording), titles.clause_help(about, wording)
        field = Field(name, about.kind, names, title, about, help)
    else:
        field = Field(name, about, names, _subject_title(about, wording))
    typed = composed(first(picks, f"{name}.typed")[: limits.TAG_LENGTH]).translate(_NO_QUOTES)
    if isinstance(field.kind, Conditions | Things | OneEntry | Usables):
        field = _searched(field, typed, picks.get(name, ()), wording.language)
    else:
        field = replace(field, options=_foes_first(options_of(field.kind, names, wording.language), names, wording))
    options = tuple({option.value: option for option in field.options}.values())
    offered = [ON] if field.widget == "flag" else [option.value for option in options]
    field = replace(
        field,
        options=options,
        picked=tuple(value for value in offered if value in picks.get(name, ())),
        typed="" if isinstance(field.kind, Modifier) and not typed.strip("+-−0") else typed,
    )
    field = _after_tap(field, first(picks, TAPPED))
    if field.widget == "span" and not field.picked:  # or a number typed first would be a mistake
        field = field.picking(ROUNDS.en if isinstance(field.kind, Lasts) else USUAL_UNIT)
    if isinstance(field.kind, Versus) and field.picked:
        inner = field_for(f"{name}.inner", field.kind.inner, names.acting(field.picked[0]), wording, picks)
        return replace(field, inner=inner)
    return field


def with_wounds(field: Field, wording: Wording) -> Field:
    """The field as it is shown. If it picks a target, each option says how hurt that character is."""
    if not isinstance(field.kind, Someone):
        return field

    def wounds(key: str) -> str:
        notes = wording.adapter.condition(field.names.world[key])
        return next((wording.note(note) for note in notes if wording.shows(note)), "")

    return replace(field, options=tuple(replace(option, wounds=wounds(option.value)) for option in field.options))


def _searched(field: Field, typed: str, picked: Sequence[str], language: str) -> Field:
    """A rulebook's lists may be long. The GM may also make up a condition, and the narrator a thing."""
    names, kind = field.names, field.kind
    if names.entry and isinstance(kind, Things):  # written for whoever will use the entry, who may carry anything
        names, kind = names.acting(None), Things()
    from_nothing = isinstance(kind, Things) and not kind.from_stash and not names.actor_id
    is_open = names.author.gm and (from_nothing or isinstance(kind, Conditions))
    choices, wanted = kind.choices(names), fold(typed)
    if not (is_open or len(choices) > MANY):
        return replace(field, options=tuple(_option(choice, kind.widget, language) for choice in choices))
    found = [one for one in choices if wanted in fold(spell(one.name, language))] if wanted else list(choices)
    shown = found[:MANY] + [one for one in found[MANY:] if spell(one.name, "en") in picked]
    options = [_option(choice, kind.widget, language) for choice in shown]
    if is_open and wanted and all(fold(option.label) != wanted for option in options):
        options.append(Option(typed, typed, quote(typed)))
    label = _("Search among %(count)s") if not is_open else _("Search, or type a new name") if choices else _("Name")
    return replace(field, options=tuple(options), search=label % {"count": len(choices)})


def first(picks: Picks, name: str) -> str:
    return next(iter(picks.get(name, ())), "")


def options_of(kind: Kind[Any], names: Names[Any], language: str) -> list[Option]:
    if not isinstance(kind, Someone | Who | Versus):
        return [_option(choice, kind.widget, language) for choice in _in_order(kind.choices(names), language)]
    people = [Option(named.id, named.name, f"#{named.id}") for named in names.cast]
    if isinstance(kind, Who):
        return [Option(EVERYONE.en, _("All the players"), _no_ones_name(EVERYONE, names, language)), *people]
    return [person for person in people if not isinstance(kind, Versus) or person.value != names.actor_id]


def _in_order(choices: Sequence[Choice], language: str) -> Iterator[Choice]:
    for _category, run in groupby(choices, lambda one: one.category):
        yield from sorted(run, key=lambda one: fold(spell(one.name, language)) if one.category else "")


def _foes_first(options: list[Option], names: Names[Any], wording: Wording) -> tuple[Option, ...]:
    if not names.actor_id or not names.world.fighter(names.actor_id):
        return tuple(options)
    people = wording.roster.people
    own = people[names.actor_id].side
    return tuple(sorted(options, key=lambda one: one.value in people and people[one.value].side is own))


def _no_ones_name(words: Words, names: Names[Any], language: str) -> str:
    """A spelling of the keyword that is no character's name, since the parser would take it for the character."""
    taken = {fold(named.name) for named in names.cast}
    return next((word for word in (words.of(language), *words.spellings) if fold(word) not in taken), words.es)


def _option(choice: Choice, widget: str, language: str) -> Option:
    label, group = spell(choice.name, language), spell(choice.group, language)
    if widget == "number":
        return Option(str(choice.rating), label, label, group, choice.rating)
    if isinstance(choice.name, Words):
        return Option(choice.name.en, label, quote_if_needed(label), group, choice.rating)
    # Names are matched without their punctuation, and quotes inside quotes would end the tag early.
    plain = widget not in ("one", "sum") or (widget == "sum" and label.isalpha())
    return Option(label, label, label if plain else quote(label.translate(_NO_QUOTES)), group, choice.rating)


def _subject_title(kind: Kind[Any], wording: Wording) -> str:
    if isinstance(kind, Someone | Who):
        return _("Target") if isinstance(kind, Someone) else _("Who")
    return _("Traits") if kind.widget == "sum" else titles.kind_title(kind, wording)


def _after_tap(field: Field, tapped: str) -> Field:
    """If the last option ticked conflicts with others, untick those of its group, or failing that all of them."""
    last = next((option for option in field.chosen if tapped == f"{field.name}={option.value}"), None)
    if field.widget not in ("sum", "many"):
        return field.picking(last.value) if last else field.picking(*field.picked[:1])
    if not last or field.parses():
        return field
    others = (option.value for option in field.chosen if option.group != last.group)
    swapped = field.picking(last.value, *others)
    return swapped if swapped.parses() else field.picking(last.value)
