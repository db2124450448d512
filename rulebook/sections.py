"""The parts of a rulebook file that belong to a game system and are not entries, such as a custom game's sheet."""

from collections.abc import Mapping, Sequence
from typing import Any

from django_stubs_ext import StrOrPromise

from campaigns.access import Viewer
from campaigns.models import Campaign

Tables = Mapping[str, Any]


class SystemSections:
    """A system that has such parts subclasses this, and puts an instance in `BY_SYSTEM` when its app is ready."""

    # Their top-level keys in a file. The `tables` below hold those of these keys that a file has, and are never empty.
    keys: tuple[str, ...] = ()

    def export(self, campaign: Campaign) -> Tables:
        return {}

    def house_after(self, campaign: Campaign, tables: Tables) -> Any:
        """What `World.house` would be, against which the file's entries are checked. Raises ValidationError."""
        raise NotImplementedError

    def changes(self, campaign: Campaign, tables: Tables) -> Sequence[str]:
        """What writing them would change, a sentence each."""
        return ()

    def write(self, campaign: Campaign, tables: Tables) -> None:
        """Called inside the import's event, before its entries are saved."""

    def links(self, viewer: Viewer) -> Sequence[tuple[StrOrPromise, str]]:
        """The system's own pages that this reader may open, as labels and addresses, for the Rulebook tab."""
        return ()


BY_SYSTEM: dict[str, SystemSections] = {}


def sections_of(campaign: Campaign) -> SystemSections:
    return BY_SYSTEM.get(campaign.system) or SystemSections()
