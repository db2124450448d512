"""Editing and deleting a post. Neither runs a tag, and neither touches a roll."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from django.http import Http404

from campaigns.access import Viewer
from campaigns.audiences import GM_ALONE, Readers, readers_of, union_of
from campaigns.ledger.recording import Recording, recording
from campaigns.models import Audience
from posts import access, markup
from posts.actions import storing
from posts.actions.amending import amending
from posts.actions.pictures import note_pictures, share_pictures_with_quotations
from posts.actions.steps import introduce_npcs
from posts.actions.transaction import scene_transaction
from posts.cards.references import referred_cards
from posts.models import Card, Passage, Post, Scene, Version
from posts.waiting import updating
from posts.writing.addressing import BODY, ReadersBySlot
from posts.writing.draft import PostRefused, Writing
from posts.writing.editing import Edit, plan_edit
from posts.writing.matching import squeezed
from posts.writing.plan import parse_post
from rules.refusals import Refusal
from rules.tags.secrecy import is_surely_hidden


class EditConflict(Exception):
    """The post was edited elsewhere since its author last saw it. Nothing was saved."""


def edit_post(
    viewer: Viewer, scene: Scene, post: Post, writing: Writing | str, answers: Mapping[str, object] | None = None
) -> str:
    """Returns the tags that the edit added, as text for a new post. Raises PostRefused or EditConflict.

    `answers` are to the questions that `plan_edit` asks about who reads a passage.
    """
    with scene_transaction(viewer, scene) as record, amending(record, scene, post):
        assert record.by
        post.refresh_from_db()
        if not access.can_edit(viewer, scene, post):
            raise Http404
        edit = plan_edit(viewer, scene, post, Writing(writing) if isinstance(writing, str) else writing, answers or {})
        if edit.changes_nothing:
            return ""
        if edit.is_stale:
            raise EditConflict
        plan = edit.plan
        if edit.refusals or not plan.written:
            raise PostRefused(edit.refusals)
        Version.objects.create(post=post, text=post.text, replaced_by=record.by)
        share_pictures_with_quotations(post)
        added = _rewrite(edit)
        note_pictures(post)
        introduce_npcs(viewer, scene, [plan.writing.speaker], readers_of(post.reach))
        return "\n".join(_as_new_tag(plan.written, tag, edit.places) for tag in added)


def delete_post(viewer: Viewer, scene: Scene, post: Post) -> None:
    """Delete the post's text. Its place in the scene and its cards stay."""
    with scene_transaction(viewer, scene) as record, amending(record, scene, post):
        assert record.by
        post.refresh_from_db()
        if not access.can_delete(viewer, scene, post):
            raise Http404
        Version.objects.create(post=post, text=post.text, replaced_by=record.by)
        share_pictures_with_quotations(post)
        _empty(record, scene, post)


def take_down_post(post: Post) -> None:
    """Delete a post for the site's owner, who has no seat. Its text is not kept as an earlier version."""
    scene = post.scene
    with recording(scene.campaign, None) as record, amending(record, scene, post):
        post.refresh_from_db()
        _empty(record, scene, post)


def _empty(record: Recording, scene: Scene, post: Post) -> None:
    post.passages.all().delete()
    post.cards.filter(quoted=True).delete()
    post.deleted, post.text, post.html, post.plain = True, "", "", ""
    post.save()
    scene.awaited.filter(post=post).delete()
    updating.changes_in(record, scene).recheck = True


