"""Writing an imported post, for an import, a correction or the undoing of one."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import TypedDict

from campaigns.access import Viewer, require_gm
from campaigns.audiences import Readers, readers_of, union_of
from campaigns.ledger.recording import recording
from campaigns.models import Audience, Member
from characters.roster import Roster
from core.batching import pause_afterwards
from posts import markup
from posts.actions import history, storing
from posts.actions.steps import introduce_npcs
from posts.models import Passage, Post, Voice
from posts.writing.addressing import BODY, Addresser, ReadersBySlot
from posts.writing.plan import vocabulary
from transfer.models import ImportedName
from transfer.past_posts.texts.converting import inert

RENUMBERED_AT_ONCE = 2000


class Content(TypedDict):
    """A post's text and who reads it, by characters' keys."""

    text: str
    # None for the whole scene.
    to: list[str] | None
    # By slot. None for one that was revealed to everyone.
    passages: dict[str, list[str] | None]


def content_of(post: Post) -> Content:
    def keys(audience: Audience | None) -> list[str] | None:
        return None if audience is None else list(audience.characters)

    passages = {row.slot: keys(row.audience) for row in post.passages.select_related("audience")}
    return {"text": post.text, "to": keys(post.audience), "passages": passages}


@dataclass(frozen=True)
class Drawn:
    """Content that has been rendered, which is too slow to do under the lock."""

    content: Content
    written: markup.ParsedPost
    rendered: markup.Rendered


def draw(viewer: Viewer, content: Content) -> Drawn:
    verbs = vocabulary(viewer.campaign.system)
    written = inert(content["text"], verbs)
    if written is None or [one.slot for one in written.passages] != sorted(content["passages"], key=_in_order):
        # The readers that were stored cannot be matched to its passages.
        written = written or markup.parse(markup.escaped(content["text"]), verbs)
        content = {"text": written.text, "to": [], "passages": {}}
    return Drawn(content, written, written.render_references())


def _in_order(slot: str) -> tuple[int, str]:
    return len(slot), slot


class Writer:
    """Its methods are called inside `transaction`."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer, self.gm = viewer, require_gm(viewer)
        # The first sequence that the transaction has touched, by scene.
        self.touched: dict[int, int] = {}
        kept = ImportedName.objects.filter(source__campaign=viewer.campaign).exclude(seat=None)
        self.seats = {one.seat_id: one.seat for one in kept.select_related("seat")}

    @contextmanager
    def transaction(self, renumbering: int = 0) -> Iterator[None]:
        """It renumbers so many posts after those touched, which is all of them unless the scene is long."""
        with pause_afterwards(), recording(self.viewer.campaign, self.gm):
            self.viewer.memo.clear()
            self.touched = {}
            yield
            for scene, start in self.touched.items():
                history.renumber(scene, start, renumbering)

    def renumber(self, scene_id: int) -> None:
        start = None
        while True:
            with self.transaction():
                start = history.renumber(scene_id, start, RENUMBERED_AT_ONCE)
            if start is None:
                return

    def touch(self, post: Post) -> None:
        self.touched[post.scene_id] = min(post.sequence, self.touched.get(post.scene_id, post.sequence))

    def date(self, post: Post, moment: datetime) -> None:
        """Put the post after all others up to that moment. The caller saves it."""
        if post.pk:
            self.touch(post)
        post.created_at, post.sequence = moment, history.place_by_date(post.scene_id, moment)
        self.touch(post)

    def write(self, post: Post, drawn: Drawn, speaker: str, *, sealed: bool = False) -> None:
        viewer, body, is_new = self.viewer, drawn.rendered.body, post.pk is None
        person = Roster.of(viewer).people.get(speaker)
        author = (self.seats.get(person.player_id) if person and not sealed else None) or self.gm
        places = _places(author, drawn)
        passages = storing.passage_rows(viewer, drawn.written, drawn.rendered, places)
        own = Readers(members=frozenset({author.key}))
        reach = union_of([own, *storing.reach_of(body.has_content, passages, places, ())])
        post.author, post.character_id = author, person.pk if person else None
        post.voice = Voice.CHARACTER if person else Voice.NARRATOR
        post.audience, post.reach = (Audience.of(viewer.campaign.pk, readers) for readers in (places[BODY], reach))
        post.text, post.html, post.plain = drawn.written.text, body.html, body.plain
        # Renumbering gives the real number to each post that has one.
        post.number = None if reach else post.number or 0
        post.save()
        self.touch(post)
        if not is_new:
            post.passages.all().delete()
            post.cards.filter(quoted=True).delete()
        for passage in passages:
            passage.post = post
        Passage.objects.bulk_create(passages)
        if person:
            introduce_npcs(viewer, post.scene, [speaker], readers_of(post.reach))


def _places(author: Member, drawn: Drawn) -> ReadersBySlot:
    addresser, to = Addresser(author.key, None), drawn.content["to"]
    places: ReadersBySlot = {BODY: None if to is None else addresser.narrowed(None, to)}
    for passage in drawn.written.passages:
        keys, outer = drawn.content["passages"].get(passage.slot, []), places[passage.parent]
        places[passage.slot] = outer if keys is None else addresser.narrowed(outer, keys)
    return places
