"""Whether the story has moved on since a card. Such a card stays where it is, and cannot move into a post."""

from dataclasses import replace

from campaigns.access import Viewer
from posts import access
from posts.markup.brackets import REFERENCE
from posts.models import Card, Scene
from posts.writing.draft import Writing
from rules.results import DECLARATION

_TURNING_POINTS = ("fight.starts", "fight.ends", "round.starts", "round.passes", "time", "time.for")


def is_overtaken(viewer: Viewer, scene: Scene, card: Card, *, sparing: int = 0) -> bool:
    """Whether this reader has seen more than `sparing` turning points since the card, such as a new round."""
    later = access.cards(viewer, scene).filter(post__sequence__gt=card.post.sequence, event__voided_by=None)
    turns = later.filter(event__card__title__code__in=_TURNING_POINTS).order_by().values_list("pk")
    return len(turns[: sparing + 1]) > sparing


def without_leftovers(viewer: Viewer, scene: Scene, draft: Writing) -> Writing:
    """Drop references to old rolls from a draft that has nothing else: its author will not want them days later."""
    keys = REFERENCE.findall(draft.text)
    if not keys or REFERENCE.sub("", draft.text).strip():
        return draft
    cards = access.cards(viewer, scene).filter(event__campaign=viewer.campaign, event__key__in=keys)
    # A declaration only happens as its round ends, which is when there is something to write about.
    old = {
        card.event.key
        for card in cards.select_related("post")
        if is_overtaken(viewer, scene, card, sparing=card.event.result.verb == DECLARATION)
    }
    text = REFERENCE.sub(lambda found: "" if found[1] in old else found[0], draft.text)
    return replace(draft, text=text.lstrip()) if old else draft
