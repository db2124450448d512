"""What a post is to one reader: a mention, a secret for them, a reveal, or just one more post."""

import re
from collections.abc import Iterator

from django.db.models import Prefetch, Q, QuerySet

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ledger.models import Event
from characters.roster import Roster
from notices.excerpts import lines_of
from notices.models import Kind
from posts import access
from posts.models import Card, Passage, Post, Scene, Voice
from posts.models.posts import MOVED_IN
from rules.effects.handouts import HAND_OUT
from rules.text import fold

GM_NAMES = ("dj", "gm", "director", "directora", "master", "narrador", "narrator")
# An @ that starts a mention, as opposed to one inside a mail address.
_AT = re.compile(r"(?<![\w.@/])@")


def posts_for(viewer: Viewer, scene: Scene) -> QuerySet[Post]:
    """The posts that could be news to this reader, with everything loaded that `kind_of` needs."""
    if viewer.role is None:
        return scene.posts.none()
    # Imported posts have been read on the other site, however recent they are.
    posts = access.posts(viewer, scene).filter(deleted=False).exclude(digest=MOVED_IN)
    # The reader's own posts are no news, except for a lone card, which may be an automatic move.
    posts = posts.filter(~Q(author=viewer.member) | Q(voice=Voice.NONE))
    cards = Prefetch("cards", Card.objects.filter(quoted=False).select_related("event"))
    return posts.select_related("author__user").defer("text", "plain").prefetch_related("passages", cards)


def kind_of(viewer: Viewer, post: Post) -> Kind | None:
    """The kind of notice that this post gives the reader, or None if it is their own doing."""
    if access.is_author(viewer, post):
        automatic = (card.event.result.automatic for card in post.cards.all() if card.event.card)
        return Kind.STOOD_IN if any(automatic) else None
    if revealed_by(viewer, post):
        return Kind.REVEAL
    if any(_mentions(viewer, html) for html in _readable_html(Roster.of(viewer), post) if "@" in html):
        return Kind.MENTION
    return Kind.SECRET if any(_is_for(viewer, audience) for audience in _secrets(post)) else Kind.POSTS


def revealed_by(viewer: Viewer, post: Post) -> str | None:
    """If this post announces a reveal, the key of the post that was revealed."""
    events = (card.event for card in post.cards.all() if card.event.kind == Event.Kind.REVEAL)
    return next((event.text for event in events if Roster.of(viewer).can_read(event.audience_id)), None)


def _readable_html(roster: Roster, post: Post) -> Iterator[str]:
    pieces: list[Post | Passage] = [post, *post.passages.all()]
    return (piece.html for piece in pieces if roster.can_read(piece.audience_id))


def _secrets(post: Post) -> Iterator[int | None]:
    yield post.audience_id
    for passage in post.passages.all():
        # Words in another language are said to everyone.
        if passage.has_content and passage.kind != Passage.Kind.LANGUAGE:
            yield passage.audience_id
    # A clue has a notice of its own, which leads to its page.
    secret = (card.event for card in post.cards.all() if card.event.audience_id)
    yield from (event.audience_id for event in secret if not (event.card and event.result.verb == HAND_OUT.key))


def _is_for(viewer: Viewer, audience_id: int | None) -> bool:
    """Whether a secret is addressed to this reader. The GM reads all, but is addressed only if no character is."""
    roster = Roster.of(viewer)
    if audience_id is None or (readers := roster.audiences.get(audience_id)) is None:
        return False
    return readers.overlaps(roster.me) or (viewer.is_gm and not readers.characters)


def _mentions(viewer: Viewer, html: str) -> bool:
    """The longest name wins, so "@Ana María" is not for Ana. Mentions in quotations were notified already."""
    names = _names(viewer)
    text = fold(" ".join(line.text for line in lines_of(html, without=("blockquote", "code"))))
    for at in _AT.finditer(text):
        start = at.end()
        fitting = (
            name for name in names if text.startswith(name, start) and not text[start + len(name) :][:1].isalnum()
        )
        if names.get(max(fitting, key=len, default="")):
            return True
    return False


def _names(viewer: Viewer) -> dict[str, bool]:
    """Every name that this reader knows, folded, and whether it is one of their own."""
    if _names not in viewer.memo:
        roster = Roster.of(viewer)
        known = [(name, viewer.is_gm) for name in GM_NAMES]
        known += [(member.name, member == viewer.member) for member in campaign_access.members(viewer)]
        for key, person in roster.people.items():
            if name := roster.name(key):
                mine = roster.plays(key) or (viewer.is_gm and (person.npc or person.player_id is None))
                known += [(name, mine), (person.alias, mine)]
        names: dict[str, bool] = {}
        for name, mine in known:
            names[fold(name)] = mine or names.get(fold(name), False)
        # "@Ana" does for Ana Ruiz, unless that is someone's whole name.
        first_words = {name.split()[0]: True for name, mine in names.items() if name and mine}
        viewer.memo[_names] = {name: mine for name, mine in (first_words | names).items() if name}
    found: dict[str, bool] = viewer.memo[_names]
    return found
