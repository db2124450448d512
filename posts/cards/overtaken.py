"""Whether the story has moved on since a card. Such a card stays where it is, and cannot move into a post."""

from campaigns.access import Viewer
from posts import access
from posts.models import Card, Scene

_TURNING_POINTS = ("fight.starts", "fight.ends", "round.starts", "round.passes", "time", "time.for")


def is_overtaken(viewer: Viewer, scene: Scene, card: Card, *, sparing: int = 0) -> bool:
    """Whether this reader has seen more than `sparing` turning points since the card, such as a new round."""
    later = access.cards(viewer, scene).filter(post__sequence__gt=card.post.sequence, event__voided_by=None)
    turns = later.filter(event__card__title__code__in=_TURNING_POINTS).order_by().values_list("pk")
    return len(turns[: sparing + 1]) > sparing
