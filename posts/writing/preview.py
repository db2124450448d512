"""A planned post as its author would see it. It never rolls, and never shows a dry run's results."""

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from campaigns.audiences import Readers
from characters.roster import Roster
from posts import markup
from posts.cards.references import referred_cards
from posts.cards.render import CardRenderer
from posts.models import Voice
from posts.reading.remote_pictures import without_remote_pictures
from posts.wording import Wording
from posts.wording.readers import AMONG_SPEAKERS, describe
from posts.writing.addressing import BODY
from posts.writing.editing import Edit
from posts.writing.forecast import forecast
from posts.writing.plan import Move, Plan, moves_of
from rules import limits
from rules.common.permission_requests import can_ask_permission


def preview_html(plan: Plan, edit: Edit | None = None) -> SafeString:
    written, roster = plan.written, plan.roster
    if not written:
        return mark_safe("")
    wording, cards = Wording(roster), referred_cards(plan.viewer, plan.scene, written)
    renderer = CardRenderer(wording, plan.scene, [card.event for card in cards.values()])
    rendered = written.render_references(with_cards=cards)
    # Until the dice fall, anyone may notice a perception passage.
    anyone = {passage.slot: frozenset(roster.people) for passage in written.passages if passage.kind == "notice"}
    places = edit.places if edit else plan.addresser.places(plan.to, written.passages, plan.named | anyone)
    tags = {move.slot: move for move in moves_of(written) if not move.notice}
    passages = {passage.slot: passage for passage in written.passages}

    def fill(slot: str) -> str | None:
        if slot in tags:
            return _tag_html(plan, tags[slot], wording, _own_readers(edit, slot) if edit else "")
        if card := cards.get(slot):
            return renderer.html(card.event, quoted=True, live=card.post.voice == Voice.NONE)
        if not (passage := passages.get(slot)):
            return None
        piece = rendered.passages[slot]
        return format_html(
            '<div class="passage passage-{}" role="note"><span class="passage-for">{}</span> {}</div>',
            "inline" if piece.inline else "block",
            caption(plan, passage, places[slot], edit),
            mark_safe(markup.fill(_as_shown(plan, piece.html, places[slot]), fill)),
        )

    return mark_safe(markup.fill(_as_shown(plan, rendered.body.html, places[BODY]), fill))


def caption(plan: Plan, passage: markup.Passage, readers: Readers | None, edit: Edit | None) -> str:
    """Say who would read a passage. A player is not told who knows a language, which is on their sheets."""
    assert plan.written
    roster, around = Roster.of(plan.viewer), plan.written.kinds_around(passage.parent)
    names = {"readers": describe(roster, readers), "language": passage.argument.strip()}
    if readers is None:
        return _("Revealed, so the whole scene reads it")
    if passage.kind == "language":
        if not edit or readers == edit.as_written(passage):
            return _("In %(language)s, for those who know it") % names
        if roster.reads_all:
            return _("In %(language)s, for %(readers)s") % names
        return _("In %(language)s, for those who could read it before") % names
    if passage.kind == "notice" and not edit:
        return _("Only for those who notice it")
    if "language" in around and not roster.reads_all:
        return str(AMONG_SPEAKERS)
    if "notice" in around and not edit:
        return _("Only for %(readers)s, and of the characters only those who notice it") % names
    return (_("Noticed only by %(readers)s") if passage.kind == "notice" else _("Only for %(readers)s")) % names


def _as_shown(plan: Plan, html: str, readers: Readers | None) -> str:
    return without_remote_pictures(html) if readers or plan.scene.private else html


def _own_readers(edit: Edit, slot: str) -> str:
    """A player is given no names, which could tell who knows a language."""
    if slot not in edit.rolls_read_apart:
        return ""
    roster = Roster.of(edit.plan.viewer)
    if not roster.reads_all:
        return _("Wherever you put it, this roll keeps the readers that it has.")
    readers = describe(roster, edit.rolls_read_apart[slot])
    return _("Wherever you put it, this roll keeps its readers: %(readers)s.") % {"readers": readers}


def _tag_html(plan: Plan, move: Move, wording: Wording, own_readers: str) -> str:
    run = plan.runs.get(move)
    mistake = next((one for one in plan.mistakes if one.span and move.span[0] <= one.span[0] < move.span[1]), None)
    doubt = next((one for one in plan.doubts if one.span == move.span), run and run.warning)
    asked = sum(len(other.low.result.offers) for one, other in plan.runs.items() if one.span <= move.span)
    too_many = run is not None and run.low.command.verb.passes_on and asked > limits.ODDS_A_PREVIEW
    context = {
        "move": move,
        "own_readers": own_readers,
        "odds_limit": limits.ODDS_A_PREVIEW if too_many else None,
        "mistake": wording.refusal(mistake) if mistake else "",
        "doubt": wording.refusal(doubt) if doubt else "",
        "forecast": forecast(run, wording, of_each=not too_many) if run and not mistake else None,
        "label": run.low.command.label if run else "",
        "can_ask_permission": run and can_ask_permission(run),
        "viewer": plan.viewer,
        "scene": plan.scene,
    }
    return render_to_string("posts/builder/tag.html", context).strip()
