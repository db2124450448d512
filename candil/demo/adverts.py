"""The samples' adverts, with a cover each and an application that waits for the GM."""

import tomllib
from datetime import timedelta
from pathlib import Path

from accounts.models import User
from campaigns import faces
from campaigns.access import Viewer, seats_of
from campaigns.models import Campaign
from campaigns.pictures import redraw
from candil.demo.covers import cover
from recruiting.actions.adverts import save_advert
from recruiting.actions.applications import apply
from recruiting.models import today


def publish(gm: User) -> None:
    samples = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    for seat in seats_of(gm).filter(campaign__system__in=samples):
        viewer, sample = Viewer.of(seat), samples[seat.campaign.system]
        Campaign.objects.filter(pk=seat.campaign_id).update(public=sample.get("public", False))
        faces.change_face(viewer, accent=sample["accent"], language="es", cover=redraw(cover(sample["cover"])))
        fields = {name: sample[name] for name in ("text", "seats", "pace", "content_notes", "questions")}
        advert = save_advert(viewer, **fields, closes_on=today() + timedelta(days=sample["days"]), published=True)
        if name := sample.get("applicant"):
            answers = zip(advert.questions.splitlines(), sample["answers"], strict=True)
            apply(User.objects.create_user(name), advert, list(answers))
