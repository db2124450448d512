"""The roll builder, writing an entry's tags: for `yo` and `objetivo`, and with formulas where it takes numbers."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from posts.builder.context import BuilderContext
from posts.builder.fields import Field, first
from posts.builder.rolls import BuiltTag, RollForm
from rules import limits
from rules.book import Being, Condition, Entry, Power
from rules.common.clauses import REFLEXIVE
from rules.effects.checking import mistakes_in
from rules.effects.scripts import allowed_verbs
from rules.effects.things import GIVE
from rules.refusals import Refused
from rules.system import System
from rules.tags.kinds import Modifier
from rules.tags.verbs import FORCE, UNIVERSAL, Clause, Verb
from rules.text import composed

# The verbs that get a tab.
USUAL = ("condition", "damage", "heal", "regain")


@dataclass(frozen=True)
class EntryContext(BuilderContext):
    # It writes the entry's own roll, and not one of the tags that follow from it.
    of_the_roll: bool = False

    @property
    def verbs(self) -> list[Verb]:
        system = System.of(self.names.world)
        if self.of_the_roll:
            return list(dict.fromkeys([system.check, *(verb for verb in system.verbs if verb.key == "plain")]))
        fitting = (verb for verb in allowed_verbs(system) if verb.is_offered(self.names.world.book.all(Being)))
        return [verb for verb in fitting if verb.key not in system.unlisted and not verb.needs_map]

    @property
    def buildable(self) -> list[Verb]:
        return self.verbs

    @property
    def usual_verbs(self) -> list[Verb]:
        return self.verbs if self.of_the_roll else list(filter(None, map(self.verb, USUAL)))


@dataclass(frozen=True)
class Amount(Field):
    """A field for a number, or else for a formula that gives one."""

    formula: str = ""
    takes_formula = True

    @property
    def filled(self) -> bool:
        return bool(self.formula) or super().filled

    def piece(self, language: str, *, exactly: bool = False) -> str:
        if not self.formula:
            return super().piece(language, exactly=exactly)
        amount = f"{'+' * isinstance(self.kind, Modifier)}{{{self.formula}}}"
        keyword = self.clause.words.of(language) if self.clause and self.clause.words else ""
        unit = [option.label for option in self.chosen] if self.widget in ("span", "amount") else []
        return " ".join(filter(None, (keyword, amount, *unit)))


@dataclass(frozen=True)
class EntryTagForm(RollForm):
    context: EntryContext

    @property
    def takes_actor(self) -> bool:
        """An entry gives from nothing, and its own roll is always its user's."""
        return super().takes_actor and self.verb is not GIVE and not self.context.of_the_roll

    @cached_property
    def actor(self) -> str | None:
        return None if self.verb is GIVE else super().actor

    def fields(self) -> list[Field]:
        return [field for field in super().fields() if field.required or field.options or _needs_no_options(field)]

    def build(self) -> BuiltTag:
        """Whether it can apply is for each use to say, so it is only read here and not played."""
        fields = self.fields()
        if missing := next((field for field in fields if field.required and not field.filled), None):
            return BuiltTag(fields, missing=missing)
        try:
            tag = self._write(fields)
        except Refused as error:
            return BuiltTag(fields, refusal=error.refusal)
        world = self.context.names.world
        text = tag.partition(" ")[2] if self.context.of_the_roll else f"[{tag}]"
        mistakes = mistakes_in([self._holding(text)], world.book, System.of(world), world.house)
        return BuiltTag(fields, refusal=mistakes[0].cause) if mistakes else BuiltTag(fields, text)

    def _holding(self, text: str) -> Entry:
        if self.context.of_the_roll:
            return Power(key="", name="", roll=text)
        has_target = len(self.context.names.cast) > 1
        return Power(key="", name="", success=text) if has_target else Condition(key="", name="", each_round=text)

    def _field(self, name: str, about: Any, names: Any) -> Field:
        field = _unrated(super()._field(name, about, names))
        if not field.is_typed or (field.widget == "text" and not field.options):
            return field
        formula = composed(first(self.picks, f"{name}.formula")[: limits.TAG_LENGTH])
        return Amount(**vars(field), formula=formula.replace("{", "").replace("}", ""))

    def _offers(self, clause: Clause[Any]) -> bool:
        """What a player adds to a roll, such as Willpower, is added when the entry is used."""
        if clause in (FORCE, REFLEXIVE) or (clause.in_answers and clause.words):
            return False
        return super()._offers(clause) and not (self.context.of_the_roll and clause in UNIVERSAL)


def _needs_no_options(field: Field) -> bool:
    return field.is_typed or field.widget == "flag" or bool(field.search)


def _unrated(field: Field) -> Field:
    """A stand-in's ratings are nobody's."""
    options = field.options if field.is_typed else tuple(replace(option, rating=None) for option in field.options)
    return replace(field, options=options, inner=field.inner and _unrated(field.inner))
