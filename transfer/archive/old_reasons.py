"""Older archives hold Candil's own reasons for an edit as text, in the language of whoever made the edit."""

from django.db.models import Q

from campaigns.ledger.models import Event
from campaigns.models import Campaign
from characters.models import ExperienceRequest


def replace_reason_texts(campaign: Campaign) -> None:
    """A GM may have typed the same words, so the event must also have done what they say."""
    spent = ExperienceRequest.objects.filter(character__campaign=campaign).values("event")
    for code, texts, did_it in (
        ("guided", ("Made with the guide", "Creación guiada"), Q(changes__field="status", changes__after="submitted")),
        ("approved", ("Approved", "Ficha aprobada"), Q(changes__field="status", changes__after="active")),
        ("experience", ("Experience spent", "Experiencia gastada"), Q(pk__in=spent)),
    ):
        campaign.events.filter(did_it, kind=Event.Kind.EDIT, text__in=texts).update(reason_code=code, text="")
