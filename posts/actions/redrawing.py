"""Drawing a post or a recap again from its text. It is no edit: it runs no tag, leaves no mark and tells nobody."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Model

from campaigns.actions import lock
from campaigns.models import Campaign
from posts import markup
from posts.actions.storing import notice_slot
from posts.markup.inert import parse_inert
from posts.markup.redrawing import StoredPassage, StructureChanged, require_same_content, require_same_passages
from posts.models import Chapter, Passage, Post
from posts.writing.matching import squeezed
from posts.writing.plan import vocabulary


class Update(NamedTuple):
    """New values for some columns of a row."""

    row: Model
    values: Mapping[str, Any]

    @property
    def stored(self) -> dict[str, Any]:
        return {column: getattr(self.row, column) for column in self.values}


def redraw_post(campaign: Campaign, post: Post) -> list[Update]:
    """Stores nothing. Raises Refused or StructureChanged."""
    parsed, rows = markup.parse(post.text, vocabulary(campaign.system, post.edition)), list(post.passages.all())
    require_same_passages(parsed, rows)
    pieces: list[Post | Passage] = [post, *rows]
    placed = [slot for piece in pieces for slot in markup.slots_in(piece.html)]
    rolled = {card.slot: squeezed(card.event.text) for card in post.cards.all()}
    if any(tag.slot in placed and rolled.get(tag.slot) != squeezed(tag.text) for tag in parsed.tags):
        raise StructureChanged("its tags would no longer match its rolls")
    # A tag with no placeholder was either published as prose, or added by an edit and left out.
    unplaced = {tag.slot for tag in parsed.tags}.difference(placed)
    prose = unplaced & parsed.tags_shown_in(" ".join(piece.plain for piece in pieces))
    as_text = {reference.slot for reference in parsed.references}.difference(placed)
    drawn = parsed.with_prose(prose).render(as_text=as_text, without=unplaced - prose)
    rendered = markup.Rendered(
        _with_other_cards(drawn.body, placed),
        {slot: _with_other_cards(piece, placed, notice_slot(slot)) for slot, piece in drawn.passages.items()},
    )
    require_same_content(rendered, post.html, rows)
    return [
        update_from(rendered.body, post, "html", "plain"),
        *(update_from(rendered.passages[row.slot], row, "html", "plain", "inline", "has_content") for row in rows),
    ]


def _with_other_cards(piece: markup.Piece, placed: Collection[str], notice: str | None = None) -> markup.Piece:
    """Put back the placeholders that no text stands for: a roll's revisions, and the blind rolls of a [percibir]."""
    html = piece.html
    for slot in markup.slots_in(html):
        with_revisions = [slot, *(other for other in placed if other.startswith(f"{slot}v"))]
        html = html.replace(markup.placeholder(slot), "".join(map(markup.placeholder, with_revisions)))
    return replace(piece, html=html + markup.placeholder(notice) if notice and notice in placed else html)


def redraw_recap(campaign: Campaign, chapter: Chapter) -> list[Update]:
    """Stores nothing. Raises Refused or StructureChanged."""
    return [Update(chapter, {"recap_html": redraw_inert(chapter.recap, chapter.recap_html, []).body.html})]


def redraw_inert(text: str, html: str, passages: Sequence[StoredPassage]) -> markup.Rendered:
    parsed = parse_inert(text)
    require_same_passages(parsed, passages)
    rendered = parsed.render_references()
    require_same_content(rendered, html, passages)
    return rendered


def update_from(piece: markup.Piece, row: Model, *columns: str) -> Update:
    return Update(row, {column: getattr(piece, column) for column in columns})


@transaction.atomic
def save_updates(campaign: Campaign, updates: Sequence[Update]) -> None:
    """A row that someone has edited since it was read is left as they saved it."""
    lock(campaign)
    for update in updates:
        model = type(update.row)
        model._default_manager.filter(pk=update.row.pk, **update.stored).update(**update.values)
