import secrets
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.core.validators import RegexValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.events import AccountEvent as AccountEvent
from rules.text import fold

SIGNUP_LINK_LIFETIME = timedelta(days=7)


class User(AbstractUser):
    """Someone with an account. The site's owner is the superuser; running a campaign gives no power over accounts."""

    username = models.CharField(
        _("username"),
        max_length=40,
        unique=True,
        # No "@", so that a name can never be taken for someone else's email.
        validators=[
            RegexValidator(
                r"\A(?=.*\w)[\w .'-]+\Z", _("A name has letters or numbers, and may also have spaces and . _ - '")
            )
        ],
    )
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    # "Íñigo" and "inigo" are one name, which SQLite's own comparison would not see.
    username_key = models.TextField(unique=True, editable=False)
    language = models.CharField(_("language"), max_length=8, blank=True, choices=settings.LANGUAGES)
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)
    # The notices app updates this. It is stored on the user so that the header's count needs no query.
    unseen_notices = models.PositiveIntegerField(default=0, editable=False)
    # An owner without one counts from the day they joined.
    made_owner_at = models.DateTimeField(null=True, editable=False)

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username_key = fold(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*kwargs["update_fields"], "username_key"]
        super().save(*args, **kwargs)

    @property
    def owner_since(self) -> datetime:
        return self.made_owner_at or self.date_joined

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class Site(models.Model):
    """What the owner has decided for the whole site, and how its mail is going. There is at most one row."""

    open_signup = models.BooleanField(default=False)
    # Whether answering an advert lets a stranger create an account, while sign-up is not open.
    advert_signup = models.BooleanField(default=False)
    # The latest failure, until a mail goes out.
    mail_error = models.TextField(blank=True)
    mail_failed_at = models.DateTimeField(null=True)
    # Only on a site that once mailed links with no date in them.
    links_dated_since = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return "site"


def new_token() -> str:
    return secrets.token_urlsafe(24)


def signup_link_expiry() -> datetime:
    return timezone.now() + SIGNUP_LINK_LIFETIME


class SignupLink(models.Model):
    """Lets one person create an account, and is deleted when they do."""

    token = models.CharField(max_length=64, unique=True, default=new_token, editable=False)
    makes_owner = models.BooleanField(default=False)
    note = models.CharField(max_length=100, blank=True)
    created = models.DateTimeField(auto_now_add=True)
    # The owner's link lasts instead until the site has an owner.
    expires_at = models.DateTimeField(default=signup_link_expiry)

    class Meta:
        ordering = ["-created"]

    def __str__(self) -> str:
        return self.note

    def get_absolute_url(self) -> str:
        return reverse("accounts:welcome", args=[self.token])


class PasswordMail(models.Model):
    """A password link that the worker has yet to mail. The link is made as it goes, so none is ever stored."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    to = models.EmailField()
    language = models.CharField(max_length=8)
    asked_at = models.DateTimeField(default=timezone.now)
    due = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.user)


class Tally(models.Model):
    """A rate limit's count for one person and minute, shared between the processes. See `accounts.rates`."""

    key = models.CharField(max_length=100)
    minute = models.BigIntegerField()
    count = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "minute"], name="one_tally_per_minute")]

    def __str__(self) -> str:
        return f"{self.key}: {self.count}"
