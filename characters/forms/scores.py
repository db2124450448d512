"""A character's wounds, counters and scores, in one short form."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from characters.actions.rulings import change_scores
from characters.models import Character
from characters.rulings import ScoreGroup, rulings_for
from core.edit_forms import EditForm


class ScoresForm(EditForm):
    together = (("health", "state"),)

    def __init__(self, character: Character, data: Any = None) -> None:
        super().__init__(data)
        self.character = character
        self.counters = {f"counter-{row.pk}": row for row in character.counters.all() if row.maximum}
        points = {
            name: forms.IntegerField(
                label=f"{row.name} (0–{row.maximum})", min_value=0, max_value=row.maximum, initial=row.value
            )
            for name, row in self.counters.items()
        }
        groups = [*rulings_for(character.campaign).score_groups(character), ScoreGroup(_("Counters"), points)]
        self.groups = sorted((group for group in groups if group.fields), key=lambda group: group.folded)
        for group in self.groups:
            self.fields.update(group.fields)

    @property
    def sections(self) -> list[tuple[ScoreGroup, list[forms.BoundField], bool]]:
        """Each group with its fields, and whether it starts open."""
        bound = ((group, [self[name] for name in group.fields]) for group in self.groups)
        return [(group, fields, not group.folded or any(one.errors for one in fields)) for group, fields in bound]

    def save(self, viewer: Viewer) -> None:
        """Whatever the sheet as a whole refuses becomes an error of the form."""
        scores = {name: self.cleaned_data[name] for name in self.changed_data if name in self.cleaned_data}
        points = {row.pk: scores.pop(name) for name, row in self.counters.items() if name in scores}
        try:
            if scores or points:
                change_scores(viewer, self.character, scores, points)
        except ValidationError as error:
            for name, errors in getattr(error, "message_dict", {None: error}).items():
                self.add_error(name if name in self.fields else None, errors)
