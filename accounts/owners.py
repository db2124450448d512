"""What an owner may do to other accounts. Each use leaves a record that the account's holder sees."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.http import Http404
from django.utils import timezone

from accounts import access, actions, history, signals
from accounts.history import Kind
from accounts.models import AccountEvent, SignupLink, User


def make_reset_link(owner: User, pk: int) -> str:
    user = access.other_account_or_404(owner, pk)
    history.record(user, Kind.RESET_LINK, by=owner)
    return actions.reset_path(user)


@transaction.atomic
def set_suspended(owner: User, pk: int, *, suspended: bool) -> User:
    _lock_as_owner(owner)
    user = access.other_account_or_404(owner, pk)
    if user.is_active == suspended:
        user.is_active = not suspended
        user.save(update_fields=["is_active"])
        history.record(user, Kind.SUSPENDED if suspended else Kind.REINSTATED, by=owner)
        if suspended:
            signals.user_suspended.send(User, user=user)
            if user.is_superuser:
                _revoke_links_known_to(user)
    return user


@transaction.atomic
def make_owner(owner: User, pk: int) -> None:
    _lock_as_owner(owner)
    user = access.other_account_or_404(owner, pk)
    if not user.is_superuser:
        actions.set_owner(user, is_owner=True)
        history.record(user, Kind.MADE_OWNER, by=owner)


@transaction.atomic
def unmake_owner(owner: User, pk: int) -> None:
    """An owner may step down too, if another stays."""
    _lock_as_owner(owner)
    user = access.removable_owner_or_404(owner, pk)
    actions.set_owner(user, is_owner=False)
    history.record(user, Kind.UNMADE_OWNER, by=owner)
    _revoke_links_known_to(user)


def _lock_as_owner(owner: User) -> None:
    """One change of owners at a time, or two could step down together and leave none."""
    owners = User.objects.select_for_update(no_key=True).filter(is_superuser=True, is_active=True).order_by("pk")
    if owner not in owners:
        raise Http404


def _revoke_links_known_to(former: User) -> None:
    SignupLink.objects.filter(makes_owner=False).delete()
    now = timezone.now()
    since = now - timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
    made = AccountEvent.objects.filter(kind=Kind.RESET_LINK, by=former, created_at__gt=since)
    # Django's password links stop working when the account's last sign-in changes.
    User.objects.filter(pk__in=made.values("user")).update(last_login=now)
