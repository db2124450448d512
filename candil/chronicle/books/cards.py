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
        face = face_of(event.result, self.wording, blind=event.blind)
        context = {
            "event": event,
            "face": face,
            # On a screen, the gist is for a card that is closed.
            "lines": [
                line for line in face.lines if not isinstance(line, str) or line.removesuffix(".") not in face.gist
            ],
            "readers": readers_line(self.roster, event.audience_id) if secret else "",
            "quoted": quoted,
        }
        return " ".join(get_template("chronicle/book/card.html").render(context).split())
