from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.models import Role
from characters.creation.guide import Answers, Section, Step
from characters.forms.fields import Languages, Line, Text, gender
from characters.forms.texts import TextsForm
from characters.models import NOTE_LENGTH
from core.edit_forms import EditForm


class StartForm(forms.Form):
    name = Line(_("Character's name"), required=True, help_text=_("You can change it before you finish."))

    def __init__(self, *args: Any, viewer: Viewer) -> None:
        super().__init__(*args)
        self.fields |= gender(viewer.campaign)
        if viewer.is_gm:
            self.fields["player"] = forms.ModelChoiceField(
                campaign_access.members(viewer).exclude(role=Role.SPECTATOR),
                label=_("Who will play it"),
                empty_label=_("Nobody: it is a non-player character"),
                to_field_name="key",
                required=False,
            )


class StepForm(EditForm):
    """One of the system's steps. Nothing is required: a character may be left half made."""

    def __init__(self, *args: Any, step: Step, answers: Answers) -> None:
        super().__init__(*args)
        self.initial = dict(answers)
        self.layout = step.sections(answers)
        rows = [row for section in self.layout for row in section.rows]
        for row in rows:
            self.fields.update(row)
        # A row that starts with a name belongs to a list. Its fields go together, or dots could land on another merit.
        self.together = [list(row) for row in rows if isinstance(next(iter(row.values())), Line)]

    def sections(self) -> Iterator[tuple[Section, list[list[forms.BoundField]]]]:
        for section in self.layout:
            yield section, [[self[name] for name in row] for row in section.rows]

    @property
    def answers(self) -> dict[str, Any]:
        """It works on a form with errors too: an invalid field keeps its earlier answer."""
        omitted = {name for name, one in self.fields.items() if one.widget.value_omitted_from_data(self.data, {}, name)}
        sent = {name: value for name, value in self.cleaned_data.items() if name not in omitted}
        return {one.name: self.initial.get(one.name, one.field.clean("")) for one in self.visible_fields()} | sent


class StoryForm(TextsForm):
    """The step that every system has."""

    name = Line(_("Name"), required=True)
    languages = Languages(
        label=_("Languages"), required=False, help_text=_("Those beyond the one that everyone speaks, with commas.")
    )
    field_order = ["name"]

    def __init__(self, *args: Any, answers: Answers, **options: Any) -> None:
        super().__init__(*args, **options)
        self.initial = {**self.initial, "name": answers["name"], "languages": answers.get("languages", [])}

    @property
    def answers(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("name", "languages") if name in self.cleaned_data}


class ReviewForm(forms.Form):
    note = Text(_("Note for the player"), NOTE_LENGTH, rows=2)
