"""Pages that a member has yet to read: those that are new to them, and those that have gained a secret for them."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db.models import QuerySet

from campaigns.access import Viewer
from campaigns.ledger.models import Event
from campaigns.ledger.recording import Recording
from characters.roster import Roster
from chronicle import access
from chronicle.models import Page, UnreadPage
from core import disk
from posts.models import Holding
from posts.unread.gains import Words, is_gain, is_loss

WordsByMember = dict[int, Words]


def words_by_member(record: Recording, page: Page | None) -> WordsByMember:
    """What each member reads of a stored page."""
    pieces = [(page.plain, page.html, page.audience_id)] if page else []
    pieces += page.passages.values_list("plain", "html", "audience") if page else []
    found = {}
    for member in record.campaign.members.present().select_related("user"):
        viewer = Viewer.of(member)
        can_read = Roster.of(viewer).can_read
        reads_it = page and _can_read(viewer, page)
        theirs = [piece for at, piece in enumerate(pieces) if reads_it and (at == 0 or can_read(piece[2]))]
        found[member.pk] = Words.of((plain, html, bool(to)) for plain, html, to in theirs)
        # A page may be no more than its title.
        found[member.pk].every.update(["<title>"] if theirs else [])
    return found


def _can_read(viewer: Viewer, page: Page) -> bool:
    return Roster.of(viewer).can_read(page.audience_id) or access.holdings(viewer).filter(page=page.key).exists()


def mark_given(event: Event, page: str, characters: Collection[str], **sent: Any) -> None:
    """The mark is what gives their players a notice."""
    given = event.campaign.pages.only("campaign").get(key=page)
    players = event.campaign.members.present().filter(characters__key__in=characters, characters__npc=False).distinct()
    UnreadPage.objects.filter(page=given, member__in=players).delete()
    UnreadPage.objects.bulk_create(
        UnreadPage(member=player, page=given, sequence=event.sequence, secret=True) for player in players
    )


def unmark_lost(instance: Holding, **sent: Any) -> None:
    """Or the bell would count a notice that leads nowhere."""
    marks = UnreadPage.objects.filter(member__characters=instance.character_id, page__key=instance.page)
    for mark in marks.select_related("member__campaign", "member__user", "page"):
        if not _can_read(Viewer.of(mark.member), mark.page):
            mark.delete()


def mark_unread(record: Recording, page: Page, before: WordsByMember) -> None:
    """After saving a page, mark it unread for the members who gained something to read."""
    assert record.by
    after = words_by_member(record, page)
    gainers = [pk for pk in before if pk != record.by.pk and is_gain(before[pk], after[pk])]
    losers = [pk for pk in before if is_loss(before[pk], after[pk])]
    UnreadPage.objects.filter(page=page, member__in=gainers + losers).delete()
    UnreadPage.objects.bulk_create(
        UnreadPage(member_id=pk, page=page, sequence=record.sequence, secret=bool(page.audience_id or after[pk].secret))
        for pk in gainers
    )


def _of(viewers: Iterable[Viewer]) -> QuerySet[UnreadPage]:
    return UnreadPage.objects.filter(member__in=[viewer.member for viewer in viewers if viewer.role])


def unread_pages(viewers: Sequence[Viewer]) -> list[UnreadPage]:
    """One user's unread pages across campaigns, latest first."""
    seated = {viewer.campaign.pk: viewer for viewer in viewers}
    rows = _of(viewers).select_related("page__campaign").defer("page__text", "page__html", "page__plain")
    return [row for row in rows if _can_read(seated[row.page.campaign_id], row.page)]


def read(viewer: Viewer, page: Page) -> None:
    if not viewer.read_only and (mark := _of([viewer]).filter(page=page).first()):
        with disk.ignore_if_full():
            mark.delete()


def mark_read(viewers: Sequence[Viewer], keys: Collection[str]) -> None:
    """Delete the unread marks with these keys. A page that has gained more since has a new key, and stays unread."""
    UnreadPage.objects.filter(pk__in=[row.pk for row in unread_pages(viewers) if row.key in keys]).delete()
