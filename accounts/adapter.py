import logging
from copy import copy
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from accounts import access
from accounts.models import PasswordMail, User
from rules.text import tidy

logger = logging.getLogger(__name__)

WRONG_LOGIN = _("That name or email and that password do not match an account.")


class AccountAdapter(DefaultAccountAdapter):
    # In our own words, because allauth's Spanish says "usted".
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": WRONG_LOGIN,
        "username_password_mismatch": WRONG_LOGIN,
        "email_taken": _("Another account already has this email."),
        "username_taken": _("Someone already has this name. If it is you, sign in."),
        "enter_current_password": _("That is not your current password."),
        "too_many_login_attempts": _("Too many failed attempts. Wait five minutes and try again."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return access.may_sign_up(request.session)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = super().clean_username(tidy(username), shallow=True)
        if not shallow and access.user_named(username):
            raise self.validation_error("username_taken")
        return username

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """allauth counts failures by host and login. Each name, port or spelling would give five more guesses."""
        login = str(credentials.get("email", credentials.get("username", "")))
        user, at_one_host = access.user_for_login(login), copy(request)
        at_one_host.META = request.META | {"HTTP_HOST": "localhost"}
        super().pre_authenticate(at_one_host, username=f"account {user.pk}" if user else f"unknown {login}")

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        # Left to the worker: a mail server that hangs would hold a thread, and the delay would say who has an account.
        now = timezone.now()
        fields = {"to": user.email, "language": get_language(), "asked_at": now, "due": now}
        PasswordMail.objects.update_or_create(user=user, defaults=fields)

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        # Never the name: people type their password in that box.
        logger.warning("Failed sign-in from %s", self.get_client_ip(request))

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **kwargs: Any
    ) -> None:
        # The page itself shows that someone has signed in or out.
        if not message_template.endswith(("logged_in.txt", "logged_out.txt")):
            super().add_message(request, level, message_template, *args, **kwargs)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("accounts:preferences")
