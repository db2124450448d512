"""Editing and deleting a post. Neither runs a tag, and neither touches a roll."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from django.http import Http404

from campaigns.access import Viewer
from campaigns.audiences import GM_ALONE, Readers, readers_of, united
from campaigns.models import Audience
from characters.roster import Roster
from posts import access, markup
from posts.actions import storing
from posts.actions.pictures import note_pictures
from posts.actions.steps import meet
from posts.actions.turn import taking_turn
from posts.models import Card, Passage, Post, Scene, Version
from posts.waiting import keeping
from posts.writing.addressing import BODY, Places
from posts.writing.draft import PostRefused, Writing
from posts.writing.plan import Plan, read_post
from rules.refusals import Refusal
from rules.text import fold


def edit_post(viewer: Viewer, scene: Scene, post: Post, text: str) -> str:
    """Returns the tags that the edit added, as text for a new post. Raises PostRefused."""
    with taking_turn(viewer, scene) as record:
        assert record.by
        post.refresh_from_db()
        if not access.can_edit(viewer, scene, post):
            raise Http404
        speaker = Roster.of(viewer).by_pk[post.character_id].key if post.character_id else post.voice
        plan = read_post(viewer, scene, Writing(text, speaker))
        if plan.mistakes or not plan.written:
            raise PostRefused(plan.mistakes)
        if text.splitlines() == post.text.splitlines():
            return ""
        old = list(post.passages.select_related("audience"))
        kept = _same_passages(plan.written, old)
        places = _places(plan, post, kept)
        Version.objects.create(post=post, text=post.text, replaced_by=record.by)
        added = _rewrite(plan, post, places, old, kept)
        note_pictures(post)
        meet(viewer, scene, [plan.writing.speaker], readers_of(post.reach))
        return "\n".join(_as_new_tag(plan.written, tag, places) for tag in added)


def delete_post(viewer: Viewer, scene: Scene, post: Post) -> None:
    """Its words go; its place and its cards stay."""
    with taking_turn(viewer, scene) as record:
        assert record.by
        post.refresh_from_db()
        if not access.can_delete(viewer, scene, post):
            raise Http404
        Version.objects.create(post=post, text=post.text, replaced_by=record.by)
        post.passages.all().delete()
        post.cards.filter(quoted=True).delete()
        post.deleted, post.text, post.html, post.plain = True, "", "", ""
        post.save()
        scene.awaited.filter(post=post).delete()
        keeping.stir(record, scene)


def _same_passages(written: markup.Written, old: Sequence[Passage]) -> dict[str, Passage]:
    """By new slot, the stored passage that it plainly is. A guess would hand it another's readers."""
    pieces, kept = written.render().passages if written.passages else {}, {}
    rows, reworded = defaultdict(list), defaultdict(list)
    for row in old:
        rows[row.kind, _squeezed(row.argument)].append(row)
    for passage in written.passages:
        opening = (passage.kind, _squeezed(passage.argument))
        if same := next((row for row in rows[opening] if row.plain == pieces[passage.slot].plain), None):
            rows[opening].remove(same)
            kept[passage.slot] = same
        else:
            reworded[opening].append(passage)
    for opening, passages in reworded.items():
        if len(passages) == len(rows[opening]):
            kept |= {passage.slot: row for passage, row in zip(passages, rows[opening], strict=True)}
        elif passages[0].kind == "notice":
            raise PostRefused([Refusal("edit.new_notice", span=passages[0].span)])
    return kept


def _places(plan: Plan, post: Post, kept: dict[str, Passage]) -> Places:
    """A passage that stays where it was keeps its readers, those of a reveal too. A [percibir] keeps its results."""
    assert plan.written
    places: Places = {BODY: readers_of(post.audience)}
    unmoved: dict[str | None, str] = {BODY: ""}  # the old slot, by the new
    for passage in plan.written.passages:
        row = kept.get(passage.slot)
        if row and passage.parent in unmoved and row.parent == unmoved[passage.parent]:
            places[passage.slot], unmoved[passage.slot] = readers_of(row.audience), row.slot
            continue
        named = plan.named.get(passage.slot)
        if row and named is None:
            named = row.audience.readers.characters if row.audience else frozenset(Roster.of(plan.viewer).people)
        places[passage.slot] = plan.addresser.narrowed(places[passage.parent], named or ())
    return places


