from collections.abc import Iterable

from django.template.loader import get_template
from django.urls import reverse

from campaigns import access as campaign_access
from campaigns.ledger.models import Event
from campaigns.ledger.voiding import can_void
from posts.cards.faces import face_of
from posts.cards.live import LiveParts
from posts.models import Scene
from posts.reading.readers import readers_line
from posts.wording import Wording


class CardRenderer:
    """Draws the cards of one page for one reader."""

    def __init__(self, wording: Wording, scene: Scene, events: Iterable[Event]) -> None:
        self.wording, self.roster, self.viewer, self.scene = wording, wording.roster, wording.roster.viewer, scene
        self.live = LiveParts(wording, scene, list(events))

    def html(self, event: Event, *, quoted: bool = False, live: bool = False, place_audience: int | None = None) -> str:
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
            "live": self.live.html(event) if live or not quoted else "",
            "viewer": self.viewer,
            "scene": self.scene,
        }
        return get_template("posts/card.html").render(context).strip()
