"""Signed links. Each names an account and an address, and none expires: an old mail must still unsubscribe."""

from django.conf import settings
from django.core import signing
from django.urls import reverse

from candil.accounts.models import User
from candil.notices.models import Address

CONFIRM = "notices:confirm"
UNSUBSCRIBE = "notices:unsubscribe"


def absolute(path: str) -> str:
    return f"{settings.SITE_URL}{path}"


def signed(route: str, user: User) -> str:
    token = signing.Signer(salt=route, sep=".").sign(f"{user.pk}.{Address.digest_of(user.email)}")
    return absolute(reverse(route, args=[token]))


def read(route: str, token: str) -> tuple[User | None, str] | None:
    """The account, if it is still there, and the address's digest. None for a link that this site did not make."""
    try:
        pk, digest = signing.Signer(salt=route, sep=".").unsign(token).split(".")
    except signing.BadSignature:
        return None
    return User.objects.filter(pk=pk).first(), digest
