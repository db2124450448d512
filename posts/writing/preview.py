"""A planned post as its author would see it. It never rolls, and never shows a dry run's results."""

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from characters.roster import Roster
from posts import markup
from posts.reading.readers import describe
from posts.writing.plan import Plan


def preview_html(plan: Plan) -> SafeString:
    written, roster = plan.written, Roster.of(plan.viewer)
    if not written:
        return mark_safe("")
    rendered = written.render(as_text={reference.slot for reference in written.references})
    places = plan.addresser.places(plan.to, written.passages, plan.named)
    tags = {tag.slot: tag for tag in written.tags}
    passages = {passage.slot: passage for passage in written.passages}
    wrong = {mistake.span for mistake in plan.mistakes}

    def fill(slot: str) -> str | None:
        if tag := tags.get(slot):
            return format_html('<span class="tag{}">{}</span>', " tag-wrong" * (tag.span in wrong), tag.text)
        if not (passage := passages.get(slot)):
            return None
        captions = {
            "private": _("Only for %(readers)s") % {"readers": describe(roster, places[slot])},
            "notice": _("Only for those who notice it"),
            "language": _("In %(language)s, for those who know it") % {"language": passage.argument.strip()},
        }
        piece = rendered.passages[slot]
        return format_html(
            '<div class="passage passage-{}" role="note"><span class="passage-for">{}</span> {}</div>',
            "inline" if piece.inline else "block",
            captions[passage.kind],
            mark_safe(markup.fill(piece.html, fill)),
        )

    return mark_safe(markup.fill(rendered.body.html, fill))
