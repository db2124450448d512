"""Stored posts, with their passages and cards filled in for one reader."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import prefetch_related_objects
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.ledger.models import Event
from campaigns.ledger.voiding import can_void
from campaigns.models import Member
from characters.roster import Roster
from core import reads
from posts import access, markup
from posts.cards.folding import Folds
from posts.cards.render import CardRenderer
from posts.models import Card, Passage, Post, Scene, Voice
from posts.reading.remote_pictures import without_remote_pictures
from posts.wording import Wording
from posts.wording.readers import AMONG_SPEAKERS, readers_line
from rules.results import ASIDE, DECLARATION


@dataclass(slots=True)
class RenderedPost:
    post: Post
    html: SafeString
    # Who speaks, and who wrote it if that is someone else.
    name: str
    writer: str
    portrait: str | None
    character: str | None
    # Empty when the whole scene reads it.
    readers: str
    edited: bool
    can_edit: bool
    can_delete: bool
    can_reveal: bool
    has_versions: bool
    can_void: bool = False


class Speaker(NamedTuple):
    # Blank for a member who writes as themselves.
    name: str
    key: str | None = None
    portrait: str | None = None


def render_posts(
    viewer: Viewer, scene: Scene, posts: Sequence[Post], drawn_by: type[CardRenderer] = CardRenderer
) -> list[RenderedPost]:
    """Render posts for one reader, in a fixed number of queries. The posts must come from `access.posts`."""
    if not posts:
        return []
    roster = Roster.of(viewer)
    passages, cards = defaultdict(list), defaultdict(list)
    ids = reads.listed(post.id for post in posts)
    for passage in reads.select(Passage, f"post_id IN {ids} ORDER BY id", without=("plain",)):
        passages[passage.post_id].append(passage)
    for card in _cards_in(ids):
        if roster.can_read(card.event.audience_id):
            cards[card.post_id].append(card)
    prefetch_related_objects(
        [card.event for found in cards.values() for card in found if card.event.voided_by_id], "voided_by"
    )
    names = _names_of({post.author_id for post in posts})
    renderer = drawn_by(Wording(roster), scene, (card.event for found in cards.values() for card in found))
    voices = [(post.character_id, post.voice) for post in posts]
    speakers = {voice: speaker_of(roster, *voice) for voice in set(voices)}
    return [
        _render_post(renderer, post, speakers[voice], names[post.author_id], passages[post.id], cards[post.id])
        for post, voice in zip(posts, voices, strict=True)
    ]


def _cards_in(posts: str) -> Iterator[Card]:
    """With their events."""
    sql = f"""
        SELECT {reads.columns(Event)}, c.id AS card_id, c.post_id, c.slot, c.quoted
        FROM posts_card c JOIN ledger_event ON ledger_event.id = c.event_id WHERE c.post_id IN {posts} ORDER BY c.id
    """
    row: Any
    for row in Event.objects.raw(sql):
        yield Card(id=row.card_id, post_id=row.post_id, event=row, slot=row.slot, quoted=row.quoted)


def _names_of(members: Iterable[int]) -> dict[int, str]:
    sql = f"""
        SELECT m.id, username, kept_for
        FROM campaigns_member m LEFT JOIN accounts_user u ON u.id = user_id WHERE m.id IN {reads.listed(members)}
    """
    return {pk: Member.named(*name) for pk, *name in reads.values(sql)}


def _post_html(renderer: CardRenderer, post: Post, passages: list[Passage], cards: list[Card]) -> SafeString:
    roster = renderer.roster
    prose = without_remote_pictures(post.html) if post.audience_id or renderer.scene.private else post.html
    if not passages and not cards:
        return SafeString(markup.fill(prose, lambda slot: None) if roster.can_read(post.audience_id) else "")
    passages_left = {passage.slot: passage for passage in passages}
    cards_left = {card.slot or f"at{card.pk}": card for card in cards}
    folds = Folds(renderer, post, cards)

    def filler(audience: int | None, foreign: bool = False) -> Callable[[str], str | None]:
        def fill(slot: str) -> str | None:
            if card := cards_left.pop(slot, None):
                # What became of a declaration comes right after it.
                results = [at for at, one in cards_left.items() if _is_result_of(one, card)]
                html = renderer.html(card.event, quoted=card.quoted, place_audience=audience)
                if not renderer.keeps_declarations and (done := _declared_results(card, results, cards_left)):
                    html, results = "", done
                sequels = [cards_left[at].event for at in results]
                return folds.hold(slot, card, html + "".join(filter(None, map(fill, results))), sequels)
            if passage := passages_left.pop(slot, None):
                inside = filler(passage.audience_id, foreign or passage.kind == Passage.Kind.LANGUAGE)
                veiled = foreign and not roster.reads_all
                return passage_html(roster, passage, lambda: markup.fill(passage.html, inside), foreign=veiled)
            return None

        return fill

    body = markup.fill(prose, filler(post.audience_id)) if roster.can_read(post.audience_id) else ""
    # What this reader may see, in a place that they may not or that is gone, comes at the end.
    heard = [slot for slot, passage in passages_left.items() if roster.can_read(passage.audience_id)]
    strays = [filler(None)(slot) for slot in heard]
    strays += [filler(None)(slot) for slot, card in list(cards_left.items()) if not card.quoted]
    html = folds.put_in(body + "".join(f'<div class="p">{html}</div>' for html in strays if html))
    return SafeString(without_remote_pictures(html) if renderer.scene.private else html)


def _is_result_of(one: Card, card: Card) -> bool:
    return not one.slot and not card.quoted and one.event.points_at_id == card.event_id


def _declared_results(card: Card, results: list[str], cards: dict[str, Card]) -> list[str]:
    """If this card is a declaration, the action that came of it. What led up to that is taken out of `cards`."""
    actions = [at for at in results if cards[at].event.result.verb != ASIDE and not cards[at].event.voided_by_id]
    if not actions or card.event.result.verb != DECLARATION:
        return []
    for at in set(results) - set(actions):
        del cards[at]
    return actions


def passage_html(roster: Roster, passage: Passage, inside: Callable[[], str], *, foreign: bool = False) -> str | None:
    shape = "inline" if passage.inline else "block"
    if not roster.can_read(passage.audience_id):
        if passage.kind != Passage.Kind.LANGUAGE:
            return None
        words = _("something in %(language)s") % {"language": passage.argument.strip()}
        return format_html('<span class="foreign">({})</span>', words)
    if not (html := inside()):
        return None
    return format_html(
        '<div class="passage passage-{}" role="note"><span class="passage-for">{}</span> {}</div>',
        shape,
        AMONG_SPEAKERS if foreign and passage.kind != Passage.Kind.LANGUAGE else caption(roster, passage),
        mark_safe(without_remote_pictures(html) if passage.audience_id else html),
    )


def caption(roster: Roster, passage: Passage) -> str:
    if passage.kind == Passage.Kind.LANGUAGE:
        # Not by name: who knows a language is on their sheet.
        text = _("In %(language)s, for those who know it") if passage.audience_id else _("In %(language)s, revealed")
        return text % {"language": passage.argument.strip()}
    if passage.audience_id is None:
        return _("A secret, now revealed")
    text = _("Noticed only by %(readers)s") if passage.kind == Passage.Kind.NOTICE else _("Only for %(readers)s")
    return text % {"readers": readers_line(roster, passage.audience_id)}


def speaker_of(roster: Roster, character: int | None, voice: str) -> Speaker:
    if not character:
        return Speaker(_("Narrator") if voice == Voice.NARRATOR else "")
    key = roster.by_pk[character].key
    return Speaker(name, key, roster.portrait_url(key)) if (name := roster.name(key)) else Speaker(_("Someone"))


def _render_post(
    renderer: CardRenderer, post: Post, speaker: Speaker, author: str, passages: list[Passage], cards: list[Card]
) -> RenderedPost:
    viewer, scene, roster, audience = renderer.viewer, renderer.scene, renderer.roster, post.audience_id
    readable = access.can_read_source(viewer, post)
    return RenderedPost(
        post,
        _post_html(renderer, post, passages, cards),
        name=speaker.name or author,
        writer=author if speaker.name else "",
        portrait=speaker.portrait,
        character=speaker.key,
        readers=readers_line(roster, audience) if audience and roster.can_read(audience) else "",
        edited=post.edited and roster.can_read(post.edited_for_id),
        can_edit=readable and access.can_edit(viewer, scene, post),
        can_delete=readable and access.can_delete(viewer, scene, post),
        can_reveal=renderer.manages
        and bool((audience and not post.deleted) or any(one.audience_id for one in passages)),
        has_versions=readable and (post.edited or post.deleted),
        can_void=renderer.manages and any(can_void(card.event) for card in cards if not card.quoted),
    )
