"""Making a new campaign from an archive.

It is written in short transactions, since on SQLite a long one would hold up the whole site. The campaign stays
invisible until the last transaction, which gives the user a seat.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, count
from typing import IO, Any

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.db import DataError, IntegrityError, transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.ledger.audit import discrepancies_among
from campaigns.ledger.models import Ledger
from campaigns.models import Campaign, Member, Role
from chronicle.pages.actions import note_clues
from core.batching import batches
from core.fields import primary_key
from jobs.progress import Progress, unwatched
from notices.collecting import skip_to_now
from posts.models import Marker
from transfer.archive import format, leftovers
from transfer.archive.checking import check_campaign
from transfer.archive.format import ArchiveError, InvalidValue, damaged
from transfer.archive.inserting import insert, reserve_ids
from transfer.archive.old_reasons import replace_reason_texts
from transfer.archive.rows import Row, RowReader
from transfer.archive.tables import BY_NAME, TABLES, Table
from transfer.archive.unpacking import Archive

SEATS_MARKED = 100


@dataclass(frozen=True)
class Imported:
    campaign: Campaign
    # How many values differ from their ledger. The archive may be someone's only copy, so it is not refused.
    unexplained: int


def import_campaign(
    user: AbstractBaseUser,
    file: IO[bytes],
    progress: Progress = unwatched,
    on_opening: Callable[[Imported], None] | None = None,
    site: str = "",
) -> Imported:
    """The user takes the seat of the GM who made the archive. Raises ArchiveError, and then nothing is left.

    `on_opening` is called inside the last transaction, and may raise to undo it all. `site` is this site's
    address as the user reaches it, for the links between posts.
    """
    archive = Archive(file)
    leftovers.sweep()
    work = _Import(archive, progress, settings.SITE_URL or site or settings.PRINTED_URL)
    try:
        return work.run(user, on_opening)
    except BaseException:
        for campaign in Campaign.objects.filter(key=work.reader.key).exclude(importing_at=None):
            leftovers.discard(campaign)
        raise


def _unused_name(name: str, user: AbstractBaseUser) -> str:
    """A copy is numbered, so that it can be told from a campaign of that name which the user is still in."""
    seats = Member.objects.filter(user=user.pk, removed_at=None, campaign__deleted_at=None)
    taken = set(seats.values_list("campaign__name", flat=True))
    longest = Campaign._meta.get_field("name").max_length or len(name)
    numbered = (name[: longest - len(f" ({number})")] + f" ({number})" for number in count(2))
    return next(one for one in chain([name], numbered) if one not in taken)


def _characters(row: Row) -> int:
    return sum(len(value) for value in row.values() if isinstance(value, str))


class _Import:
    def __init__(self, archive: Archive, progress: Progress, site: str) -> None:
        self.archive, self.progress = archive, progress
        self.done, self.total = 0, sum(size.rows for size in archive.sizes.values())
        self.pks = {table: reserve_ids(table.model, archive.size(table).ids) for table in TABLES if table.numbered}
        self.reader = RowReader(archive, self.pks, site)
        self.written = {table: bytearray(len(pks)) for table, pks in self.pks.items()}
        # References to rows that come later, such as an event's void: by column, each row and what it points at.
        self.ahead: dict[tuple[Table, str], list[tuple[int, int]]] = defaultdict(list)

    def run(self, user: AbstractBaseUser, on_opening: Callable[[Imported], None] | None) -> Imported:
        for table in TABLES:
            for name, rows in self.archive.parts(table):
                self._write(table, name, rows)
        self._fill_forward_references()
        gm = self._gm()
        replace_reason_texts(gm.campaign)
        note_clues(gm.campaign)
        check_campaign(Viewer.of(gm))
        unexplained = self._unexplained(gm.campaign)
        sequence = self._mark_as_read(gm.campaign)
        with transaction.atomic():
            self._open(gm, user, sequence)
            imported = Imported(Campaign.objects.get(pk=gm.campaign_id), unexplained)
            if on_opening:
                on_opening(imported)
        return imported

    def _write(self, table: Table, part: str, given: list[Row]) -> None:
        # Each batch is read just before it is written, which leaves the write lock free in between.
        for rows in batches(self._read(table, part, given), format.PART_ROWS, _characters):
            try:
                insert(table.model, rows)
            except (IntegrityError, DataError, OverflowError):
                raise damaged(part, _("a row is repeated, or holds what its table cannot.")) from None
        self._still_here()
        self.done += len(given)
        self.progress(self.done, self.total)

    def _read(self, table: Table, part: str, given: list[Row]) -> Iterator[Row]:
        for number, one in enumerate(given, 1):
            try:
                yield self._deferred(table, self.reader.row(table, one))
            except InvalidValue as error:
                raise damaged(_("%(file)s, row %(row)s") % {"file": part, "row": number}, error) from None

    def _deferred(self, table: Table, row: Row) -> Row:
        for name, column in table.columns.items():
            target = table.target(name) if column.is_relation and row[name] is not None else None
            if target and not self._is_written(target, row[name]):
                if not column.null:
                    raise InvalidValue(f"{name}: " + _("it points at something that is not in the archive."))
                self.ahead[table, name].append((row[primary_key(table.model).attname], row[name]))
                row[name] = None
        if table.numbered:
            self.written[table][bisect_left(self.pks[table], row["id"])] = True
        return row

    def _is_written(self, table: Table, pk: int) -> bool:
        return bool(self.written[table][bisect_left(self.pks[table], pk)])

    def _fill_forward_references(self) -> None:
        for (table, name), pairs in self.ahead.items():
            target = table.target(name)
            if not target or not all(self._is_written(target, pk) for _row, pk in pairs):
                raise damaged(f"tables/{table.name}", _("it points at something that is not in the archive."))
            rows = [table.model(pk=row, **{name: pk}) for row, pk in pairs]
            for start in range(0, len(rows), 200):
                table.model._base_manager.bulk_update(rows[start : start + 200], [name])

    def _still_here(self, **changes: Any) -> None:
        arriving = Campaign.objects.filter(key=self.reader.key).exclude(importing_at=None)
        if not arriving.update(**{"importing_at": timezone.now()} | changes):
            raise ArchiveError(_("The import stood still for too long, and was given up. Try again."))

    def _gm(self) -> Member:
        gms = Member.objects.filter(campaign__key=self.reader.key, role=Role.GM, removed_at=None)
        seats, at = self.pks[BY_NAME["seats"]], self.archive.made_by
        gm = gms.filter(pk__in=list(seats[at - 1 : at])).select_related("campaign").first()
        if gm is None:
            raise damaged(format.MANIFEST, _("it was not made by one of the campaign's game masters."))
        return gm

    def _unexplained(self, campaign: Campaign) -> int:
        rows = [table.rows(campaign) for table in TABLES if table.tracked]
        return sum(1 for _found in discrepancies_among(BY_NAME["changes"].rows(campaign), rows))

    def _mark_as_read(self, campaign: Campaign) -> int:
        """Returns the campaign's last sequence number."""
        places = (("events", "sequence"), ("posts", "sequence"), ("casts", "since"))
        sequence = max(BY_NAME[name].rows(campaign).aggregate(last=Max(column))["last"] or 0 for name, column in places)
        # The players have read these posts already, on the old site.
        scenes = list(campaign.scenes.all())
        for seat in campaign.members.filter(removed_at=None).order_by("pk")[:SEATS_MARKED]:
            Marker.objects.bulk_create(Marker(member=seat, scene=scene, sequence=sequence) for scene in scenes)
        return sequence

    def _open(self, gm: Member, user: AbstractBaseUser, sequence: int) -> None:
        Ledger.objects.update_or_create(campaign=gm.campaign, defaults={"sequence": sequence})
        gm.campaign.name = _unused_name(gm.campaign.name, user)
        Member.objects.filter(pk=gm.pk).update(user=user.pk, kept_for="")
        self._still_here(importing_at=None, public=self.reader.public, name=gm.campaign.name)
        skip_to_now(gm.campaign)
