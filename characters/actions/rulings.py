"""The GM's quick changes to a sheet. Each is an edit, with a history and an undo like any other."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ledger.recording import recording
from characters import access
from characters.actions.edit import sheet_edit
from characters.models import Character
from characters.rulings import rulings_for, unnamed_of


@contextmanager
def under_the_lock(viewer: Viewer, key: str) -> Iterator[Character]:
    """The character as it is now. A form read in here keeps a wound that was taken while it was open."""
    with recording(viewer.campaign, campaign_access.require_gm(viewer)):
        viewer.memo.clear()
        yield access.character_or_404(viewer, key)


def change_scores(viewer: Viewer, character: Character, scores: Mapping[str, Any], points: Mapping[int, int]) -> None:
    """`points` go by the counter's id. Raises ValidationError, having changed nothing."""
    with sheet_edit(character, campaign_access.require_gm(viewer)) as edit:
        # Counters go first, since a changed score may move their maximum.
        for counter in edit.character.counters.filter(pk__in=points):
            counter.value = points[counter.pk]
            counter.save()
        if scores:
            rulings_for(viewer.campaign).save_scores(edit.character, scores)


def name_aftermaths(viewer: Viewer, character: Character, names: Mapping[str, str]) -> None:
    """`names` go by `Unnamed.input`. A row that has been named or cured meanwhile is left alone."""
    member = campaign_access.require_gm(viewer)
    with recording(viewer.campaign, member):
        if due := [one for one in unnamed_of(character) if names.get(one.input)]:
            with sheet_edit(character, member):
                for one in due:
                    setattr(one.row, one.kind.column, names[one.input])
                    one.row.save()
