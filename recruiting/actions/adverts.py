from typing import Any, cast

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import access as account_access
from accounts.models import Site, User
from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.actions import TableError, lock_as_gm
from campaigns.models import Role
from recruiting import access, limits
from recruiting.models import Advert


@transaction.atomic
def save_advert(viewer: Viewer, **fields: Any) -> Advert:
    """Create the campaign's advert, or change these fields of it."""
    lock_as_gm(viewer)
    user = cast(User, viewer.user)
    advert = access.advert_of(viewer) or Advert(campaign=viewer.campaign)
    was_open = advert.is_open
    if fields.get("published") and not advert.published:
        if advert.taken_down:
            raise TableError(_("An owner of the site took this advert down, and only an owner can allow it again."))
        run = campaign_access.seats_of(user).filter(role=Role.GM).values("campaign")
        limits.ADVERTS.require(user, Advert.objects.filter(campaign__in=run, published=True).count())
    for name, value in fields.items():
        setattr(advert, name, value)
    if advert.is_open and not was_open:
        advert.opened_at = timezone.now()
    advert.author = user
    advert.save()
    return advert


def set_advert_signup(owner: User, *, allowed: bool) -> None:
    account_access.require_owner(owner)
    Site.objects.update_or_create(pk=1, defaults={"advert_signup": allowed})
