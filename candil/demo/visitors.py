"""The two accounts that anyone may enter a demo with, and the tables that they sit at."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Site, User
from campaigns.access import Viewer
from candil.demo import adverts, samples

GM = "Marta"
PLAYER = "Lucía"


@transaction.atomic
def seat() -> None:
    # A new account has lower limits.
    joined = timezone.now() - timedelta(days=365)
    gm, player = (
        User.objects.create_user(name, time_zone="Europe/Madrid", date_joined=joined) for name in (GM, PLAYER)
    )
    for name in samples.NAMES:
        stage = samples.play_sample(name, gm, player)
        adverts.publish(Viewer.of(stage.gm), name)
    Site.objects.update_or_create(pk=1, defaults={"advert_signup": True})
