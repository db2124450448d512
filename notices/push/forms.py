from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.edit_forms import EditForm
from notices.models import Topic
from notices.outbox import hosts
from notices.push.models import ACCOUNT, JOBS, Preferences

TOPICS = [
    *Topic.choices,
    (ACCOUNT, _("Your account and your applications")),
    (JOBS, _("A download or an import has ended")),
]
HOURS = [("", "—"), *((hour, f"{hour:02}:00") for hour in range(24))]
# The sizes that RFC 8291 sets, in bytes.
PUBLIC_KEY_SIZE, AUTH_SIZE = 65, 16


class SubscriptionForm(forms.Form):
    """What a browser's `PushSubscription` holds."""

    endpoint = forms.CharField()
    p256dh = forms.CharField(max_length=88)
    auth = forms.CharField(max_length=24)

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not hosts.entry_for(endpoint, hosts.PUSH):
            said = gettext("This site does not send to this browser's push service (%(host)s). Its owner can allow it.")
            raise forms.ValidationError(said % {"host": hosts.host_of(endpoint) or "?"})
        return endpoint

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        try:
            point, secret = (urlsafe_base64_decode(data.get(name, "")) for name in ("p256dh", "auth"))
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        except ValueError:
            point = secret = b""
        if (len(point), len(secret)) != (PUBLIC_KEY_SIZE, AUTH_SIZE):
            raise forms.ValidationError(gettext("This browser gave keys that do not work."))
        return data | {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(secret)}


class PreferencesForm(EditForm):
    topics = forms.MultipleChoiceField(
        label=_("Tell me when"), choices=TOPICS, widget=forms.CheckboxSelectMultiple, required=False
    )
    quiet_from = forms.TypedChoiceField(
        label=_("Quiet from"), choices=HOURS, coerce=int, empty_value=None, required=False
    )
    quiet_to = forms.TypedChoiceField(
        label=_("Quiet until"), choices=HOURS, coerce=int, empty_value=None, required=False
    )

    def __init__(self, chosen: Preferences, data: Any) -> None:
        topics = [topic for topic, _label in TOPICS if topic not in chosen.muted]
        super().__init__(data, initial={"topics": topics, "quiet_from": chosen.quiet_from, "quiet_to": chosen.quiet_to})

    def clean(self) -> None:
        start, end = self.cleaned_data.get("quiet_from"), self.cleaned_data.get("quiet_to")
        if (start is None) != (end is None) or (start is not None and start == end):
            self.add_error("quiet_to", gettext("Choose two different hours, or neither."))

    @property
    def muted(self) -> list[str]:
        return [str(topic) for topic, _label in TOPICS if topic not in self.cleaned_data["topics"]]
