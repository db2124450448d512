"""What a composer opens with, and whom an answer is for."""

from dataclasses import replace

from campaigns.access import Viewer
from characters.roster import Roster
from posts import access
from posts.cards.overtaken import is_overtaken
from posts.markup.brackets import REFERENCE
from posts.models import Draft, Post, Scene, Voice
from posts.writing.draft import Writing
from rules.results import DECLARATION


def as_writing(draft: Draft) -> Writing:
    to = None if draft.to is None else frozenset(draft.to)
    revision, next_up = draft.revision, frozenset(draft.next)
    return Writing(draft.text, draft.voice, to, draft.key, revision=revision, follows=(revision,), next=next_up)


def resume(viewer: Viewer, scene: Scene, latest: Post | None = None) -> Writing:
    """The draft. While it is blank, it is addressed like the last post, unless its author has chosen since.

    `latest` saves a query to whoever has the last written post at hand.
    """
    draft, voices = access.draft(viewer, scene), access.voices(viewer, scene)
    writing = without_leftovers(viewer, scene, as_writing(draft)) if draft else Writing("", "", follows=())
    if writing.voice not in voices:
        writing = replace(writing, voice=voices[0])
    if writing.text.strip():
        return writing
    last = latest or access.last_post(viewer, scene, written=True)
    if last is None or (draft and (draft.saved_at >= last.created_at or _chosen_by_hand(viewer, scene, draft))):
        return writing
    return replace(writing, to=answer_to(viewer, scene, last))


def _chosen_by_hand(viewer: Viewer, scene: Scene, draft: Draft) -> bool:
    """Whether the author chose the draft's addressees, rather than inheriting them. If so, a newer post leaves them."""
    if draft.to is None:
        return False
    followed = access.posts(viewer, scene).exclude(voice=Voice.NONE).filter(created_at__lte=draft.saved_at).last()
    return followed is None or frozenset(draft.to) != answer_to(viewer, scene, followed)


def addressable(viewer: Viewer, scene: Scene) -> list[str]:
    """The characters whose players could be told something here."""
    roster = Roster.of(viewer)
    keys = [one.key for one in roster.party if not scene.private or one.key in access.cast(viewer, scene)]
    return [key for key in keys if viewer.is_gm or not roster.plays(key)]


def answer_to(viewer: Viewer, scene: Scene, post: Post) -> frozenset[str] | None:
    """The addressees that keep an answer among a private post's readers, its author included."""
    roster = Roster.of(viewer)
    if post.audience_id is None or not roster.can_read(post.audience_id):
        return None
    readers = roster.audiences[post.audience_id]
    authors = {key for key, person in roster.people.items() if person.player_id == post.author_id}
    # Someone who wrote as themselves, or for the GM alone, is reached through their characters.
    keys = readers.characters if authors & readers.characters else readers.characters | authors
    return keys.intersection(addressable(viewer, scene))


def narrowest(one: frozenset[str] | None, other: frozenset[str] | None) -> frozenset[str] | None:
    """Two texts put together are for those who could read both."""
    if one is None or other is None:
        return other if one is None else one
    return one & other


def appended(writing: Writing, text: str, to: frozenset[str] | None = None) -> Writing:
    if not writing.text.strip():
        return replace(writing, text=text, to=writing.to if to is None else to)
    joined = f"{writing.text.rstrip()}\n\n{text}" if text else writing.text
    return replace(writing, text=joined, to=narrowest(writing.to, to))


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
