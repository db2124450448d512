"""Moving the cards that were rolled first into the post that tells of them.

The place where each stood alone stays, empty, so that a poll that has reached it goes on from there.
"""

from collections.abc import Iterable, Sequence

from campaigns.access import Viewer
from campaigns.audiences import Readers, readers_of
from campaigns.ledger.models import Event
from posts import access, markup
from posts.cards.overtaken import is_overtaken
from posts.models import Card, Passage, Post, Scene, Voice
from posts.writing.addressing import ReadersBySlot
from rules.results import DECLARATION

# For each reference's slot: the card, and then its author's revisions of it.
MovedCards = dict[str, list[Card]]


def cards_to_move(
    viewer: Viewer, scene: Scene, written: markup.ParsedPost, referred: dict[str, Card], places: ReadersBySlot
) -> MovedCards:
    """The referenced cards that move into the new post. Any other reference only quotes its card."""
    moved: MovedCards = {}
    taken: set[int] = set()
    for reference in written.references:
        card = referred.get(reference.slot)
        if (
            card
            and card.pk not in taken
            and not reference.quoted
            and _may_move(viewer, card, places[reference.passage])
            and not is_overtaken(viewer, scene, card)
        ):
            moved[reference.slot] = [card]
            taken.add(card.pk)
    place_of = {reference.slot: places[reference.passage] for reference in written.references}
    for slot, cards in moved.items():
        for card in _revisions(viewer, scene, cards[0]):
            if card.pk not in taken and _may_move(viewer, card, place_of[slot]):
                cards.append(card)
                taken.add(card.pk)
    return moved


def events_of(moved: MovedCards) -> list[Event]:
    return [card.event for cards in moved.values() for card in cards]


def add_placeholders(moved: MovedCards, pieces: Iterable[Post | Passage]) -> None:
    """Add a placeholder right after each roll for the revisions that move with it."""
    for piece in pieces:
        for slot, cards in moved.items():
            room = "".join(markup.placeholder(each) for each in _slots(slot, cards))
            piece.html = piece.html.replace(markup.placeholder(slot), room)


def move_in(moved: MovedCards, post: Post) -> None:
    for slot, cards in moved.items():
        for card, each in zip(cards, _slots(slot, cards), strict=True):
            if card.event.result.verb == DECLARATION:  # What became of it stands beside it, and goes with it.
                Card.objects.filter(post=card.post_id, event__points_at=card.event_id, quoted=False).update(post=post)
            card.post, card.slot = post, each
            card.save(update_fields=["post", "slot"])


def _slots(slot: str, cards: Sequence[Card]) -> list[str]:
    return [slot, *(f"{slot}v{number}" for number in range(1, len(cards)))]


def _may_move(viewer: Viewer, card: Card, place: Readers | None) -> bool:
    """The author's lone card moves only where all its readers read, or they would learn that a secret exists."""
    if card.post.voice != Voice.NONE or not access.is_author(viewer, card.post) or card.event.kind != Event.Kind.TAG:
        return False
    readers = readers_of(card.event.audience)
    return place is None or (readers is not None and readers | place == place)


def _revisions(viewer: Viewer, scene: Scene, card: Card) -> list[Card]:
    """The cards that revise this one, oldest first. Includes other people's, since the author's may follow them."""
    found: list[Card] = []
    latest = [card]
    while latest:
        pointing = access.cards(viewer, scene).filter(event__points_at__in=[each.event_id for each in latest])
        tags = pointing.filter(event__kind=Event.Kind.TAG).select_related("post", "event__audience")
        latest = [each for each in tags if each.event.result.revises]
        found += latest
    return sorted(found, key=lambda each: each.event_id)
