"""The GM's quick changes to a sheet. Each is an edit, with a history and an undo like any other."""

from collections.abc import Callable, Mapping
from typing import Any

from django.core.exceptions import ValidationError

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ledger.recording import recording
from characters import access
from characters.actions.edit import sheet_edit
from characters.forms.scores import ScoresForm
from characters.models import Character
from characters.rulings import rulings_for, unnamed_of


def change_scores(viewer: Viewer, key: str, form_for: Callable[[Character], ScoresForm]) -> ScoresForm:
    """The form is read under the lock, so a wound taken meanwhile is kept. If it has errors, nothing was saved."""
    member = campaign_access.require_gm(viewer)
    with recording(viewer.campaign, member):
        viewer.memo.clear()
        form = form_for(access.character_or_404(viewer, key))
        if form.is_valid() and (changes := form.changes):
            try:
                with sheet_edit(form.character, member) as edit:
                    _save(edit.character, form, changes)
            except ValidationError as error:
                for name, errors in error.update_error_dict({}).items():
                    form.add_error(name if name in form.fields else None, errors)
    return form


def _save(character: Character, form: ScoresForm, changes: Mapping[str, Any]) -> None:
    # Counters go first, since a changed score may move their maximum.
    for name in changes.keys() & form.counters.keys():
        form.counters[name].value = changes[name]
        form.counters[name].save()
    if scores := {name: value for name, value in changes.items() if name not in form.counters}:
        rulings_for(character.campaign).save_scores(character, scores)


def name_aftermaths(viewer: Viewer, character: Character, names: Mapping[str, str]) -> None:
    """`names` go by `Unnamed.input`. A row that has been named or cured meanwhile is left alone."""
    member = campaign_access.require_gm(viewer)
    with recording(viewer.campaign, member):
        if due := [one for one in unnamed_of(character) if names.get(one.input)]:
            with sheet_edit(character, member):
                for one in due:
                    setattr(one.row, one.kind.column, names[one.input])
                    one.row.save()
