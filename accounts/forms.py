from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.utils import filter_users_by_email
from allauth.core import context
from django import forms
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from accounts import access, actions, zones
from accounts.models import User
from core.edit_forms import EditForm
from rules.text import fold

PASSWORD_HELP = _("At least 8 characters. A short sentence makes a good one.")
WORDING: dict[str, tuple[Any, Any]] = {
    "login": (_("Name or email"), ""),
    "username": (_("Name"), _("How the others will see you. Your characters have names of their own.")),
    "oldpassword": (_("Current password"), ""),
    "password": (_("Password"), ""),
    "password1": (_("New password"), PASSWORD_HELP),
    "password2": (_("The password again"), ""),
}


def check_password(user: User, password: str) -> None:
    """Wrong ones count towards the limit on signing in, or each page that asks would allow more guesses."""
    if get_adapter().authenticate(context.request, username=user.username, password=password) != user:
        raise get_adapter().validation_error("enter_current_password")


class OwnLabelsMixin(forms.Form):
    """allauth's fields with our labels and help, and no placeholder that only repeats the label."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.widget.attrs.pop("placeholder", None)
            if name in WORDING:
                field.label, field.help_text = WORDING[name]


class LoginForm(OwnLabelsMixin, allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].widget.attrs.update(autocomplete="username", autocapitalize="none", autofocus=True)

    def clean_login(self) -> str:
        """One spelling for each account, which also makes all its spellings share one limit on failed attempts."""
        login: str = self.cleaned_data["login"]
        if "@" in login:
            return login
        user = access.user_named(login)
        return user.username if user else fold(login)


class SignupForm(OwnLabelsMixin, allauth.SignupForm):
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput(attrs={"data-guess-zone": True}))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].label = _("Password")
        self.fields["email"].label = _("Email (optional)")
        self.fields["email"].help_text = _("The other players never see it.")

    def clean_time_zone(self) -> str:
        # Only the browser's guess, so one that we do not know is no reason to refuse.
        guess: str = self.cleaned_data["time_zone"]
        return guess if guess in zones.names() else ""

    @transaction.atomic
    def save(self, request: HttpRequest) -> User:
        link = access.link_in(request.session)
        user: User = super().save(request)
        chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
        language = chosen if chosen in dict(settings.LANGUAGES) else ""
        actions.save_preferences(user, language=language, time_zone=self.cleaned_data["time_zone"])
        if link:
            actions.spend_link(link, user)
        return user


class ChangePasswordForm(OwnLabelsMixin, allauth.ChangePasswordForm):
    def clean_oldpassword(self) -> None:
        check_password(self.user, self.cleaned_data["oldpassword"])


class SetPasswordForm(OwnLabelsMixin, allauth.SetPasswordForm):
    pass


class ResetPasswordForm(OwnLabelsMixin, allauth.ResetPasswordForm):
    def clean_email(self) -> str:
        """An address that was never confirmed may be a stranger's. It is treated like one that nobody has."""
        email: str = super().clean_email()
        self.users: list[User] = list(access.with_confirmed_email().filter(email=email.lower(), is_active=True))
        return email


class ResetPasswordKeyForm(OwnLabelsMixin, allauth.ResetPasswordKeyForm):
    pass


def zone_choices() -> list[tuple[str, Any]]:
    default = _("The site's (%(zone)s)") % {"zone": settings.TIME_ZONE}
    return [("", default), *((name, name.replace("_", " ")) for name in zones.names())]


class PreferencesForm(EditForm):
    language = forms.ChoiceField(
        label=_("Language"), required=False, choices=[("", _("The same as my browser")), *settings.LANGUAGES]
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"), required=False, choices=zone_choices, help_text=_("Every date and hour is shown in it.")
    )


class PasswordForm(forms.Form):
    """Asks for the password again, so that a browser left signed in is not enough for a sensitive action."""

    password = forms.CharField(
        label=_("Your current password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> None:
        check_password(self.user, self.cleaned_data["password"])


class EmailForm(PasswordForm):
    """It asks for the password, because whoever sets the address can reset the password."""

    field_order = ["email", "password"]
    email = forms.EmailField(
        label=_("Email"), required=False, max_length=254, help_text=_("Leave it empty to have none on this site.")
    )

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(user, data)
        self.initial = {"email": user.email}

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if email and any(other != self.user for other in filter_users_by_email(email)):
            raise get_adapter().validation_error("email_taken")
        return email


class LinkForm(forms.Form):
    note = forms.CharField(label=_("Who is it for? (optional)"), required=False, max_length=100)


class SearchForm(forms.Form):
    q = forms.CharField(required=False, max_length=100)
