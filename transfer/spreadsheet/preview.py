"""What the GM is shown of a spreadsheet before anything is added."""

from itertools import islice

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from characters.roster import Roster
from posts import markup
from transfer.spreadsheet import plans
from transfer.spreadsheet.sheets import PostRow, Sheet

POSTS_SHOWN = 3
WARNINGS_SHOWN = 50


def html(viewer: Viewer, sheet: Sheet, plan: plans.Plan) -> str:
    context = {
        "sheet": sheet,
        "plan": plan,
        "people": [person for person in Roster.of(viewer).people.values() if person.approved],
        "warnings": plan.warnings[:WARNINGS_SHOWN],
        "more_warnings": max(len(plan.warnings) - WARNINGS_SHOWN, 0),
        "first_posts": [(entry, _post(viewer, entry)) for entry in islice(plan.entries.values(), POSTS_SHOWN)],
    }
    return render_to_string("transfer/spreadsheet/preview.html", context)


def _post(viewer: Viewer, entry: PostRow) -> SafeString:
    written = plans.converted_text(viewer, entry).written
    rendered = written.render(as_text={reference.slot for reference in written.references})

    def secret(slot: str) -> str:
        inside = mark_safe(markup.fill(rendered.passages[slot].html, secret))
        return format_html('<div class="passage"><span class="passage-for">{}</span> {}</div>', _("In secret"), inside)

    return mark_safe(markup.fill(rendered.body.html, secret))
