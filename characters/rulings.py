"""What each game system supplies for the GM's small rulings. It exports `RULINGS` from its `rulings` module."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar, cast

from django import forms
from django.db.models import Q, QuerySet
from django_stubs_ext import StrOrPromise

from campaigns.models import Campaign
from characters.adapter import adapter_for, system_module
from characters.models import Character, SheetRow
from core.fields import model_name
from rules import bearing
from rules import world as engine
from rules.book.entries import SCORES
from rules.text import fold
from rules.words import Name, Words

S = TypeVar("S")
PERCEPTION = Words("Percepción", "Perception")


@dataclass(frozen=True)
class ScoreGroup:
    title: StrOrPromise
    # By name, each with the sheet's value as its `initial`.
    fields: Mapping[str, forms.Field]
    folded: bool = False


@dataclass(frozen=True)
class Aftermath:
    """A kind of row that the rules put on a sheet, and leave for the GM to name."""

    model: type[SheetRow]
    column: str
    # The note with which a card tells of one.
    code: str
    button: StrOrPromise
    label: StrOrPromise
    # What tells one from another, such as the weapon that made it.
    facts: Callable[[Any], str]
    only: Q = field(default_factory=Q)

    def rows(self) -> QuerySet[Any]:
        return self.model.objects.filter(self.only)  # type: ignore[misc]


class Rulings(ABC, Generic[S]):
    aftermaths: Sequence[Aftermath] = ()

    def standing(self, character: engine.Character[S]) -> Sequence[tuple[Name, int]]:
        """The scores that tell how far a character has fallen, such as Morality. They are for the sheet's readers."""
        return ()

    def key_scores(self, world: engine.World[S], id: str) -> list[tuple[Name, int]]:
        """Those that the sheet has, with what its conditions and things add."""
        scores = world.system.scores(world, id)
        names = {key: SCORES[key] for key in ("defense", "armour", "initiative", "speed")} | {"perception": PERCEPTION}
        found = {key: (name, scores[fold(name.es)]) for key, name in names.items() if fold(name.es) in scores}
        known = {**found, **self.own_scores(world, id)}
        return [(known[key][0], known[key][1] + bearing.bonus(world, id, key)) for key in names if key in known]

    def toughness(self, character: engine.Character[S]) -> Sequence[tuple[Name, int]]:
        """How much harm it can take, where no counter says so."""
        return ()

    def own_scores(self, world: engine.World[S], id: str) -> Mapping[str, tuple[Name, int]]:
        """The `defense` and `perception` of a game that has its own names for them, before any modifier."""
        return {}

    @abstractmethod
    def rest_needed(self, world: engine.World[S], id: str) -> int:
        """The fewest minutes after which rest may have healed the character. 0 if there is nothing that it can mend."""

    @abstractmethod
    def lookout(self, world: engine.World[S]) -> tuple[Name, int | None] | None:
        """The traits and the difficulty usually rolled to notice an ambush. None if the game has no checks."""

    @abstractmethod
    def score_groups(self, character: Character) -> Sequence[ScoreGroup]:
        """The wounds and the scores that the tracker can change."""

    def save_scores(self, character: Character, changed: Mapping[str, Any]) -> None:
        """Called inside an edit's event. Raises ValidationError."""
        [row] = adapter_for(character.campaign).sheet_model.of([character.pk])
        for name, value in changed.items():
            setattr(row, name, value)
        row.clean()
        row.save()


def columns(row: SheetRow, names: Sequence[str]) -> dict[str, forms.Field]:
    """The form's fields for these columns, holding the row's values."""
    fields = forms.modelform_factory(type(row), fields=list(names)).base_fields
    for name, one in fields.items():
        one.initial, one.help_text = getattr(row, name), ""
    return fields


def rulings_for(campaign: Campaign) -> Rulings[Any]:
    return cast(Rulings[Any], system_module(campaign.system, "rulings").RULINGS)


class Unnamed(NamedTuple):
    input: str
    kind: Aftermath
    row: Any


def unnamed_of(character: Character) -> Iterator[Unnamed]:
    for kind in rulings_for(character.campaign).aftermaths:
        for row in kind.rows().filter(character=character, **{kind.column: ""}):
            yield Unnamed(f"{model_name(type(row))}-{row.pk}", kind, row)
