from collections.abc import Iterable, Mapping
from hashlib import sha256
from operator import attrgetter

from django.core.cache import caches
from django.template.loader import render_to_string
from django.utils.translation import pgettext

from campaigns import access as campaign_access
from campaigns.ledger.models import Event
from campaigns.ledger.voiding import can_void
from core.fields import stored_fields
from posts.cards.display import display_of
from posts.cards.live import LiveParts
from posts.models import Scene
from posts.wording import Wording
from posts.wording.readers import readers_line

# In characters. With the cache's count of entries, it bounds the memory taken.
LARGEST_CACHED = 10_000
_columns = attrgetter(*(field.attname for field in stored_fields(Event)))


class CardRenderer:
    """Draws the cards of one page for one reader."""

    # Whether to draw declarations that were carried out. A scene hides them with CSS, since links lead to them.
    keeps_declarations = True
    # Whether the cards of several characters who do the same are folded into one.
    folds = True

    def __init__(self, wording: Wording, scene: Scene, events: Iterable[Event]) -> None:
        self.wording, self.roster, self.viewer, self.scene = wording, wording.roster, wording.roster.viewer, scene
        self.live = LiveParts(wording, scene, list(events))
        campaign = self.viewer.campaign
        self.manages = campaign_access.can_manage(self.viewer)
        self.scene_url = scene.get_absolute_url()
        self.cache = caches["cards"]
        self.place = (campaign.key, campaign.system, scene.key, wording.language, self.manages)

    def html(self, event: Event, *, quoted: bool = False, live: bool = False, place_audience: int | None = None) -> str:
        """The card says who sees it, unless its place has said so already."""
        secret = event.audience_id is not None and event.audience_id != place_audience
        readers = readers_line(self.roster, event.audience_id) if secret and not event.blind else ""
        foot = self.live.html(event) if live or not quoted else ""
        # The key holds all that the card is drawn from, so nothing is ever invalidated: a change makes another key.
        reason = event.voided_by.text if event.voided_by else None
        inputs = (_columns(event), reason, self.roster.knowledge_digest, self.place, readers, quoted, foot)
        key = sha256(repr(inputs).encode()).hexdigest()
        html: str | None = self.cache.get(key)
        if html is None:
            html = self._draw(event, readers, quoted, foot)
            if len(html) <= LARGEST_CACHED:
                self.cache.set(key, html)
        return html

    def _draw(self, event: Event, readers: str, quoted: bool, foot: str) -> str:
        campaign, scene = self.viewer.campaign.key, self.scene.key
        context = {
            "readers": readers,
            "quoted": quoted,
            "link": f"{self.scene_url}e/{event.key}/",
            "can_reveal": self.manages and event.audience_id and event.kind == "tag",
            "can_void": self.manages and can_void(event),
            "foot": foot,
            "campaign": campaign,
            "scene": scene,
        }
        return _card(event, self.wording, context)


def loose_card(event: Event, wording: Wording) -> str:
    """The card of an event that is in no scene, and so has no links or buttons."""
    return _card(event, wording, dict.fromkeys(("readers", "quoted", "link", "can_reveal", "can_void", "foot"), ""))


def _card(event: Event, wording: Wording, place: Mapping[str, object]) -> str:
    context = {
        "event": event,
        "display": display_of(event.result, wording, blind=event.blind),
        "labels": {
            "declared": pgettext("an action", "Declared"),
            "automatic": pgettext("a move", "Automatic"),
            "imported": pgettext("a roll", "Imported"),
        },
        **place,
    }
    lines = render_to_string("posts/card.html", context, using="jinja2").split("\n")
    return "\n".join(filter(None, map(str.strip, lines)))
