"""Who may create an account, and who may look after the others."""

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.access import invitation_in
from candil.accounts.models import SignupLink, Site, User
from rules.text import fold

LINK_SESSION_KEY = "signup_link"


def require_owner(user: User | AnonymousUser) -> None:
    if not user.is_superuser:
        raise Http404


def has_owner() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def user_named(name: str) -> User | None:
    return User.objects.filter(username_key=fold(name)).first()


def live_link(token: str) -> SignupLink | None:
    link = SignupLink.objects.filter(token=token).first()
    if link and link.makes_owner and has_owner():
        return None
    return link


def link_in(session: SessionBase) -> SignupLink | None:
    """The sign-up link that this visitor opened, unless it has been used or revoked since."""
    token = session.get(LINK_SESSION_KEY)
    return live_link(token) if token else None


def signup_is_open() -> bool:
    return Site.objects.filter(open_signup=True).exists()


def may_sign_up(session: SessionBase) -> bool:
    return signup_is_open() or link_in(session) is not None or invitation_in(session) is not None


def can_send_mail() -> bool:
    return bool(settings.EMAIL_URL)


def signup_links(owner: User) -> QuerySet[SignupLink]:
    require_owner(owner)
    return SignupLink.objects.filter(makes_owner=False)


def accounts(owner: User, matching: str = "") -> QuerySet[User]:
    require_owner(owner)
    return User.objects.filter(username_key__contains=fold(matching)).order_by("username_key")


def other_account_or_404(owner: User, pk: int) -> User:
    """Never the owner's own, or they could lock themselves out."""
    return get_object_or_404(accounts(owner).exclude(pk=owner.pk), pk=pk)
