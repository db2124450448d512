"""Writing a campaign's archive."""

import json
import shutil
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import PurePosixPath
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.storage import default_storage
from django.db import models
from django.utils import timezone

from campaigns import access
from campaigns.access import Viewer
from campaigns.models import Campaign
from core.fields import primary_key
from core.snapshot import snapshot
from jobs.progress import Progress, unwatched
from transfer.archive import format
from transfer.archive.tables import BY_LABEL, BY_NAME, TABLES, Table

ROWS_A_QUERY = 500
Row = dict[str, Any]


def export_campaign(viewer: Viewer, file: IO[bytes], progress: Progress = unwatched) -> None:
    gm = access.require_gm(viewer)
    with snapshot(), ZipFile(file, "w", ZIP_DEFLATED) as zip_file:
        export = _Export(viewer.campaign, zip_file, progress)
        manifest = {
            "format": format.FORMAT,
            "version": format.VERSION,
            "candil": version("candil"),
            "made_at": timezone.now().isoformat(timespec="seconds"),
            "made_by": export.id_in(BY_NAME["seats"], gm.pk),
            "campaign_key": viewer.campaign.key,
            "tables": {table.name: export.write(table) for table in TABLES if export.ids[table]},
        }
        zip_file.writestr(format.MANIFEST, json.dumps(manifest, indent=2))


class _Export:
    """Each table's rows are renumbered from 1, because gaps in the site's ids would reveal other campaigns."""

    def __init__(self, campaign: Campaign, zip_file: ZipFile, progress: Progress) -> None:
        self.zip, self.progress = zip_file, progress
        self.pks = {table: array("q", table.rows(campaign).values_list("pk", flat=True)) for table in TABLES}
        self.done, self.total = 0, sum(map(len, self.pks.values()))
        self.seats = {seat.pk: seat for seat in campaign.members.select_related("user")}
        self.seat_keys = {seat.key: pk for pk, seat in self.seats.items()}
        # A deleted row keeps its number, since a void may bring it back.
        remembered = self._ids_in_ledger()
        self.ids = self.pks | {table: array("q", sorted(pks.union(self.pks[table]))) for table, pks in remembered}

    def id_in(self, table: Table, pk: int) -> int:
        ids = self.ids[table]
        at = bisect_left(ids, pk)
        if at == len(ids) or ids[at] != pk:
            raise LookupError(f"{table.label} {pk} is not this campaign's.")
        return at + 1

    def write(self, table: Table) -> dict[str, int]:
        parts = 0
        for parts, lines in enumerate(self._parts(table), 1):
            self.zip.writestr(format.part_name(table.name, parts), "[\n" + ",\n".join(lines) + "\n]\n")
            self.done += len(lines)
            self.progress(self.done, self.total)
        return {"rows": len(self.pks[table]), "ids": len(self.ids[table]), "parts": parts}

    def _stored(self, table: Table) -> Iterator[Row]:
        pks = self.pks[table]
        for start in range(0, len(pks), ROWS_A_QUERY):
            some = table.model._base_manager.filter(pk__in=pks[start : start + ROWS_A_QUERY].tolist())
            yield from some.order_by("pk").values(*table.columns)

    def _ids_in_ledger(self) -> list[tuple[Table, set[int]]]:
        found: dict[Table, set[int]] = defaultdict(set)
        for change in self._stored(BY_NAME["changes"]):
            found[BY_LABEL[change["model"]]].add(change["row"])
        return list(found.items())

    def _parts(self, table: Table) -> Iterator[list[str]]:
        lines: list[str] = []
        size = 0
        for stored in self._stored(table):
            lines.append(json.dumps(self._row(table, stored), ensure_ascii=False, sort_keys=True))
            size += len(lines[-1])
            if len(lines) == format.PART_ROWS or size > format.PART_CHARACTERS:
                yield lines
                lines, size = [], 0
        if lines:
            yield lines

    def _row(self, table: Table, stored: Row) -> Row:
        row = self._values(table, stored)
        for name, column in table.columns.items():
            if isinstance(column, models.FileField):
                id = row[primary_key(table.model).attname]
                row[name] = self._picture(stored[name], f"pictures/{table.name}-{id}")
        if table.name == "seats" and (user := self.seats[stored["id"]].user):
            row["kept_for"] = str(user)
        elif table.name == "audiences":
            row["members"] = sorted(self.id_in(BY_NAME["seats"], self.seat_keys[key]) for key in stored["members"])
        elif table.name == "changes":
            row |= self._change(stored)
        return row

    def _values(self, table: Table, stored: Row) -> Row:
        """Old changes may name a column that has since been dropped."""
        return {name: self._value(table, name, value) for name, value in stored.items() if name in table.columns}

    def _value(self, table: Table, name: str, value: Any) -> Any:
        if isinstance(value, datetime):
            return value.astimezone(UTC).isoformat()
        target = table.target(name) if isinstance(value, int) and name in table.columns else None
        return self.id_in(target, value) if target else value

    def _change(self, change: Row) -> Row:
        table, field = BY_LABEL[change["model"]], change["field"]
        sides = {
            side: self._value(table, field, value) if field else value and self._values(table, value)
            for side, value in (("before", change["before"]), ("after", change["after"]))
        }
        about = change["about"] and self.id_in(BY_NAME["characters"], change["about"])
        return {"model": table.name, "row": self.id_in(table, change["row"]), "about": about, **sides}

    def _picture(self, stored_name: str, stem: str) -> str:
        """A picture whose file is missing is left out, and the export goes on."""
        if not stored_name:
            return ""
        name = stem + PurePosixPath(stored_name).suffix
        try:
            with default_storage.open(stored_name) as picture, self.zip.open(name, "w") as copy:
                shutil.copyfileobj(picture, copy)
        except FileNotFoundError:
            return ""
        return name
