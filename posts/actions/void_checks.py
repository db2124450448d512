"""Checks that a void leaves the game consistent, in ways that the ledger cannot see."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.actions import TableError
from campaigns.ledger.models import Change, Event
from campaigns.ledger.rewinding import model_of
from campaigns.ledger.tracked import Tracked
from characters.actions.manage import is_fighting, possible_players
from characters.house_gear import HouseGear
from characters.models import Character, SheetRow, Status
from characters.naming import require_free_name
from posts.models import Declaration, Fight
from rulebook.loading import book_of
from rulebook.models import Entry
from rulebook.plans import clashing


@contextmanager
def checking_consistency(viewer: Viewer, oldest: Event, changes: list[Change]) -> Iterator[None]:
    """Wrap the undoing of these changes. Raises TableError if the result is not a valid state."""
    rows = _rows(changes)
    wrong_already = set(_faults(rows))
    carried = [(gear, row) for gear in rows if isinstance(gear, HouseGear) for row in gear.dependent_rows()]
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise TableError(_("It would bring back a name that is in use again. Rename that one first.")) from None
    rows = _rows(changes)
    for whose, fault in _faults(rows):
        if (whose, fault) not in wrong_already and _was_changed_since(oldest):
            said = _("Undoing it would leave %(name)s in an impossible state. %(why)s Mend that first.")
            raise TableError(said % {"name": whose, "why": fault})
    _require_consistency(viewer, rows, changes)
    _require_gear_to_stay(carried)
    _require_distinct_entries(viewer, rows)


def _rows(changes: Iterable[Change]) -> list[Tracked]:
    ids = defaultdict(set)
    for change in changes:
        ids[model_of(change)].add(change.row)
    return [row for model, pks in ids.items() for row in model.objects.filter(pk__in=pks)]


def _faults(rows: list[Tracked]) -> Iterator[tuple[str, str]]:
    """Validate each row. Fields changed by separate events may depend on each other, as a merit and its dots do."""
    for row in rows:
        try:
            row.clean()
        except ValidationError as error:
            yield from ((str(row), message) for message in error.messages)


def _was_changed_since(event: Event) -> bool:
    """Whether any later change stands. If none does, the undo only restores a state that existed before."""
    standing = Event.objects.filter(campaign=event.campaign_id, pk__gt=event.pk, undone=False)
    return standing.exclude(kind=Event.Kind.VOID).filter(changes__isnull=False).exists()


def _require_gear_to_stay(carried: Iterable[tuple[HouseGear, SheetRow]]) -> None:
    """A sheet holds only the name of the campaign's gear, so the ledger does not see that it depends on it."""
    for gear, row in carried:
        now = type(gear).objects.filter(pk=gear.pk).first()
        if type(row).objects.filter(pk=row.pk).exists() and not (now and row in now.dependent_rows()):
            said = _("It would take “%(name)s” off a sheet: %(who)s. Change that sheet first.")
            raise TableError(said % {"name": gear, "who": Character.objects.get(pk=row.about or 0)})


def _require_distinct_entries(viewer: Viewer, rows: list[Tracked]) -> None:
    """Tags compare names whatever their case, accents and language, which the database does not."""
    if keys := {row.key for row in rows if isinstance(row, Entry)}:
        entries = book_of(viewer.campaign).entries
        if any(clashing([one for one in entries if one.key in keys], entries)):
            raise TableError(_("It would bring back a name that is in use again. Rename that one first."))


def _require_consistency(viewer: Viewer, rows: list[Tracked], changes: list[Change]) -> None:
    """What the ledger cannot know: seats, closed scenes, and names that fold alike."""
    fields = {(change.row, change.field) for change in changes if model_of(change) is Character}
    for row in rows:
        if isinstance(row, Fight) and row.scene.closed:
            raise TableError(_("It would bring back a fight in a closed scene. Reopen the scene first."))
        if isinstance(row, Fight) and row.scene.flashback:
            raise TableError(_("It would bring back a fight in a flashback. Change the scene first."))
        if isinstance(row, Declaration) and _is_overtaken(row):
            raise TableError(
                _("%(name)s has declared something else since. Void that first.") % {"name": row.character}
            )
        character = row if isinstance(row, Character) else getattr(row, "character", None)
        if character and character.status != Status.ACTIVE and is_fighting(character):
            raise TableError(_("It would leave %(name)s in a fight, though not in play.") % {"name": character})
        if not isinstance(row, Character):
            continue
        if (row.pk, "player_id") in fields and row.player and row.player not in possible_players(viewer):
            raise TableError(_("It would give %(name)s back to someone who no longer plays.") % {"name": row})
        for field in ("name", "alias"):
            if (row.pk, field) in fields and getattr(row, field):
                try:
                    require_free_name(viewer.campaign, getattr(row, field), but=row)
                except ValidationError as error:
                    raise TableError(error.messages[0]) from None


def _is_overtaken(declaration: Declaration) -> bool:
    """Whether the character has declared anew since. The second half of a replaced charge must not come back."""
    earlier_places = Declaration.objects.filter(character=declaration.character_id, position__lt=declaration.position)
    return earlier_places.filter(event__gt=declaration.event_id).exists()
