"""Signed links. Each names an account and an address, and expires."""

from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.urls import reverse
from django.utils import timezone

from accounts.models import Site, User
from notices.models import Address

CONFIRM = "notices:confirm"
UNSUBSCRIBE = "notices:unsubscribe"
# A mail that has lain unread for a season must still unsubscribe.
LIFETIME = {CONFIRM: timedelta(days=7), UNSUBSCRIBE: timedelta(days=90)}


def absolute(path: str) -> str:
    return f"{settings.SITE_URL}{path}"


def signed(route: str, user: User, email: str = "") -> str:
    token = _signer(route).sign(f"{user.pk}.{Address.digest_of(email or user.email)}")
    return absolute(reverse(route, args=[token]))


def read(route: str, token: str) -> tuple[User | None, str] | None:
    """The account, if it is still there, and the address's digest. None for a link that is false or has expired."""
    if (value := _unsign(route, token)) is None:
        return None
    pk, digest = value.split(".")
    return User.objects.filter(pk=pk).first(), digest


def _signer(route: str) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"{route}:dated", sep=".")


def _unsign(route: str, token: str) -> str | None:
    with suppress(signing.BadSignature):
        return _signer(route).unsign(token, max_age=LIFETIME[route])
    # Links that were mailed with no date count from the day on which the site began to date them.
    if Site.objects.filter(links_dated_since__gt=timezone.now() - LIFETIME[route]).exists():
        with suppress(signing.BadSignature):
            return signing.Signer(salt=route, sep=".").unsign(token)
    return None
