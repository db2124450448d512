from collections.abc import Iterable
from dataclasses import replace

from django.template.loader import get_template
from django.urls import reverse

from campaigns.ledger.models import Event
from posts.cards import revisions
from posts.cards.display import CardDisplay, RollDisplay, display_of
from posts.cards.render import CardRenderer
from posts.models import Scene
from posts.wording import Wording
from posts.wording.readers import readers_line

# Of the cards that keep a map, a book prints it on these: once when it is laid out, and once for each round.
_WITH_THEIR_MAP = ("map.shown", "fight.starts", "round.starts", "fight.ends")


class PrintedCards(CardRenderer):
    """Cards for paper: open, and with nothing to click."""

    keeps_declarations = folds = False

    def __init__(self, wording: Wording, scene: Scene, events: Iterable[Event]) -> None:
        super().__init__(wording, scene, ())
        self.revisions = revisions.of_cards(events, wording)

    def html(self, event: Event, *, quoted: bool = False, live: bool = False, place_audience: int | None = None) -> str:
        if event.kind == Event.Kind.VOID:  # the card that it voids says so
            return ""
        secret = event.audience_id is not None and event.audience_id != place_audience and not event.blind
        display = display_of(event.result, self.wording, blind=event.blind)
        mapped = display.mapped and event.result.title.code in _WITH_THEIR_MAP and not (quoted or event.undone)
        place = [self.viewer.campaign.key, self.scene.key, event.key]
        context = {
            "map": reverse("posts:map_then", args=place) if mapped else "",
            "event": event,
            "display": display,
            "lines": _lines_beyond_the_gist(display),
            "readers": readers_line(self.roster, event.audience_id) if secret else "",
            "quoted": quoted,
            "revisions": self.revisions.get(event.pk, []),
            "replaced": any(one.whole for one in self.revisions.get(event.pk, [])),
        }
        return " ".join(get_template("chronicle/book/card.html").render(context).split())


def _lines_beyond_the_gist(display: CardDisplay) -> list[RollDisplay | str]:
    """On screen, an open card repeats its one-line summary. A book prints both, so it drops the repeats."""
    lines = [line for line in display.lines if not isinstance(line, str) or line.removesuffix(".") not in display.gist]
    if display.outcome and sum(isinstance(line, RollDisplay) for line in lines) == 1:
        return [line if isinstance(line, str) else replace(line, heading="", verdict="") for line in lines]
    return lines
