"""A character's wounds, counters and scores, in one short form."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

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

    @property
    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data if name in self.cleaned_data}
