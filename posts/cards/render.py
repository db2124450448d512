from collections.abc import Iterable
from hashlib import sha256
from operator import attrgetter

from django.template.loader import get_template
from django.urls import reverse
from django.utils.safestring import mark_safe

from campaigns import access as campaign_access
from campaigns.ledger.models import Event
from campaigns.ledger.stored import Unparsed
from campaigns.ledger.voiding import can_void
from posts.cards.faces import face_of
from posts.cards.kept import kept
from posts.cards.live import LiveParts
from posts.models import Scene
from posts.wording import Wording
from posts.wording.readers import readers_line

# Where the part that changes goes. No text can hold it, since all text is escaped.
_LIVE = mark_safe("<!-- live -->")
# No card shows them, and they never change.
UNDRAWN = ("campaign", "sequence", "created_at")
_columns = attrgetter(*(field.attname for field in Event._meta.concrete_fields if field.name not in (*UNDRAWN, "card")))


class CardRenderer:
    """Draws the cards of one page for one reader."""

    # Those that have been carried out. A page hides them by its styles, since links and live updates lead to them.
    keeps_declarations = True

    def __init__(self, wording: Wording, scene: Scene, events: Iterable[Event]) -> None:
        self.wording, self.roster, self.viewer, self.scene = wording, wording.roster, wording.roster.viewer, scene
        self.live = LiveParts(wording, scene, list(events))
        campaign = self.viewer.campaign
        self.manages = campaign_access.can_manage(self.viewer)
        self.place = (campaign.key, campaign.system, scene.key, wording.language, self.manages)

    def html(self, event: Event, *, quoted: bool = False, live: bool = False, place_audience: int | None = None) -> str:
        """The card says who sees it, unless its place has said so already."""
        secret = event.audience_id is not None and event.audience_id != place_audience
        readers = readers_line(self.roster, event.audience_id) if secret and not event.blind else ""
        html = kept(
            (_contents(event), self.roster.knowledge_digest, self.place, readers, quoted),
            lambda: self._draw(event, readers, quoted),
        )
        return html.replace(_LIVE, self.live.html(event) if live or not quoted else "")

    def _draw(self, event: Event, readers: str, quoted: bool) -> str:
        campaign, scene = self.viewer.campaign.key, self.scene.key
        context = {
            "event": event,
            "face": face_of(event.result, self.wording, blind=event.blind),
            "readers": readers,
            "quoted": quoted,
            "url": reverse("posts:card", args=[campaign, scene, event.key]),
            "can_reveal": self.manages and event.audience_id and event.kind == "tag",
            "can_void": self.manages and can_void(event),
            "live": _LIVE,
            "campaign": campaign,
            "scene": scene,
        }
        lines = get_template("posts/card.html").render(context).split("\n")
        return "\n".join(filter(None, map(str.strip, lines)))


def _contents(event: Event) -> tuple[object, ...]:
    """All that a card shows of its event."""
    result = event.card.text if isinstance(event.card, Unparsed) else repr(event.card)
    reason = event.voided_by.text if event.voided_by else None
    return (*_columns(event), sha256(result.encode()).digest(), reason)
