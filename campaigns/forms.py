from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaigns import pictures, signals
from campaigns.accents import Accent
from campaigns.games import EXTRAS, GameChoice, game_choices
from campaigns.models import (
    INVITATION_DAYS,
    INVITATION_USES,
    MAX_DESCRIPTION,
    MAX_NAME,
    MAX_NOTE,
    MOST_INVITATION_USES,
    Role,
    language_choices,
)
from core.edit_forms import EditForm


class ProseField(forms.CharField):
    """Several lines of text. Browsers count a line break as one character, and then send two."""

    widget = forms.Textarea(attrs={"rows": 5})

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class CampaignForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME)
    description = ProseField(
        label=_("Description"),
        required=False,
        max_length=MAX_DESCRIPTION,
        help_text=_("Optional. The premise, the tone, how often you expect to post. Those you invite will see it."),
    )
    public = forms.TypedChoiceField(
        label=_("Who can read it"),
        choices=[
            (False, _("Private: only those you invite")),
            (True, _("Public: anyone can read, and only those you invite can play")),
        ],
        coerce=lambda value: value == "True",
        initial=False,
        widget=forms.RadioSelect,
        help_text=_("Making a campaign public does not reveal its secrets."),
    )

    def clean_description(self) -> str:
        text: str = self.cleaned_data["description"]
        if "description" in self.changed_data:
            signals.description_written.send(type(self), text=text)
        return text


def _games() -> list[tuple[str, str]]:
    return _described(game_choices())


def _described(choices: Mapping[str, GameChoice]) -> list[tuple[str, str]]:
    described = '{}<br><small class="muted">{}</small>'
    return [
        (key, format_html(described, one.title, one.text) if one.text else one.title) for key, one in choices.items()
    ]


class StartForm(CampaignForm):
    system = forms.ChoiceField(
        label=_("Game system"),
        choices=_games,
        widget=forms.RadioSelect,
        help_text=_("It decides the sheets and the dice, so it cannot be changed later."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.extras = {f"packs_{system}": dict(offer()) for system, offer in EXTRAS.items()}
        for name, choices in self.extras.items():
            self.fields[name] = forms.MultipleChoiceField(
                label=_("Packs"),
                choices=_described(choices),
                widget=forms.CheckboxSelectMultiple,
                required=False,
                help_text=_("Ready-made rules that you can edit. The Rulebook tab adds them later too."),
            )
        self.order_fields(["name", "system", *self.extras, "description", "public"])

    def ticked(self) -> list[GameChoice]:
        """Only those of the game that was picked."""
        name = f"packs_{self.cleaned_data['system']}"
        return [self.extras[name][key] for key in self.cleaned_data.get(name, ())]

    def settings(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name not in self.extras}


class SettingsForm(EditForm, CampaignForm):
    spectators_read_all = forms.BooleanField(
        label=_("Spectators read secrets too"),
        required=False,
        help_text=_("Those invited as spectators will see private scenes, secret passages and hidden rolls."),
    )


class FaceForm(EditForm):
    cover = pictures.PictureField(label=pgettext_lazy("of a campaign", "Cover"), required=False)
    no_cover = forms.BooleanField(label=_("Remove the cover"), required=False)
    accent = forms.ChoiceField(label=_("Accent colour"), choices=Accent.choices, widget=forms.RadioSelect)
    language = forms.ChoiceField(
        label=_("Language of play"), required=False, choices=lambda: [*language_choices(), ("", _("Another language"))]
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["cover"].help_text = gettext("A wide picture suits it best.") + " " + pictures.limits()


class RoleForm(forms.Form):
    role = forms.ChoiceField(
        label=_("Role"),
        widget=forms.RadioSelect,
        choices=[
            (Role.PLAYER, _("Player: writes and rolls with their characters")),
            (Role.SPECTATOR, _("Spectator: reads, and does not write")),
            (Role.GM, _("Game master: runs the campaign and reads every secret")),
        ],
        initial=Role.PLAYER,
    )


class ChangeRoleForm(EditForm, RoleForm):
    """Changes the role of a current member."""


class InvitationForm(RoleForm):
    max_uses = forms.IntegerField(
        label=_("How many people can join with it"),
        required=False,
        initial=INVITATION_USES,
        min_value=1,
        max_value=MOST_INVITATION_USES,
        help_text=_("Up to 100. A link for a game master always seats only one."),
    )
    days = forms.TypedChoiceField(
        label=_("How long it works"),
        required=False,
        choices=[(1, _("One day")), (7, _("One week")), (30, _("30 days"))],
        coerce=int,
        empty_value=None,
        initial=INVITATION_DAYS,
    )
    note = forms.CharField(
        label=_("Note"),
        required=False,
        max_length=MAX_NOTE,
        help_text=_("Optional, to remember whom it was for. Only game masters see it."),
    )
