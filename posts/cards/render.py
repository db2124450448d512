from collections import defaultdict
from collections.abc import Iterable

from django.template.loader import get_template
from django.urls import reverse

from campaigns import access as campaign_access
from campaigns.ledger.models import Event
from campaigns.ledger.voiding import can_void
from characters.models import Offer
from posts import access
from posts.cards.faces import face_of
from posts.models import Scene
from posts.reading.readers import readers_line
from posts.wording import Wording


class CardRenderer:
    """Draws the cards of one page for one reader."""

    def __init__(self, wording: Wording, scene: Scene, events: Iterable[Event]) -> None:
        self.wording, self.roster, self.viewer, self.scene = wording, wording.roster, wording.roster.viewer, scene
        self.offers: dict[int, list[Offer]] = defaultdict(list)
        if asking := [event for event in events if event.card and event.card.get("offers")]:
            for offer in Offer.objects.filter(event__in=asking):
                self.offers[offer.event_id].append(offer)

    def html(self, event: Event, *, quoted: bool = False, place_audience: int | None = None) -> str:
        """The card says who sees it, unless its place has said so already."""
        secret = event.audience_id is not None and event.audience_id != place_audience
        context = {
            "event": event,
            "face": face_of(event.result, self.wording, blind=event.blind),
            "readers": readers_line(self.roster, event.audience_id) if secret and not event.blind else "",
            "quoted": quoted,
            "url": reverse("posts:card", args=[self.viewer.campaign.key, self.scene.key, event.key]),
            "can_reveal": campaign_access.can_manage(self.viewer) and event.audience_id and event.kind == "tag",
            "can_void": campaign_access.can_manage(self.viewer) and can_void(event),
            "offers": [] if quoted or event.voided_by_id else self._offers(event),
            "viewer": self.viewer,
            "scene": self.scene,
        }
        return get_template("posts/card.html").render(context).strip()

    def _offers(self, event: Event) -> list[dict[str, object]]:
        roster, can_post = self.roster, access.can_post(self.viewer, self.scene)
        return [
            {
                "key": offer.key,
                "title": self.wording.note(offer.title),
                "for_gm": offer.to_id is None,
                "open": offer.open,
                "answered": offer.answer_id is not None,
                "mine": can_post and access.is_asked(self.viewer, offer),
            }
            for offer in self.offers[event.pk]
            if (roster.knows(roster.by_pk[offer.to_id].key) if offer.to_id else self.viewer.is_gm)
        ]
