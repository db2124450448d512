"""The samples' adverts, with a cover each and an application that waits for the GM."""

from datetime import timedelta

from accounts.models import User
from campaigns import faces
from campaigns.access import Viewer
from campaigns.models import Campaign
from campaigns.pictures import redraw
from candil.demo import samples
from candil.demo.covers import cover
from recruiting.actions.adverts import save_advert
from recruiting.actions.applications import apply
from recruiting.models import today


def publish(gm: Viewer, name: str) -> None:
    sample = samples.read("adverts")[name]
    Campaign.objects.filter(pk=gm.campaign.pk).update(public=sample.get("public", False))
    faces.change_face(gm, accent=sample["accent"], language=gm.campaign.language, cover=redraw(cover(sample["cover"])))
    fields = {field: sample[field] for field in ("text", "seats", "pace", "content_notes", "questions")}
    advert = save_advert(gm, **fields, closes_on=today() + timedelta(days=sample["days"]), published=True)
    if applicant := sample.get("applicant"):
        answers = zip(advert.questions.splitlines(), sample["answers"], strict=True)
        apply(User.objects.create_user(applicant), advert, list(answers))
