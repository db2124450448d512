from collections.abc import Iterable
from functools import partial

from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from campaigns.access import Viewer
from characters.roster import Roster
from chronicle import access
from chronicle.models import Page, PagePassage
from posts import markup
from posts.models import Passage
from posts.reading.rendering import passage_html
from posts.worlds.handouts import CLUE_KINDS


def pages_by_kind(viewer: Viewer, *, clues: bool = True) -> list[tuple[str, list[Page]]]:
    """Each kind's name and pages. A kind with none for this reader is left out."""
    found = access.pages(viewer).defer("text", "html", "plain")
    pages = [page for page in found if clues or page.kind not in CLUE_KINDS]
    by_kind = ((str(kind.label), [page for page in pages if page.kind == kind]) for kind in Page.Kind)
    return [(label, found) for label, found in by_kind if found]


def page_html(viewer: Viewer, page: Page, passages: Iterable[PagePassage]) -> SafeString:
    """The page with the passages that this reader may see filled in. The page must come from `access`."""
    roster, by_slot = Roster.of(viewer), {row.slot: row for row in passages}

    def fill(slot: str, foreign: bool = False) -> str | None:
        row = by_slot[slot]
        passage = Passage(kind=row.kind, argument=row.argument, audience_id=row.audience_id, inline=row.inline)
        inside = partial(fill, foreign=foreign or (row.kind == Passage.Kind.LANGUAGE and not roster.reads_all))
        return passage_html(roster, passage, lambda: markup.fill(row.html, inside), foreign=foreign)

    # A picture's usual address serves it only to the readers of posts that show it.
    usual, ours = (
        reverse(route, args=[viewer.campaign.key, "-"]).removesuffix("-/")
        for route in ("posts:picture", "chronicle:picture")
    )
    return mark_safe(markup.fill(page.html, fill).replace(f'<img src="{usual}', f'<img src="{ours}'))
