"""The injuries, derangements and marks that a card left: their names, or for the GM a button to name them."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.access import can_manage
from campaigns.ledger.models import Change, Event
from characters.rulings import Aftermath, rulings_for
from posts.models import Scene
from posts.wording import Wording
from rules.results import Note


@dataclass(frozen=True)
class Left:
    character: str
    said: str
    button: str


def aftermaths_of(events: Sequence[Event], wording: Wording, scene: Scene) -> dict[int, list[Left]]:
    """By the event's id. They are for those who may read the sheet. A page that tells of none costs no query."""
    roster, found = wording.roster, dict[int, list[Left]]()
    can_name = can_manage(roster.viewer) and not scene.closed
    for kind in rulings_for(roster.viewer.campaign).aftermaths:
        telling = {one.pk: one for one in events if _tells_of(one, kind) and (roster.reads_all or not one.blind)}
        if not telling:
            continue
        created = Change.objects.filter(event__in=telling, model=kind.model._meta.label_lower, field="")
        made_by = dict(created.values_list("row", "event"))
        for row in kind.rows().filter(pk__in=made_by):
            key, name = roster.by_pk[row.character_id].key, getattr(row, kind.column)
            secret = getattr(row, "secret", False) and not roster.reads_all
            told = _is_told(telling[made_by[row.pk]], kind, key, wording)
            if roster.reads_sheet(key) and told and not secret and (name or can_name):
                said = f"{roster.name(key)} · {kind.label}{f': {name}' if name else ''}"
                found.setdefault(made_by[row.pk], []).append(Left(key, said, "" if name else str(kind.button)))
    return found


def _tells_of(event: Event, kind: Aftermath) -> bool:
    """Asked of the stored form, since loading every result would slow the page."""
    return any(line.get("code") == kind.code for line in (event.card or {}).get("lines", ()))


def _is_told(event: Event, kind: Aftermath, key: str, wording: Wording) -> bool:
    """Only the GM reads what an area does to someone who is hiding in it."""
    notes = (one for one in event.result.lines if isinstance(one, Note) and (one.code, one.about) == (kind.code, key))
    return all(wording.is_among(one.among) for one in notes)
