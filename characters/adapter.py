"""What a game system adds on the Django side: its sheet models, its wording and its templates."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from campaigns.ledger.tracked import Tracked
from campaigns.models import Campaign
from characters.models import Character, SheetRow
from rules import world as engine
from rules.book import Being
from rules.results import Line, Note, Offer, Outcome, Result
from rules.system import System
from rules.words import Name, Words

if TYPE_CHECKING:
    from characters.roster import Roster

S = TypeVar("S")  # the engine's frozen sheet

# A message with %(name)s placeholders, or a function from the same parameters to one.
# Parameters arrive worded for the reader and escaped: a Ref as a name, Words in their language, a tuple as a list;
# numbers stay numbers. For a plural, use ngettext_lazy(..., "count") or a function. A function that builds markup,
# such as health boxes, returns it through format_html.
Phrase = StrOrPromise | Callable[[Mapping[str, Any]], StrOrPromise]


@dataclass(frozen=True)
class SwitchText:
    label: StrOrPromise
    help: StrOrPromise
    choices: Mapping[str, StrOrPromise] | None = None

    def worded(self, value: object) -> StrOrPromise:
        if isinstance(value, bool):
            return _("yes") if value else _("no")
        return (self.choices or {}).get(str(value), str(value))


class SystemAdapter(ABC, Generic[S]):
    """Exported as `ADAPTER` by characters/<system key>/adapter.py."""

    system: System
    # By code. Stored cards need their notes' codes for good: never drop one.
    # A note whose target is its own subject takes the wording of `<code>.self`, if there is one.
    refusals: Mapping[str, Phrase]
    notes: Mapping[str, Phrase]
    # The codes of the notes that show even while a card is closed, such as a death.
    grave: frozenset[str]
    # The system's own names for outcomes, where the usual ones will not do.
    outcomes: Mapping[Outcome, StrOrPromise] = {}
    # The feminine Spanish form of each word that has one. If it is empty, no form asks for a character's gender.
    feminine: Mapping[Words, Words] = {}
    switches: Mapping[str, SwitchText]
    # One line for each verb and each clause, by key. The shared ones have a default in posts/wording/help.py.
    verb_help: Mapping[str, StrOrPromise]
    clause_help: Mapping[str, StrOrPromise]
    # The template for the scores on the sheet page. It receives `sheet_context`.
    sheet_template: str
    # The path under static/ of the styles for its sheets and cards.
    stylesheet: str
    # The sheet's main row, one for each character.
    sheet_model: type[SheetRow]
    # The rows of lasting injuries, if a blow can leave any.
    injury_model: type[SheetRow] | None = None
    # Every model of the system, after those that it points at. An archive calls each table `<system key>-<name>`.
    tables: Mapping[str, type[Tracked]]

    def system_with(self, house: Any) -> System:
        """The system as a campaign with this `house` plays it."""
        return self.system

    def system_of(self, campaign: Campaign) -> System:
        """The same, for a caller that has loaded no world."""
        return self.system

    def create_sheet(self, character: Character) -> None:
        """Give a new character a usable sheet. Called inside its creation's event."""
        self.sheet_model.objects.create(character=character)  # type: ignore[misc]

    @abstractmethod
    def load(self, characters: Sequence[Character], house: Any = None) -> dict[int, S]:
        """The sheets of one or more characters of a campaign, by character id, with one query for each table.

        A caller that has the campaign's `house` already passes it, which saves queries.
        """

    @abstractmethod
    def store(self, row: Any, before: S, after: S) -> None:
        """Set what a tag changed on the row of `sheet_model`, which the caller saves, and save the sheet's lists.

        Called inside the tag's event. One post may call it several times for one character.
        """

    @abstractmethod
    def house(self, campaign_id: int) -> Any:
        """World.house: the campaign's own weapons, armour and traits."""

    @abstractmethod
    def after_edit(self, character: Character, before: S) -> Sequence[Offer]:
        """Called inside an edit's event, once its rows are saved.

        Update the values that depend on the edited ones (states, who controls the character), and return any
        offers for the GM.
        """

    @abstractmethod
    def condition(self, character: engine.Character[S]) -> Sequence[Note]:
        """The character's wounds, state and stance, in a few words, each note with its Sight. Wounds go first."""

    def other_counters(self, character: engine.Character[S]) -> Sequence[tuple[Name, engine.Counter]]:
        """The counters that `condition` leaves out, such as a being's fuel, each with its name."""
        return [(counter.name, counter) for counter in character.counters]

    @abstractmethod
    def sheet_context(self, character: Character, world: engine.World[S], roster: "Roster") -> dict[str, Any]:
        """For `sheet_template`, which is only shown to those who may read the sheet."""

    def aftermath(self, result: Result, key: str) -> Sequence[Note]:
        """Extra lines for a character's history: the state that a card left, if the changed columns do not show it."""
        return ()

    def furnish(self, character: Character, being: Being) -> None:
        """Give the sheet the rows that its being calls for, inside an event. Only a system with beings has any."""
        raise NotImplementedError

    def counter_name(self, campaign: Campaign, typed: str) -> str:
        """What sheets call the counter that a cast names."""
        return typed

    def health_counter(self, world: engine.World[S]) -> str | None:
        """The counter that wounds come off. A system that has none supplies the next three instead."""
        return None

    def harm_on(self, row: Any) -> Any:
        """The wounds on a row of `sheet_model`, as a value that can be compared."""
        raise NotImplementedError

    def harm_replayed(
        self, character: engine.Character[S], harm: Any, before: Any, after: Any, result: Result | None
    ) -> Any:
        """Replay on the wounds `harm` an event that changed the row from `before` to `after`, and return the result."""
        raise NotImplementedError

    def with_harm(self, world: engine.World[S], id: str, harm: Any) -> tuple[engine.World[S], list[Line]]:
        """Put these wounds on the character's sheet. Returns the new world, and the lines that tell the change."""
        raise NotImplementedError

    def revised_roll(self, event: str, inputs: Mapping[str, Any]) -> int | None:
        """The index of the event's roll that a revision with these inputs replaces. None means the roller's first."""
        return None

    # What everyone who knows the character may see beside its description, given `sheet_context`.
    public_template: str = ""

    def links(self, roster: "Roster") -> Sequence[tuple[StrOrPromise, str]]:
        """The system's own pages, as labels and addresses, for the list of characters.

        Their routes go in characters/<system key>/urls.py, which is included under the campaign's address.
        """
        return ()

    @abstractmethod
    def create_from_cast(self, character: Character, keys: Mapping[str, Any]) -> None:
        """Create the sheet from a rehearsal's cast keys, in place of `create_sheet`. Raises CastError.

        `npc`, `xp`, `languages` and `counters` are dealt with already.
        """

    @abstractmethod
    def derived_values(self, world: engine.World[S], id: str) -> Mapping[str, object]:
        """What a rehearsal may expect as `Name.key`, besides the frozen sheet's plain fields."""


def adapter_for(campaign: Campaign) -> SystemAdapter[Any]:
    return adapter_named(campaign.system)


def adapter_named(system: str) -> SystemAdapter[Any]:
    return cast(SystemAdapter[Any], system_module(system, "adapter").ADAPTER)


def system_module(system: str, name: str) -> Any:
    """Shared code finds a system's `adapter`, `admin`, `creation` and `advancement` modules only through here."""
    return import_module(f"characters.{system}.{name}")
