"""Shows the GM the offers that editing a sheet has caused. A template tag, since `characters` cannot import `posts`."""

from typing import Any

from django import template
from django.db.models import OuterRef, Subquery

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ledger.models import Event
from characters.models import Character, Offer
from characters.roster import Roster
from posts import access
from posts.models import Post, Scene
from posts.wording import Wording

register = template.Library()


@register.inclusion_tag("posts/sheet_offers.html", takes_context=True)
def sheet_offers(context: template.Context, character: Character | None = None) -> dict[str, Any]:
    viewer: Viewer = context["viewer"]
    if not campaign_access.can_manage(viewer):
        return {}
    waiting = Offer.objects.filter(
        event__campaign=viewer.campaign, event__kind=Event.Kind.EDIT, event__voided_by=None, open=True
    )
    offers = list(waiting.filter(tag__contains=f"#{character.key}") if character else waiting)
    scenes, wording = _by_latest_post(viewer) if offers else [], Wording(Roster.of(viewer))
    rows = [(offer, wording.note(offer.title), _scene_for(viewer, offer, scenes)) for offer in offers]
    return {"offers": rows, "viewer": viewer, "csrf_token": context.get("csrf_token")}


def _by_latest_post(viewer: Viewer) -> list[Scene]:
    latest = Post.objects.filter(scene=OuterRef("pk")).order_by("-sequence").values("sequence")[:1]
    scenes = access.scenes(viewer).filter(closed=False, out_of_character=False)
    return list(scenes.order_by(Subquery(latest).desc(nulls_last=True), "-pk"))


def _scene_for(viewer: Viewer, offer: Offer, scenes: list[Scene]) -> Scene | None:
    """The scene for the offer's card: the most recently active that has the character, or else any."""
    theirs = (scene for scene in scenes if any(f"#{key}" in offer.tag for key in access.cast(viewer, scene)))
    return next(theirs, scenes[0] if scenes else None)
