"""What a game system adds to the rulebook: its own parts of a file, and its own fields in the forms."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.forms import Field
from django_stubs_ext import StrOrPromise

from campaigns.access import Viewer
from campaigns.models import Campaign
from rulebook.models import Entry
from rules.words import Name

Tables = Mapping[str, Any]


class SystemSections:
    """A system subclasses this, and puts an instance in `BY_SYSTEM` when its app is ready."""

    # The top-level keys of a file that hold no entries, such as a custom game's `sheet`.
    # The `tables` below hold those of these keys that a file has, and are never empty.
    keys: tuple[str, ...] = ()
    # The labels of the models that hold them, whose changes belong in the rulebook's history.
    models: tuple[str, ...] = ()
    has_partial_success = False
    # Scores that a stat line may give, and that the sheet works out by itself.
    derived_scores: tuple[Name, ...] = ()

    def export(self, campaign: Campaign) -> Tables:
        return {}

    def game(self, campaign: Campaign) -> Any:
        """`World.house`, in a system whose traits and words come from it. It must be hashable."""
        return None

    def house_after(self, campaign: Campaign, tables: Tables) -> Any:
        """What `World.house` would be, against which the file's entries are checked. Raises BadBook."""
        raise NotImplementedError

    def changes(self, campaign: Campaign, tables: Tables) -> Sequence[str]:
        """What writing them would change, a sentence each."""
        return ()

    def write(self, campaign: Campaign, tables: Tables) -> None:
        """Called inside the import's event, before its entries are saved."""

    def links(self, viewer: Viewer) -> Sequence[tuple[StrOrPromise, str]]:
        """The system's own pages that this reader may open, as labels and addresses, for the Rulebook tab."""
        return ()

    def lasting_fields(self, campaign: Campaign, what: Any) -> dict[str, Field]:
        """Fields that go beside an entry's modifiers. `what` is the `Column` of the rolls that they may apply to."""
        return {}

    def creature_numbers(self, campaign: Campaign) -> Mapping[str, Name]:
        """The cast keys that hold a whole number, with their names."""
        return {}

    def creature_fields(self, campaign: Campaign) -> dict[str, Field]:
        """By cast key. A number that has a field here is left out of the rows of traits."""
        return {}

    def creature_gear(self, campaign: Campaign) -> Sequence[tuple[Name, Tables]]:
        """The weapons and armour that a stat line may name, each with the cast keys that it stands for."""
        return ()

    def cast_of(self, character: Any) -> dict[str, Any]:
        """The system's cast keys for a creature like this character, unhurt."""
        return {}


BY_SYSTEM: dict[str, SystemSections] = {}


def models_of(campaign: Campaign) -> tuple[str, ...]:
    """The labels of all the models that hold the campaign's rulebook."""
    return (Entry._meta.label_lower, *sections_of(campaign).models)


def sections_of(campaign: Campaign) -> SystemSections:
    return BY_SYSTEM.get(campaign.system) or SystemSections()
