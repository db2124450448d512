import unicodedata
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _


def username_key(username: str) -> str:
    """One spelling for all the ways to type a name. SQLite itself folds case for ASCII only."""
    return unicodedata.normalize("NFKC", username).strip().casefold()


class User(AbstractUser):
    """Someone with an account. The site's owner is the superuser; running a campaign gives no power over accounts."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username_key = models.CharField(max_length=450, unique=True, editable=False)
    language = models.CharField(_("language"), max_length=8, blank=True, choices=settings.LANGUAGES)
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username_key = username_key(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*kwargs["update_fields"], "username_key"]
        super().save(*args, **kwargs)

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username
