from dataclasses import dataclass, field
from typing import Any

from django.core.files import File
from django.db.models import Max

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.audiences import Readers
from campaigns.ledger.recording import recording
from campaigns.models import Audience, Campaign
from characters.roster import Roster
from chronicle.models import Page, PagePassage, PageVersion
from chronicle.pages import attachments, unread
from chronicle.pages.names import Names, group_of, names_in_use
from posts.actions.pictures import keys_in
from posts.actions.redrawing import Update, redraw_inert, update_from
from posts.markup.inert import parse_inert
from posts.models import Picture
from posts.worlds.handouts import CAN_BE_GIVEN
from posts.writing.addressing import BODY, ReadersBySlot, addressees
from rules.refusals import refused


@dataclass(frozen=True)
class PageInput:
    title: str
    text: str
    kind: str = Page.Kind.LORE
    # None for everyone who reads the campaign.
    readers: Readers | None = None
    # What the names meant when the editor was opened.
    names: Names = field(default_factory=dict)
    # A new PDF, which has been checked. Without one, the page keeps its own unless `drop_pdf` is set.
    pdf: "File[Any] | None" = None
    drop_pdf: bool = False


def compose(viewer: Viewer, wanted: PageInput) -> tuple[Page, list[PagePassage]]:
    """Build the unsaved page and its passages, for saving or for a preview. Raises Refused."""
    campaign, written = viewer.campaign, parse_inert(wanted.text)
    places: ReadersBySlot = {BODY: wanted.readers}
    people, names = Roster.of(viewer).people, names_in_use(viewer, wanted.names)
    used: Names = {}
    for passage in written.passages:
        if passage.kind == "notice":
            raise refused("page.notice")
        if passage.kind == "language":
            named = addressees(viewer, passage, people)
        else:
            group = group_of(passage, names)
            used |= {one.name: one.id for one in group.named}
            party = (key for key, person in people.items() if group.everyone and not person.npc)
            named = frozenset([*party, *(one.id for one in group.named if one.id in people)])
        # It is not narrowed to the page's readers, since the page may be given to others later.
        outer = places[passage.parent] if passage.parent else None
        places[passage.slot] = Readers(named if outer is None else named & outer.characters)
    audiences = {slot: Audience.of(campaign.pk, readers) for slot, readers in places.items()}
    rendered = written.render_references()
    page = Page(campaign=campaign, title=wanted.title, kind=wanted.kind, audience=audiences[BODY], text=wanted.text)
    page.html, page.plain, page.names = rendered.body.html, rendered.body.plain, used
    rows = []
    for passage in written.passages:
        piece = rendered.passages[passage.slot]
        row = PagePassage(slot=passage.slot, kind=passage.kind, argument=passage.argument, inline=piece.inline)
        row.html, row.plain, row.audience = piece.html, piece.plain, audiences[passage.slot]  # type: ignore[assignment]
        rows.append(row)
    viewer.memo.clear()  # its audiences may be new
    return page, rows


def save_page(viewer: Viewer, key: str, wanted: PageInput) -> Page:
    """Create or update a page. The form supplies a new page's key, so a double click makes one. Raises Refused."""
    campaign = viewer.campaign
    with recording(campaign, campaign_access.require_gm(viewer)) as record:
        before = unread.words_by_member(record, campaign.pages.filter(key=key).first())
        page, passages = compose(viewer, wanted)
        page.key = key
        if old := campaign.pages.filter(key=key).first():
            page.pk, page.position = old.pk, old.position
            titles = dict.fromkeys([*old.former_titles.splitlines(), old.title])
            page.former_titles = "\n".join(title for title in titles if title != page.title)
            old.passages.all().delete()
            if wanted.pdf or wanted.drop_pdf:
                attachments.forget(old)
            else:
                page.pdf = old.pdf.name
            if old.text != page.text:
                PageVersion.objects.create(page=old, text=old.text)
        else:
            page.position = (campaign.pages.aggregate(last=Max("position"))["last"] or 0) + 1
        if wanted.pdf:
            page.pdf = wanted.pdf
        page.save()
        note_clues(campaign)
        for passage in passages:
            passage.page = page
        PagePassage.objects.bulk_create(passages)
        page.pictures.set(campaign.pictures.filter(key__in=keys_in(page.text)))
        unread.mark_unread(record, page, before)
    return page


def note_clues(campaign: Campaign) -> None:
    if not campaign.uses_clues and campaign.pages.filter(CAN_BE_GIVEN).exists():
        campaign.uses_clues = True
        campaign.save(update_fields=["uses_clues"])


def redraw_page(campaign: Campaign, page: Page) -> list[Update]:
    """Stores nothing. Raises Refused or StructureChanged."""
    rows = list(page.passages.all())
    rendered = redraw_inert(page.text, page.html, rows)
    passages = (update_from(rendered.passages[row.slot], row, "html", "plain", "inline") for row in rows)
    return [update_from(rendered.body, page, "html", "plain"), *passages]


def add_picture(viewer: Viewer, redrawn: "File[Any]") -> Picture:
    return Picture.objects.create(campaign=viewer.campaign, uploader=campaign_access.require_gm(viewer), file=redrawn)


def move_page(viewer: Viewer, page: Page, places: int) -> None:
    """Move a page up or down among the pages of its kind."""
    with recording(viewer.campaign, campaign_access.require_gm(viewer)):
        pages = list(viewer.campaign.pages.filter(kind=page.kind).only("position", "campaign"))
        if page in pages:
            at = pages.index(page)
            pages.insert(max(at + places, 0), pages.pop(at))
        for position, other in enumerate(pages, 1):
            other.position = position
        Page.objects.bulk_update(pages, ["position"])


def delete_page(viewer: Viewer, page: Page) -> None:
    with recording(viewer.campaign, campaign_access.require_gm(viewer)):
        attachments.forget(page)
        page.delete()
