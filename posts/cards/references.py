"""The cards that a text refers to with [#key]."""

from campaigns.access import Viewer
from campaigns.ledger.models import Event
from posts import access, markup
from posts.cards.overtaken import is_overtaken
from posts.models import Card, Scene
from rules.results import ASIDE, DECLARATION


def referred_cards(viewer: Viewer, scene: Scene, written: markup.ParsedPost) -> dict[str, Card]:
    """By slot, the cards of this scene that the text refers to and its author may see. Other references are text."""
    if not written.references:
        return {}
    keys = {reference.key for reference in written.references}
    cards = access.cards(viewer, scene).filter(event__campaign=viewer.campaign, event__key__in=keys)
    by_key = {
        card.event.key: _declared_result(viewer, scene, card)
        for card in cards.select_related("post", "event__audience")
    }
    return {reference.slot: by_key[reference.key] for reference in written.references if reference.key in by_key}


def _declared_result(viewer: Viewer, scene: Scene, card: Card) -> Card:
    """For a declaration whose round is over, the card of its result. Otherwise, the card itself."""
    if (
        card.event.kind != Event.Kind.TAG
        or card.event.result.verb != DECLARATION
        or not is_overtaken(viewer, scene, card)
    ):
        return card
    results = access.cards(viewer, scene).filter(
        event__points_at=card.event_id, event__kind=Event.Kind.TAG, event__voided_by=None
    )
    return next(
        (one for one in results.select_related("post", "event__audience") if one.event.result.verb != ASIDE), card
    )