def _rewrite(edit: Edit) -> list[markup.Tag]:
    """Returns the tags that have no card and were not in the text before."""
    plan, post, places, matched = edit.plan, edit.post, edit.places, edit.matched
    viewer, written = plan.viewer, plan.written
    assert written
    referred = referred_cards(viewer, plan.scene, written)
    cards, unrolled = _placed_cards(post, written, matched, referred)
    added = _not_there_before(viewer, post, written, unrolled)
    placed = {card.slot for card in cards}
    quoted = {slot: card for slot, card in referred.items() if slot not in placed}
    unknown = {reference.slot for reference in written.references} - referred.keys()
    rendered = written.render(as_text=unknown, without={tag.slot for tag in unrolled})
    passages = storing.passage_rows(viewer, written, rendered, places)
    for row in passages:
        row.post = post
        row.key = matched[row.slot].key if row.slot in matched else row.key

    changed = _prose(post.html, places[BODY], edit.rows) ^ _prose(rendered.body.html, places[BODY], passages)
    if changed:
        so_far = readers_of(post.edited_for) if post.edited else GM_ALONE
        post.edited_for = Audience.of(viewer.campaign.pk, union_of([so_far, *(readers for readers, *_ in changed)]))
        post.edited = True
    # The reach never shrinks: whoever has seen the post goes on seeing that it is there.
    reach = storing.reach_of(rendered.body.has_content, passages, places, ())
    reach += [readers_of(post.reach), *storing.quoted_reach(written, quoted, places)]
    post.reach = Audience.of(viewer.campaign.pk, union_of(reach))
    post.text, post.html, post.plain = plan.writing.text.replace("\0", ""), rendered.body.html, rendered.body.plain
    post.edition = edit.edition
    post.save()
    post.passages.all().delete()
    Passage.objects.bulk_create(passages)
    Card.objects.bulk_update(cards, ["slot"])
    post.cards.filter(quoted=True).delete()
    Card.objects.bulk_create(Card(post=post, event=card.event, slot=slot, quoted=True) for slot, card in quoted.items())
    return added


def _placed_cards(
    post: Post, written: markup.ParsedPost, matched: dict[str, Passage], referred: dict[str, Card]
) -> tuple[list[Card], list[markup.Tag]]:
    """Match the post's cards to the edited tags by their text. Returns the cards, and the tags that have none."""
    cards = list(post.cards.filter(quoted=False).select_related("event"))
    notices = {storing.notice_slot(row.slot): storing.notice_slot(slot) for slot, row in matched.items()}
    references = {card.pk: slot for slot, card in reversed(referred.items())}
    waiting = defaultdict(list)
    for card in cards:
        card.slot = notices.get(card.slot) or references.get(card.pk, "")
        if not card.slot:
            waiting[squeezed(card.event.text)].append(card)
    unrolled = []
    for tag in written.tags:
        if same := waiting[squeezed(tag.text)]:
            same.pop(0).slot = tag.slot
        else:
            unrolled.append(tag)
    return cards, unrolled


def _not_there_before(
    viewer: Viewer, post: Post, written: markup.ParsedPost, tags: list[markup.Tag]
) -> list[markup.Tag]:
    """Only the tags that this edit adds. Those of an earlier edit have been sent to the draft already."""
    before = parse_post(viewer, Writing(post.text), post.edition)
    surplus = Counter(squeezed(tag.text) for tag in written.tags)
    surplus.subtract(squeezed(tag.text) for tag in (() if isinstance(before, Refusal) else before.tags))
    new = []
    for tag in tags:
        if surplus[squeezed(tag.text)] > 0:
            surplus[squeezed(tag.text)] -= 1
            new.append(tag)
    return new


def _prose(html: str, readers: Readers | None, passages: Sequence[Passage]) -> set[tuple[Readers | None, str, int]]:
    """Each audience's words, to tell whose text an edit changed."""
    pieces = [(readers, html), *((readers_of(row.audience), row.html) for row in passages)]
    counted = Counter((audience, markup.fill(html, lambda slot: None)) for audience, html in pieces)
    return {(audience, words, times) for (audience, words), times in counted.items() if words}


def _as_new_tag(written: markup.ParsedPost, tag: markup.Tag, places: ReadersBySlot) -> str:
    """A tag from a secret place must not turn public on its way to the composer."""
    secret = places[tag.passage] is not None and not is_surely_hidden(tag.text)
    return f"[{tag.text}, oculta]" if secret else written.text[tag.span[0] : tag.span[1]]
