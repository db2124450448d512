from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts import access, history
from accounts.models import SignupLink, Site, User


class LinkSpent(Exception):
    """Someone else used the sign-up link first."""


def owner_link() -> SignupLink | None:
    """The link that creates the owner's account, for as long as the site has no owner."""
    if access.has_owner():
        return None
    return SignupLink.objects.filter(makes_owner=True).first() or SignupLink.objects.create(makes_owner=True)


def spend_link(link: SignupLink, user: User) -> None:
    # If two people use one link at once, only one of them deletes the row.
    deleted, _ = SignupLink.objects.filter(pk=link.pk).delete()
    if not deleted:
        raise LinkSpent
    if link.makes_owner:
        set_owner(user, is_owner=True)


def make_link(owner: User, note: str) -> SignupLink:
    access.require_owner(owner)
    return SignupLink.objects.create(note=note)


def revoke_link(owner: User, pk: int) -> None:
    access.signup_links(owner).filter(pk=pk).delete()


def set_open_signup(owner: User, *, is_open: bool) -> None:
    access.require_owner(owner)
    Site.objects.update_or_create(pk=1, defaults={"open_signup": is_open})


def set_owner(user: User, *, is_owner: bool) -> None:
    user.is_superuser = user.is_staff = is_owner
    user.made_owner_at = timezone.now() if is_owner else None
    user.save(update_fields=["is_superuser", "is_staff", "made_owner_at"])


def reset_path(user: User) -> str:
    """Where this user can choose a new password, once. Whoever holds it can take the account."""
    key = default_token_generator.make_token(user)
    return reverse("account_reset_password_from_key", kwargs={"uidb36": user_pk_to_url_str(user), "key": key})


def choose_language(user: User, language: str) -> None:
    user.language = language
    user.save(update_fields=["language"])


def save_preferences(user: User, *, language: str, time_zone: str) -> None:
    user.language, user.time_zone = language, time_zone
    user.save(update_fields=["language", "time_zone"])


@transaction.atomic
def change_email(user: User, email: str) -> None:
    if email != user.email:
        # Recorded before the change, so that the mail goes to the old address.
        history.record(user, history.Kind.EMAIL_CHANGED, by=user)
    user.email = email
    user.save(update_fields=["email"])
    # allauth keeps its own list, by which an old address would still sign in and get reset links.
    EmailAddress.objects.filter(user=user).exclude(email=email).delete()
    if email:
        EmailAddress.objects.get_or_create(user=user, email=email, defaults={"primary": True})
