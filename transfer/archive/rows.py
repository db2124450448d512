"""Converting an archive's rows to this site's. Every id is mapped to one that was reserved for this import."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns import pictures
from campaigns.access import Viewer
from campaigns.audiences import Readers
from campaigns.ids import new_key
from campaigns.ledger import stored
from campaigns.ledger.models import Event
from campaigns.models import Campaign, Member, Role
from characters.roster import Roster
from chronicle.pages import attachments
from core.fields import default_of, stored_fields
from posts.models.maps import MAP_PICTURE_SIDE, is_lineup
from posts.wording import Wording
from rules import limits
from rules.book import KINDS, BadBook, read_entry
from rules.results import Note, Result
from rules.systems import SYSTEMS
from transfer.archive.format import InvalidValue, newer
from transfer.archive.leftovers import folder_of
from transfer.archive.tables import BY_NAME, TABLES, Table
from transfer.archive.unpacking import Archive
from transfer.archive.values import is_key, reader_of, require, require_displayable

Row = dict[str, Any]


class RowReader:
    """Its methods raise InvalidValue."""

    def __init__(self, archive: Archive, pks: Mapping[Table, Sequence[int]], site: str) -> None:
        self.archive, self.pks = archive, pks
        self.key = new_key()
        # Links within the campaign, such as a picture's, and the same with the address of the site that it was on.
        self.own_address = re.compile(rf"(?<![\w./-])/c/{archive.campaign_key}/")
        self.full_address = re.compile(rf"https?://[\w.:-]{{1,260}}/c/{archive.campaign_key}(?!\w)")
        self.site = site
        self.readers = {table: {name: self._reader(table, name) for name in table.columns} for table in TABLES}
        self.seat_keys: dict[int, str] = {}
        self.rolls_of: dict[int, int] = {}
        self.public = False

    def pk(self, table: Table, id: Any) -> int:
        if type(id) is not int or not 1 <= id <= len(self.pks[table]):
            raise InvalidValue(_("it points at something that is not in the archive."))
        return self.pks[table][id - 1]

    def row(self, table: Table, given: Row) -> Row:
        """Every column of the model. One that an older Candil did not have takes its default."""
        row = self._values(table, given)
        for column in stored_fields(table.model):
            if column.attname not in row:
                row[column.attname] = default_of(column)
                if row[column.attname] is None and not column.null:
                    raise InvalidValue(_("%(column)s is missing.") % {"column": column.attname})
        if finish := getattr(self, f"_finish_{table.name.replace('-', '_')}", None):
            finish(row)
        return row

    def _values(self, table: Table, given: Row) -> Row:
        return {name: self._value(table, name, value) for name, value in given.items()}

    def _value(self, table: Table, name: str, value: Any) -> Any:
        if name not in table.columns:
            raise newer(f"{table.name}.{name}")
        try:
            if value is None:
                require(table.columns[name].null)
                return None
            if isinstance(value, str) and isinstance(table.columns[name], models.TextField):
                value = self._with_new_addresses(value)
            return self.readers[table][name](value)
        except InvalidValue as error:
            raise InvalidValue(f"{name}: {error}") from None

    def _with_new_addresses(self, text: str) -> str:
        if "/c/" not in text:
            return text
        return self.full_address.sub(
            lambda _old: f"{self.site}/c/{self.key}", self.own_address.sub(f"/c/{self.key}/", text)
        )

    def _reader(self, table: Table, name: str) -> Callable[[Any], Any]:
        column = table.columns[name]
        if target := table.target(name):
            return lambda id: self.pk(target, id)
        if (table.name, name) == ("pages", "pdf"):
            return self._pdf
        if isinstance(column, models.FileField):
            side = MAP_PICTURE_SIDE if table.name == "maps" else pictures.PICTURE_SIDE
            return lambda file: self._picture(file, side, portrait=name == "portrait", optional=column.blank)
        if (table.name, name) == ("offers", "heading"):
            return lambda data: require_displayable(stored.load, data, Note, self.wording) and data
        return reader_of(column)

    def _picture(self, name: Any, side: int, *, portrait: bool, optional: bool) -> str:
        require(isinstance(name, str))
        if not name:
            # Lost before the archive was made. The address then answers that there is no such picture.
            return "" if optional else f"{folder_of(self.key)}/lost"
        file = ContentFile(self.archive.read(name, pictures.MAX_MEGABYTES))
        side = pictures.PORTRAIT_SIDE if portrait else side
        try:
            drawn = pictures.redraw(file, side=side, square=portrait)
        except ValidationError as error:
            raise InvalidValue(f"{name}: {error.messages[0]}") from None
        return default_storage.save(f"{folder_of(self.key)}/{drawn.name}", drawn)

    def _pdf(self, name: Any) -> str:
        require(isinstance(name, str))
        if not name:
            return ""
        try:
            file = attachments.checked(ContentFile(self.archive.read(name, attachments.MAX_MEGABYTES)))
        except ValidationError as error:
            raise InvalidValue(f"{name}: {error.messages[0]}") from None
        return default_storage.save(f"{folder_of(self.key)}/{file.name}", file)

    @cached_property
    def wording(self) -> Wording:
        campaign = Campaign.objects.get(key=self.key)
        return Wording(Roster(Viewer.of(Member(campaign=campaign, role=Role.GM))))

    # What some tables need beyond their columns' types, by the table's name.

    def _finish_campaign(self, row: Row) -> None:
        require(row["system"] in SYSTEMS and isinstance(row["options"], dict))
        switches = {switch.key: switch for switch in SYSTEMS[row["system"]].switches}
        for key, value in row["options"].items():
            if key not in switches:
                raise newer(key)
            require(isinstance(value, str | int) and switches[key].accepts(value))
        self.public = row["public"]
        row.update(key=self.key, public=False, importing_at=timezone.now())

    def _finish_seats(self, row: Row) -> None:
        self.seat_keys[row["id"]] = row["key"]

    def _finish_audiences(self, row: Row) -> None:
        require(isinstance(row["members"], list) and isinstance(row["characters"], list))
        members = [self.seat_keys.get(self.pk(BY_NAME["seats"], id), "") for id in row["members"]]
        require(all(map(is_key, [*members, *row["characters"]])))
        readers = Readers(frozenset(row["characters"]), frozenset(members))
        row.update(members=sorted(readers.members), fingerprint=readers.fingerprint)

    def _finish_rulebook(self, row: Row) -> None:
        require(row["kind"] in KINDS)
        try:
            read_entry(row["kind"], row["name"], json.loads(row["definition"]))
        except (BadBook, ValueError, RecursionError):
            raise InvalidValue(_("the rulebook's entry “%(name)s” cannot be read.") % {"name": row["name"]}) from None

    def _finish_events(self, row: Row) -> None:
        row["imported"] = True
        require(row["kind"] != Event.Kind.REVEAL or not row["card"] or is_key(row["text"]))
        if row["card"] is None:
            return
        if (
            isinstance(row["card"], dict)
            and type(format := row["card"].get("format")) is int
            and format > stored.FORMAT
        ):
            raise newer(_("format %(version)s") % {"version": format})
        result = require_displayable(stored.load_result, row["card"], Result, self.wording)
        require(row["kind"] != Event.Kind.VOID or is_key(result.title.params.get("event")))
        self.rolls_of[row["id"]] = len(result.rolls)

    def _finish_maps(self, row: Row) -> None:
        require(is_lineup(row["lineup"]))

    def _finish_map_layouts(self, row: Row) -> None:
        require(len(row["ground"]) == len(row["fog"]) == row["columns"] * row["rows"])

    def _finish_map_snapshots(self, row: Row) -> None:
        require(is_lineup(row["tokens"]))

    def _finish_planned_scenes(self, row: Row) -> None:
        require(isinstance(row["characters"], list) and all(map(is_key, row["characters"])))

    def _finish_prepared_posts(self, row: Row) -> None:
        for keys in (row["next"], [] if row["to"] is None else row["to"]):
            require(isinstance(keys, list) and all(map(is_key, keys)))

    def _finish_rolls(self, row: Row) -> None:
        require(row["index"] < self.rolls_of.get(row["event_id"], 0))
        require(isinstance(row["inputs"], dict) and isinstance(row["faces"], list))
        for die in row["faces"]:
            require(isinstance(die, list) and [type(number) for number in die] == [int, int])
            require(-1 <= die[0] <= die[1] <= 1000 and die[1] > 0)

    def _finish_origins(self, row: Row) -> None:
        if (content := row["replaced"]) is None:
            return
        require(isinstance(content, dict) and content.keys() == {"text", "to", "passages"})
        require(isinstance(content["text"], str) and isinstance(content["passages"], dict))
        require(len(content["text"]) <= limits.POST_LENGTH)
        for keys in (content["to"], *content["passages"].values()):
            require(keys is None or (isinstance(keys, list) and all(map(is_key, keys))))
        content["text"] = self._with_new_addresses(content["text"])

    def _finish_changes(self, row: Row) -> None:
        table, field = BY_NAME.get(row["model"]), row["field"]
        require(table and table.tracked)
        assert table
        # A void writes these values back, so each must be one that its column could hold.
        for side in ("before", "after"):
            if field:
                self._require_history_of(table, [field])
                row[side] = self._value(table, field, row[side])
            elif row[side] is not None:
                require(isinstance(row[side], dict))
                self._require_history_of(table, list(row[side]))
                row[side] = self._values(table, row[side])
        require(field or (row["before"] is None) != (row["after"] is None))
        about = None if row["about"] is None else self.pk(BY_NAME["characters"], row["about"])
        row.update(model=table.label, row=self.pk(table, row["row"]), about=about)

    def _require_history_of(self, table: Table, names: list[str]) -> None:
        require(not any(name == "id" or isinstance(table.columns.get(name), models.FileField) for name in names))
