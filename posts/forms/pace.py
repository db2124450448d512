from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.access import Viewer
from campaigns.models import Member, Role
from core.edit_forms import EditForm
from posts.actions.pace import possible_borrowers
from posts.models.waiting import MAX_ORDER, MAX_PACE

MOST_DAYS_AHEAD = 730


class PaceForm(EditForm):
    hours = forms.IntegerField(
        label=_("Hours to wait for a move"),
        help_text=_("48 suits most tables. Leave it blank for no deadlines."),
        required=False,
        min_value=1,
        max_value=MAX_PACE,
    )


class DayInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


def midnight(day: date) -> datetime:
    """The start of that day, in the user's time zone."""
    return timezone.make_aware(datetime.combine(day, time.min))


class AbsenceForm(EditForm):
    first = forms.DateField(label=_("First day away"), widget=DayInput)
    last = forms.DateField(label=_("Last day away"), widget=DayInput)
    borrower = forms.ChoiceField(
        label=_("Meanwhile, my characters"),
        help_text=_(
            "Another player can write and roll as them for those days, and so sees their traits. "
            "They cannot read their secrets, old or new, their private scenes or your notes."
        ),
        widget=forms.RadioSelect,
        required=False,
    )

    def __init__(self, *args: Any, viewer: Viewer, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.seats = {seat.key: seat for seat in possible_borrowers(viewer)}
        self.fields["borrower"].choices = [  # type: ignore[attr-defined]
            ("", gettext("follow their standing orders, without waiting for me")),
            *((key, self._lent_to(seat)) for key, seat in self.seats.items()),
        ]

    def _lent_to(self, seat: Member) -> str:
        said = gettext("are lent to %(name)s (GM)") if seat.role == Role.GM else gettext("are lent to %(name)s")
        return said % {"name": seat.name}

    def clean(self) -> None:
        first, last, today = self.cleaned_data.get("first"), self.cleaned_data.get("last"), timezone.localdate()
        if not first or not last:
            return
        if last < first:
            self.add_error("last", gettext("The last day comes before the first."))
        elif last < today:
            self.add_error("last", gettext("That day has already passed."))
        elif last > today + timedelta(MOST_DAYS_AHEAD):
            self.add_error("last", gettext("An absence ends within %(days)s days.") % {"days": MOST_DAYS_AHEAD})

    def absence(self) -> tuple[datetime, datetime, Member | None]:
        data = self.cleaned_data
        first = max(data["first"], timezone.localdate())
        return midnight(first), midnight(data["last"] + timedelta(1)), self.seats.get(data["borrower"])


class StandingOrderForm(EditForm):
    tag = forms.CharField(required=False, max_length=MAX_ORDER, widget=forms.TextInput({"list": "usual-orders"}))

    def __init__(self, *args: Any, name: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["tag"].label = gettext("What %(name)s does") % {"name": name}
