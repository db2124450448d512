"""A planned post as its author would see it. It never rolls, and never shows a dry run's results."""

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from characters.roster import Roster
from posts import markup
from posts.actions.storing import referred_cards
from posts.cards.render import CardRenderer
from posts.models import Voice
from posts.reading.readers import AMONG_SPEAKERS, describe
from posts.wording import Wording
from posts.writing.forecast import forecast
from posts.writing.plan import Move, Plan, moves_of
from rules.common.pleas import can_plead


def preview_html(plan: Plan) -> SafeString:
    written, roster = plan.written, Roster.of(plan.viewer)
    if not written:
        return mark_safe("")
    wording, cards = Wording(roster), referred_cards(plan.viewer, plan.scene, written)
    renderer = CardRenderer(wording, plan.scene, [card.event for card in cards.values()])
    rendered = written.render(as_text={reference.slot for reference in written.references} - cards.keys())
    places = plan.addresser.places(plan.to, written.passages, plan.named)
    tags = {move.slot: move for move in moves_of(written) if not move.notice}
    passages = {passage.slot: passage for passage in written.passages}

    def fill(slot: str) -> str | None:
        if slot in tags:
            return _tag_html(plan, tags[slot], wording)
        if card := cards.get(slot):
            return renderer.html(card.event, quoted=True, live=card.post.voice == Voice.NONE)
        if not (passage := passages.get(slot)):
            return None
        captions = {
            "private": _("Only for %(readers)s") % {"readers": describe(roster, places[slot])},
            "notice": _("Only for those who notice it"),
            "language": _("In %(language)s, for those who know it") % {"language": passage.argument.strip()},
        }
        if "language" in written.kinds_around(passage.parent):
            captions["private"] = str(AMONG_SPEAKERS)
        piece = rendered.passages[slot]
        return format_html(
            '<div class="passage passage-{}" role="note"><span class="passage-for">{}</span> {}</div>',
            "inline" if piece.inline else "block",
            captions[passage.kind],
            mark_safe(markup.fill(piece.html, fill)),
        )

    return mark_safe(markup.fill(rendered.body.html, fill))


def _tag_html(plan: Plan, move: Move, wording: Wording) -> str:
    run = plan.runs.get(move)
    mistake = next((one for one in plan.mistakes if one.span and move.span[0] <= one.span[0] < move.span[1]), None)
    doubt = next((one for one in plan.doubts if one.span == move.span), run and run.warning)
    context = {
        "move": move,
        "mistake": wording.refusal(mistake) if mistake else "",
        "doubt": wording.refusal(doubt) if doubt else "",
        "forecast": forecast(run, wording) if run and not mistake else None,
        "label": run.low.order.label if run else "",
        "can_plead": run and can_plead(run),
        "viewer": plan.viewer,
        "scene": plan.scene,
    }
    return render_to_string("posts/builder/tag.html", context).strip()
