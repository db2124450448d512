from collections.abc import Iterator, Sequence
from copy import deepcopy
from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaigns.access import Viewer
from campaigns.forms import FaceForm
from campaigns.models import Campaign, language_choices, system_choices
from characters.creation.guide import Answers
from characters.custom.naming import STARTERS, campaigns_of
from characters.forms.creation import StoryForm as GuideStoryForm
from characters.forms.fields import Text, gender
from core.edit_forms import EditForm, digest
from posts import access as post_access
from posts.forms.public_text import validate_public_text
from recruiting import access, limits, proposals, writing
from recruiting.actions.deciding import NO_CHARACTER, PROPOSED, PROPOSED_DRAFT, Seating
from recruiting.models import Advert, Application, Pace, today
from rulebook.labels import localized
from rulebook.packs import packs_for

FORMATTING = _("Format it like a post: **bold**, *italics*, lists and links.")


class FormattedText(Text):
    def __init__(self, label: StrOrPromise, max_length: int, **options: Any) -> None:
        super().__init__(label, max_length, **options)
        self.longest = max_length

    def validate(self, value: Any) -> None:
        super().validate(value)
        # Too long a text is refused afterwards, without being parsed.
        if len(value) <= self.longest:
            validate_public_text(value)


class AdvertForm(FaceForm):
    text = FormattedText(
        _("What the game is about"), limits.ADVERT_LENGTH, rows=10, required=True, help_text=FORMATTING
    )
    seats = forms.IntegerField(
        label=_("Free seats"),
        min_value=0,
        max_value=limits.MOST_SEATS,
        help_text=_("Each player whom you accept takes one. The advert closes when none is left."),
    )
    pace = forms.ChoiceField(label=_("Pace"), choices=Pace.choices)
    closes_on = forms.DateField(
        label=_("Last day to apply (optional)"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    content_notes = Text(
        _("Content notes (optional)"),
        limits.NOTES_LENGTH,
        rows=2,
        help_text=_("What a player should know before joining, such as horror, violence or an age limit."),
    )
    questions = Text(_("Your questions (optional)"), rows=3, help_text=_("One to a line, and up to 10."))
    takes_characters = forms.BooleanField(
        label=_("Applicants may make a character"),
        required=False,
        help_text=_("They use the creation guide, so they see the choices that it offers."),
    )
    listed = forms.BooleanField(
        label=_("List it on the site's front page"),
        required=False,
        help_text=_("Otherwise only those who get its link will find it."),
    )

    FACE = ("cover", "no_cover", "accent", "language")

    def clean_closes_on(self) -> date | None:
        day: date | None = self.cleaned_data["closes_on"]
        if day and day < today() and "closes_on" in self.changed_data:
            raise ValidationError(gettext("That day has passed."))
        return day

    def clean_questions(self) -> str:
        lines = list(dict.fromkeys(filter(None, map(str.strip, self.cleaned_data["questions"].splitlines()))))
        if len(lines) > limits.MOST_QUESTIONS or any(len(line) > limits.QUESTION_LENGTH for line in lines):
            said = gettext("Up to %(most)s questions of %(length)s characters each, one to a line.")
            raise ValidationError(said % {"most": limits.MOST_QUESTIONS, "length": limits.QUESTION_LENGTH})
        return "\n".join(lines)


class ApplyForm(forms.Form):
    def __init__(self, data: Any, advert: Advert) -> None:
        super().__init__(data)
        # Named by their words, so that no answer lands under another question if the GM reorders them meanwhile.
        self.questions = {f"answer_{digest(question)}": question for question in advert.questions.splitlines()}
        for name, question in self.questions.items():
            self.fields[name] = FormattedText(question, limits.ANSWER_LENGTH, rows=3, required=True)
        label = _("Anything else? (optional)") if self.questions else _("Introduce yourself to the game master")
        self.fields["text"] = FormattedText(label, limits.ANSWER_LENGTH, rows=4, required=not self.questions)
        # An answer to a question that has been reworded or dropped is kept, with the rest.
        strays = [data[name] for name in data or () if name.startswith("answer_") and name not in self.questions]
        if strays:
            self.data = data.copy()
            self.data["text"] = "\n\n".join(filter(None, [*strays, data.get("text")]))  # type: ignore[index]

    @property
    def answers(self) -> list[tuple[str, str]]:
        return [(self.questions.get(name, ""), answer) for name, answer in self.cleaned_data.items()]


class MessageForm(forms.Form):
    text = Text("", limits.MESSAGE_LENGTH, required=True, error_messages={"required": _("Write something first.")})

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        writing.plan(text)
        return text


class DecisionForm(forms.Form):
    text = FormattedText(_("A few words for them (optional)"), limits.MESSAGE_LENGTH, rows=3)


class AcceptForm(DecisionForm):
    character = forms.ChoiceField(
        label=_("Their character"),
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("That character is no longer there to be given. Choose again.")},
    )
    scenes: forms.Field = forms.ModelMultipleChoiceField(
        None,
        label=_("Add the character to these scenes"),
        required=False,
        to_field_name="key",
        widget=forms.CheckboxSelectMultiple,
        help_text=_("A character in play joins the scenes of the whole party without being added."),
    )
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    field_order = ["character", "scenes", "text"]

    def __init__(self, data: Any, viewer: Viewer, application: Application) -> None:
        super().__init__(data)
        choices = list(self._characters(viewer, application))
        self.fields["character"].choices = choices  # type: ignore[attr-defined]
        if any(key not in (PROPOSED, PROPOSED_DRAFT, NO_CHARACTER) for key, _label in choices):
            self.fields["character"].help_text = _("Whoever takes over a character reads that character's secrets.")
        self.initial = {"character": choices[0][0], "seen": proposals.fingerprint(application)}
        scenes = post_access.scenes(viewer).filter(
            closed=False, out_of_character=False, whole_party=False, audience=None
        )
        self.fields["scenes"].queryset = scenes  # type: ignore[attr-defined]
        if all(key in (PROPOSED_DRAFT, NO_CHARACTER) for key, _label in choices) or not scenes.exists():
            del self.fields["scenes"]

    @staticmethod
    def _characters(viewer: Viewer, application: Application) -> Iterator[tuple[str, str]]:
        if application.character:
            name = {"name": application.character["name"]}
            review = proposals.review_of(application)
            if review.legal:
                yield PROPOSED, gettext("%(name)s, whom they made, approved and in play") % name
            yield PROPOSED_DRAFT, gettext("%(name)s, whom they made, to be finished and approved later") % name
            if not review.legal and not review.blocked:
                yield PROPOSED, gettext("%(name)s, in play, though it does not follow the creation rules") % name
        else:
            yield NO_CHARACTER, gettext("None yet: they will make one")
        for character in access.unplayed_characters(viewer):
            yield character.key, gettext("%(name)s, who has no player") % {"name": character}
        if application.character:
            yield NO_CHARACTER, gettext("None yet: they will make one")

    def clean(self) -> None:
        if self.cleaned_data.get("scenes") and self.cleaned_data.get("character") in (PROPOSED_DRAFT, NO_CHARACTER):
            self.add_error("scenes", gettext("Only a character in play can be added to a scene."))

    @property
    def seating(self) -> Seating:
        return Seating(self.cleaned_data["character"], self.cleaned_data["seen"], self.cleaned_data.get("scenes", ()))


class StoryForm(EditForm):
    """The guide's last step, without the portrait and the notes, which wait until there is a seat."""

    def __init__(self, *args: Any, campaign: Campaign, answers: Answers) -> None:
        super().__init__(*args, initial=dict(answers))
        names = ("name", "description", "background", "languages")
        self.fields |= {name: deepcopy(GuideStoryForm.base_fields[name]) for name in names} | gender(campaign)

    @property
    def answers(self) -> dict[str, Any]:
        return dict(self.cleaned_data)


class ProfileForm(EditForm):
    about = FormattedText(_("A few words about you"), limits.ABOUT_LENGTH, help_text=FORMATTING)
    pace = forms.ChoiceField(label=_("Your pace"), required=False, choices=[("", _("Do not say")), *Pace.choices])
    shows_time_zone = forms.BooleanField(label=_("Show my time zone"), required=False)
    shows_games = forms.BooleanField(label=_("Show the public campaigns that I play in"), required=False)
    public = forms.BooleanField(
        label=_("Anyone may see my profile"),
        required=False,
        help_text=_("Otherwise, only those who have an account and see your name at a table or in an application."),
    )


class ReportForm(forms.Form):
    reason = Text(_("What is wrong with it?"), limits.REASON_LENGTH, rows=3, required=True)


def _any(choices: Sequence[tuple[Any, Any]]) -> list[tuple[Any, Any]]:
    return [("", pgettext_lazy("a filter", "Any")), *choices]


def _games() -> list[tuple[str, str]]:
    """The starter games go before the system that they belong to, which is the last."""
    *built_in, own = system_choices()
    return [*built_in, *((key, localized(packs_for("custom")[key].title)) for key in STARTERS), own]


def _playing(game: str) -> QuerySet[Campaign]:
    return campaigns_of(game) if game in STARTERS else Campaign.objects.filter(system=game)


class FilterForm(forms.Form):
    """A value that it does not know filters nothing, since it may come in an old link."""

    system = forms.ChoiceField(label=_("Game system"), required=False, choices=lambda: _any(_games()))
    language = forms.ChoiceField(label=_("Language"), required=False, choices=lambda: _any(language_choices()))
    pace = forms.ChoiceField(label=_("Pace"), required=False, choices=_any(Pace.choices))
    seats = forms.ChoiceField(
        label=_("Free seats"), required=False, choices=_any([(str(least), f"{least}+") for least in range(2, 6)])
    )

    @property
    def chosen(self) -> dict[str, str]:
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value}

    def adverts(self, adverts: QuerySet[Advert]) -> QuerySet[Advert]:
        chosen, lookups = self.chosen, {"language": "campaign__language", "pace": "pace", "seats": "seats__gte"}
        if system := chosen.pop("system", None):
            adverts = adverts.filter(campaign__in=_playing(system))
        return adverts.filter(**{lookups[name]: value for name, value in chosen.items()})

    def campaigns(self, campaigns: QuerySet[Campaign]) -> QuerySet[Campaign]:
        """Pace and seats mean nothing to a reader. A campaign that names no language may be in any."""
        if system := self.chosen.get("system"):
            campaigns = campaigns.filter(pk__in=_playing(system))
        language = self.chosen.get("language")
        return campaigns.filter(language__in=(language, "")) if language else campaigns