def _rewrite(plan: Plan, post: Post, places: Places, old: list[Passage], kept: dict[str, Passage]) -> list[markup.Tag]:
    viewer, written = plan.viewer, plan.written
    assert written
    referred = storing.referred_cards(viewer, plan.scene, written)
    cards, added = _placed_cards(post, written, kept, referred)
    placed = {card.slot for card in cards}
    quoted = {slot: card for slot, card in referred.items() if slot not in placed}
    unknown = {reference.slot for reference in written.references} - referred.keys()
    rendered = written.render(as_text=unknown, without={tag.slot for tag in added})
    passages = storing.passage_rows(viewer, written, rendered, places)
    for row in passages:
        row.post = post
        row.key = kept[row.slot].key if row.slot in kept else row.key

    changed = _prose(post.html, readers_of(post.audience), old) ^ _prose(rendered.body.html, places[BODY], passages)
    if changed:
        so_far = readers_of(post.edited_for) if post.edited else GM_ALONE
        post.edited_for = Audience.of(viewer.campaign.pk, united([so_far, *(readers for readers, *_ in changed)]))
        post.edited = True
    # It never shrinks: whoever has seen the post keeps its place.
    reach = storing.reach_of(rendered.body.has_content, passages, places, ())
    reach += [readers_of(post.reach), *storing.quoted_reach(written, quoted, places)]
    post.reach = Audience.of(viewer.campaign.pk, united(reach))
    post.text, post.html, post.plain = plan.writing.text.replace("\0", ""), rendered.body.html, rendered.body.plain
    post.save()
    post.passages.all().delete()
    Passage.objects.bulk_create(passages)
    Card.objects.bulk_update(cards, ["slot"])
    post.cards.filter(quoted=True).delete()
    Card.objects.bulk_create(Card(post=post, event=card.event, slot=slot, quoted=True) for slot, card in quoted.items())
    return added


def _placed_cards(
    post: Post, written: markup.Written, kept: dict[str, Passage], referred: dict[str, Card]
) -> tuple[list[Card], list[markup.Tag]]:
    """The post's cards, each at the tag that reads as it did or else at the end; and the tags that have none."""
    cards = list(post.cards.filter(quoted=False).select_related("event"))
    notices = {storing.notice_slot(row.slot): storing.notice_slot(slot) for slot, row in kept.items()}
    references = {card.pk: slot for slot, card in reversed(referred.items())}
    waiting = defaultdict(list)
    for card in cards:
        card.slot = notices.get(card.slot) or references.get(card.pk, "")
        if not card.slot:
            waiting[_squeezed(card.event.text)].append(card)
    added = []
    for tag in written.tags:
        if same := waiting[_squeezed(tag.text)]:
            same.pop(0).slot = tag.slot
        else:
            added.append(tag)
    return cards, added


def _prose(html: str, readers: Readers | None, passages: Sequence[Passage]) -> set[tuple[Readers | None, str, int]]:
    """Each audience's words, to tell whose text an edit changed."""
    pieces = [(readers, html), *((readers_of(row.audience), row.html) for row in passages)]
    counted = Counter((audience, markup.fill(html, lambda slot: None)) for audience, html in pieces)
    return {(audience, words, times) for (audience, words), times in counted.items() if words}


def _as_new_tag(written: markup.Written, tag: markup.Tag, places: Places) -> str:
    """A tag from a secret place must not turn public on its way to the composer."""
    secret = places[tag.passage] is not None and not tag.hidden
    return f"[{tag.text}, oculta]" if secret else written.text[tag.span[0] : tag.span[1]]


def _squeezed(text: str) -> str:
    return fold(text).replace(" ", "")
