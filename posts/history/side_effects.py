"""Telling the GM what an edit of a sheet did beyond what they typed."""

from collections.abc import Iterator
from typing import Any

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from characters.actions.edit import SheetEdit
from characters.roster import Roster
from characters.sheets import load_world
from posts.history.lines import Lines
from posts.wording import Wording, as_text
from rules.results import Sight
from rules.world import World


def warn_of_side_effects(request: HttpRequest, viewer: Viewer, edit: SheetEdit, **sent: Any) -> None:
    viewer.memo.clear()
    for name, effects in _by_character(Roster.of(viewer), edit):
        if effects:
            said = _("This also changed for %(name)s: %(effects)s.")
            messages.warning(request, said % {"name": name, "effects": "; ".join(effects)})


def _by_character(roster: Roster, edit: SheetEdit) -> Iterator[tuple[str, list[str]]]:
    """The side effects on the edited character, and on any tied to her, as by a hold."""
    campaign, wording = roster.viewer.campaign, Wording(roster)
    rows = list(campaign.characters.filter(key__in=edit.before.characters))
    after, lines = load_world(campaign, rows), Lines(roster, edit.side_effects, inside=True)
    for row in rows:
        effects = [line for change in edit.side_effects if change.about == row.pk and (line := lines.of(change))]
        was, now = (_condition(wording, world, row.key) for world in (edit.before, after))
        yield row.name, [f"{was} → {now}"] * (was != now) + effects


def _condition(wording: Wording, world: World[Any], key: str) -> str:
    """The character's condition in words. It may be derived from the scores, so no stored change shows it."""
    notes = wording.adapter.condition(world[key])
    return ", ".join(as_text(wording.note(note)) for note in notes if note.sight is not Sight.SCORES)
