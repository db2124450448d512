"""Answering an advert also lets someone create an account, if the site's owner allows it."""

from django.forms import Form
from django.http import HttpRequest

from accounts.adapter import AccountAdapter
from accounts.models import User
from campaigns.signup import InvitationAdapter
from recruiting import access
from recruiting.models import Advert

ADVERT_SESSION_KEY = "advert"


def advert_being_answered(request: HttpRequest) -> Advert | None:
    key = request.session.get(ADVERT_SESSION_KEY)
    return access.open_adverts().filter(key=key).first() if key and access.strangers_may_apply() else None


class AdvertAdapter(InvitationAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return super().is_open_for_signup(request) or advert_being_answered(request) is not None

    def save_user(self, request: HttpRequest, user: User, form: Form, commit: bool = True) -> User:
        if super().is_open_for_signup(request) or advert_being_answered(request) is None:
            return super().save_user(request, user, form, commit)
        # No invitation is there to be counted.
        saved: User = AccountAdapter.save_user(self, request, user, form, commit)
        return saved
