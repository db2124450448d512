"""The GM shows a secret to more readers. It is the only thing that ever widens an audience."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.audiences import Readers, readers_of, union_of
from campaigns.ledger.models import Event
from campaigns.models import Audience
from characters.roster import Roster
from posts import markup
from posts.actions.amending import amending
from posts.actions.steps import intersection_of, introduce_npcs
from posts.actions.storing import post_lone_cards
from posts.actions.transaction import scene_transaction
from posts.models import Card, Passage, Post, Scene
from rules.results import Ref, Result, note

# In a list of secrets to reveal, this key stands for the post's own prose.
WHOLE_POST = "post"


@dataclass
class Secrets:
    """What a post holds that not everyone in its scene may read."""

    prose: bool = False
    passages: list[Passage] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)

    def __bool__(self) -> bool:
        return self.prose or bool(self.passages or self.cards)


def secrets_of(post: Post) -> Secrets:
    cards = post.cards.filter(quoted=False).select_related("event__audience")
    return Secrets(
        post.audience_id is not None and not post.deleted,
        list(post.passages.exclude(audience=None).select_related("audience")),
        [card for card in cards if card.event.audience_id and card.event.kind == Event.Kind.TAG],
    )


def present_at(scene: Scene, post: Post) -> Readers | None:
    """Who was in a private scene when the post was made. Latecomers cannot open it, even if it is revealed."""
    if not scene.private:
        return None
    present = scene.cast.filter(since__lte=max(post.sequence, 0))
    return Readers(frozenset(present.values_list("character__key", flat=True)))


def reveal(viewer: Viewer, scene: Scene, post: Post, keys: Collection[str], to: Collection[str] | None) -> bool:
    """`keys` are of passages and events, or WHOLE_POST; `to` are characters, or None for everyone.

    Rolls that stand in revealed text go with it, unless they were more secret than it. Passages inside do not.
    Returns whether anyone learnt anything.
    """
    campaign_access.require_gm(viewer)
    readers = None if to is None else Readers(frozenset(to))
    # The post is not marked unread, because the reveal's own card tells its new readers.
    with scene_transaction(viewer, scene) as record, amending(record, scene, post, unread=False):
        post.refresh_from_db()
        secrets = secrets_of(post)
        texts: list[Post | Passage] = [post] if secrets.prose and WHOLE_POST in keys else []
        texts += [passage for passage in secrets.passages if passage.key in keys]
        events = [card.event for card in secrets.cards if card.event.key in keys or _stands_in(card, texts)]
        learnt = [_widen(text, "audience", readers) for text in texts] + [_show(event, readers) for event in events]
        if not any(learnt):
            return False
        _widen(post, "reach", readers)
        speaker = [Roster.of(viewer).by_pk[post.character_id].key] if post.character_id else []
        introduce_npcs(viewer, scene, [*speaker, *(key for event in events for key in _named_on(event))], readers)
        # The post may lie many pages back, where nobody would find it.
        audience = Audience.of(viewer.campaign.pk, intersection_of(present_at(scene, post), readers))
        with record.event(Event.Kind.REVEAL, Result(note("reveal")), text=post.key, audience=audience) as told:
            post_lone_cards(record, scene, [told])
    return True


def _stands_in(card: Card, texts: Sequence[Post | Passage]) -> bool:
    if not card.slot or card.event.blind or card.event.result.hidden:
        return False
    here = markup.placeholder(card.slot)
    return any(here in text.html and text.audience_id == card.event.audience_id for text in texts)


def _show(event: Event, readers: Readers | None) -> bool:
    """Reveal an event with its revisions and its void, or the new readers would take an old result for the true one."""
    followers = event.campaign.events.filter(points_at=event, audience=event.audience_id)
    for follower in [one for one in followers if one.kind == Event.Kind.VOID or one.result.revises]:
        _show(follower, readers)
    for post in Post.objects.filter(cards__event=event, cards__quoted=False):
        _widen(post, "reach", readers)
    was_blind, event.blind = event.blind, False
    event.save(update_fields=["blind"])
    return _widen(event, "audience", readers) or was_blind


def _widen(row: Post | Passage | Event, name: str, readers: Readers | None) -> bool:
    audience = getattr(row, name)
    wider = union_of([readers_of(audience), readers])
    if wider == readers_of(audience):
        return False
    setattr(row, name, Audience.of(audience.campaign_id, wider))
    row.save(update_fields=[name])
    return True


def _named_on(event: Event) -> list[str | None]:
    result = event.result
    values = [item for value in result.title.params.values() for item in (value if type(value) is tuple else [value])]
    return [result.actor, result.title.about, *(value.id for value in values if isinstance(value, Ref))]
