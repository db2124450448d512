from collections.abc import Iterable

from django.template.loader import get_template

from campaigns.ledger.models import Event
from posts.cards.faces import face_of
from posts.cards.render import CardRenderer
from posts.models import Scene
from posts.reading.readers import readers_line
from posts.wording import Wording


class PrintedCards(CardRenderer):
    """Cards for paper: open, and with nothing to click."""

    keeps_declarations = False

    def __init__(self, wording: Wording, scene: Scene, events: Iterable[Event], offers: object = None) -> None:
        super().__init__(wording, scene, ())

    def html(self, event: Event, *, quoted: bool = False, live: bool = False, place_audience: int | None = None) -> str:
        secret = event.audience_id is not None and event.audience_id != place_audience and not event.blind
        context = {
            "event": event,
            "face": face_of(event.result, self.wording, blind=event.blind),
            "readers": readers_line(self.roster, event.audience_id) if secret else "",
            "quoted": quoted,
        }
        return " ".join(get_template("chronicle/book/card.html").render(context).split())
