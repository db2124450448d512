"""Who may create an account, and who may look after the others."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.db.models import F, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import SignupLink, Site, User
from rules.text import fold

LINK_SESSION_KEY = "signup_link"
NEW_FOR = timedelta(days=3)


def require_owner(user: User | AnonymousUser) -> None:
    if not user.is_superuser:
        raise Http404


def has_owner() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def is_new(user: User) -> bool:
    """A new account has lower limits, since it may be a stranger's."""
    return not user.is_superuser and user.date_joined > timezone.now() - NEW_FOR


def user_named(name: str) -> User | None:
    return User.objects.filter(username_key=fold(name)).first()


def user_for_login(login: str) -> User | None:
    return User.objects.filter(email=login.lower()).first() if "@" in login else user_named(login)


def live_link(token: str) -> SignupLink | None:
    link = SignupLink.objects.filter(token=token).first()
    if link and (has_owner() if link.makes_owner else link.expires_at <= timezone.now()):
        return None
    return link


def link_in(session: SessionBase) -> SignupLink | None:
    """The sign-up link that this visitor opened, unless it has been used, revoked or has expired since."""
    token = session.get(LINK_SESSION_KEY)
    return live_link(token) if token else None


def signup_is_open() -> bool:
    return Site.objects.filter(open_signup=True).exists()


def may_sign_up(session: SessionBase) -> bool:
    return signup_is_open() or link_in(session) is not None


def can_send_mail() -> bool:
    """Without the site's address a mail could link to nothing, not even to the way to confirm or stop it."""
    return bool(settings.EMAIL_URL and settings.SITE_URL)


def with_confirmed_email() -> QuerySet[User]:
    return User.objects.exclude(email="").filter(mailbox__confirmed=F("email"))


def signup_links(owner: User) -> QuerySet[SignupLink]:
    require_owner(owner)
    return SignupLink.objects.filter(makes_owner=False, expires_at__gt=timezone.now())


def accounts(owner: User, matching: str = "") -> QuerySet[User]:
    require_owner(owner)
    return User.objects.filter(username_key__contains=fold(matching)).order_by("username_key")


def can_manage(owner: User, account: User) -> bool:
    """An owner may not manage their own account (a lock-out) or an earlier owner's (a takeover)."""
    return account != owner and (not account.is_superuser or owner.owner_since < account.owner_since)


def other_account_or_404(owner: User, pk: int) -> User:
    account = get_object_or_404(accounts(owner), pk=pk)
    if not can_manage(owner, account):
        raise Http404
    return account


def can_step_down(owner: User) -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exclude(pk=owner.pk).exists()


def removable_owner_or_404(owner: User, pk: int) -> User:
    account = get_object_or_404(accounts(owner), pk=pk, is_superuser=True)
    if not (can_step_down(owner) if account == owner else can_manage(owner, account)):
        raise Http404
    return account
