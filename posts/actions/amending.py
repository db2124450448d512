"""Noting who sees a post change, and who gains something to read by it.

It compares the post as each reader gets it before and after, so a change that someone cannot see leaves them no trace.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser

from campaigns.access import Viewer
from campaigns.audiences import Readers
from campaigns.ledger.recording import Recording
from campaigns.models import Audience, Member
from characters.roster import Roster
from posts import access
from posts.models import Addition, Amendment, Card, Post, Scene
from posts.reading.rendering import render_posts
from posts.unread.gains import Words, is_gain, is_loss


@dataclass(frozen=True)
class _Copy:
    """A post as one reader gets it."""

    look: tuple[object, ...]
    words: Words


@contextmanager
def amending(record: Recording, scene: Scene, post: Post, *, unread: bool = True) -> Iterator[None]:
    """Wrap a change to a post. With `unread`, it becomes unread for those who gain something to read."""
    members = list(record.campaign.members.present().select_related("user"))
    before = _copies(record, scene, post, members)
    yield
    after = _copies(record, scene, post, members)
    changed = [reader for reader in before if before[reader].look != after[reader].look]
    if not changed:
        return
    seated = [member for member in changed if member]
    readers = None if None in changed else Readers(members=frozenset(member.key for member in seated))
    audience = Audience.of(scene.campaign_id, readers)
    amendment = Amendment.objects.create(scene=scene, post=post, sequence=record.sequence, audience=audience)
    gainers = [one for one in seated if unread and one != record.by and is_gain(before[one].words, after[one].words)]
    losers = [one for one in seated if is_loss(before[one].words, after[one].words)]
    Addition.objects.filter(post=post, member__in=gainers + losers).delete()
    Addition.objects.bulk_create(Addition(member=member, post=post, amendment=amendment) for member in gainers)


def note_voids(record: Recording, struck: Collection[tuple[int, int | None]]) -> None:
    """Store an Amendment for each voided card. `struck` pairs each event's id with the id of its void's audience."""
    cards = Card.objects.filter(event__in={event for event, _audience in struck}, quoted=False)
    places = {event: (scene, post) for event, scene, post in cards.values_list("event", "post__scene", "post")}
    Amendment.objects.bulk_create(
        Amendment(scene_id=scene, post_id=post, sequence=record.sequence, audience_id=audience)
        for (scene, post), audience in {(places[event], audience) for event, audience in struck if event in places}
    )


def _copies(record: Recording, scene: Scene, post: Post, members: list[Member]) -> dict[Member | None, _Copy]:
    """The post as each member gets it. The key None is a visitor, who is in no audience."""
    viewers = [Viewer(record.campaign, None, AnonymousUser()), *map(Viewer.of, members)]
    return {viewer.member: _copy(viewer, scene, post.pk) for viewer in viewers}


def _copy(viewer: Viewer, scene: Scene, pk: int) -> _Copy:
    post = access.posts(viewer, scene).filter(pk=pk).first()
    if post is None:
        return _Copy((), Words.of(()))
    [shown], roster = render_posts(viewer, scene, [post]), Roster.of(viewer)
    pieces = [(post.plain, post.html, post.audience_id), *post.passages.values_list("plain", "html", "audience")]
    heard = ((plain, html, audience is not None) for plain, html, audience in pieces if roster.can_read(audience))
    return _Copy((shown.html, shown.name, shown.readers, shown.edited, post.deleted), Words.of(heard))
