from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.edit_forms import EditForm
from notices.models import Mailbox, Topic, When


class ChoicesForm(EditForm):
    digest_hour = forms.TypedChoiceField(
        label=_("The daily digest goes at"),
        coerce=int,
        choices=[(hour, f"{hour:02}:00") for hour in range(24)],
        help_text=_("In your time zone, and only on days with something that you have not read."),
    )

    def __init__(self, box: Mailbox, data: Any) -> None:
        super().__init__(data, initial={"digest_hour": box.digest_hour})
        for topic in Topic:
            self.fields[topic.value] = forms.ChoiceField(
                label=topic.label, choices=When.choices, initial=box.when(topic).value, widget=forms.RadioSelect
            )

    def topics(self) -> list[forms.BoundField]:
        return [self[topic.value] for topic in Topic]
