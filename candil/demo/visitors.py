"""The two accounts that anyone may enter a demo with."""

from django.conf import settings
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import translation

from accounts.models import Site, User
from candil.demo import adverts, samples

GM = "Marta"
PLAYER = "Lucía"


@transaction.atomic
def seat() -> None:
    gm, player = (User.objects.create_user(name, time_zone="Europe/Madrid") for name in (GM, PLAYER))
    with translation.override("es"):
        samples.build(gm, player)
        adverts.publish(gm)
    Site.objects.update_or_create(pk=1, defaults={"advert_signup": True})


def enter(request: HttpRequest, name: str) -> HttpResponse:
    login(request, get_object_or_404(User, username=name))
    return redirect(settings.LOGIN_REDIRECT_URL)
