"""Opening a zip that anyone may have made or handled. Nothing in it is written to disk under its own name."""

import json
import math
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.utils.translation import gettext as _

from transfer.archive import format
from transfer.archive.format import ArchiveError, damaged, newer
from transfer.archive.tables import BY_NAME, Table
from transfer.decoding import decode

_BROKEN_ZIP = (BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError)
_ESCAPED_NUL_OR_SURROGATE = re.compile(r"\\u(?:0000|d[89a-f])", re.I)


@dataclass(frozen=True)
class Size:
    rows: int = 0
    # More than `rows` when the ledger refers to deleted rows.
    ids: int = 0
    parts: int = 0


class Archive:
    def __init__(self, file: IO[bytes]) -> None:
        try:
            self.zip = ZipFile(file)
        except _BROKEN_ZIP:
            raise ArchiveError(_("That file is not a zip, or was cut short. Download the archive again.")) from None
        self._find_files()
        manifest = self._json(format.MANIFEST)
        if not isinstance(manifest, dict) or manifest.get("format") != format.FORMAT:
            raise _not_ours()
        self._read_manifest(manifest)

    def size(self, table: Table) -> Size:
        return self.sizes.get(table.name, Size())

    def parts(self, table: Table) -> Iterator[tuple[str, list[dict[str, Any]]]]:
        left = self.size(table).rows
        for number in range(1, self.size(table).parts + 1):
            name = format.part_name(table.name, number)
            rows = self._json(name)
            if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
                raise damaged(name, _("it is not a list of rows."))
            left -= len(rows)
            if left < 0:
                break
            yield name, rows
        if left:
            raise damaged(f"tables/{table.name}", _("it does not have as many rows as archive.json says."))

    def read(self, name: str, megabytes: int) -> bytes:
        entry = self.files.get(self.folder + name)
        if entry is None:
            raise damaged(name[:100], _("the file is missing."))
        if entry.flag_bits & 1:
            raise ArchiveError(_("The zip has a password. Zip it again without one."))
        # Python unpacks the other methods with no bound on memory.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ArchiveError(_("The zip uses an unusual compression. Zip it again with the usual one, Deflate."))
        if entry.file_size > megabytes * format.MEGABYTE:
            message = _("The archive is too large: %(name)s has more than %(limit)s MB.")
            raise ArchiveError(message % {"name": name, "limit": megabytes})
        try:
            with self.zip.open(entry) as file:
                return file.read(entry.file_size + 1)
        except _BROKEN_ZIP:
            raise damaged(name, _("the file cannot be unpacked.")) from None

    def _find_files(self) -> None:
        """Zipping a folder wraps it in another, macOS adds __MACOSX, and old Windows tools write backslashes."""
        entries = self.zip.infolist()
        self.files = {entry.filename.replace("\\", "/"): entry for entry in entries if "__MACOSX" not in entry.filename}
        if len(self.files) > format.MAX_FILES:
            raise _too_large(_("%(limit)s files") % {"limit": format.MAX_FILES})
        if sum(entry.file_size for entry in entries) > format.MAX_UNPACKED_MEGABYTES * format.MEGABYTE:
            raise _too_large(f"{format.MAX_UNPACKED_MEGABYTES} MB")
        manifests = [name for name in self.files if name.rpartition("/")[2] == format.MANIFEST]
        if not manifests:
            raise _not_ours()
        if len(manifests) > 1:
            raise ArchiveError(_("That zip holds several archives. Import them one at a time."))
        self.folder = manifests[0].removesuffix(format.MANIFEST)

    def _read_manifest(self, manifest: dict[str, Any]) -> None:
        version = manifest.get("version")
        if type(version) is int and version > format.VERSION:
            raise newer(_("format %(version)s") % {"version": version})
        try:
            self.sizes = {name: Size(**size) for name, size in manifest["tables"].items()}
            self.made_by, self.campaign_key = manifest["made_by"], manifest["campaign_key"]
            numbers = [version, self.made_by, *(n for size in self.sizes.values() for n in vars(size).values())]
            sound = (
                all(type(number) is int and number >= 0 for number in numbers)
                and all(size.parts <= size.rows <= size.ids for size in self.sizes.values())
                and self.sizes["campaign"] == Size(1, 1, 1)
                and re.fullmatch("[a-z0-9]+", self.campaign_key)
            )
        except (KeyError, TypeError, AttributeError):
            sound = False
        if not sound:
            raise damaged(format.MANIFEST, _("something that it should say is missing or wrong."))
        if unknown := sorted(self.sizes.keys() - BY_NAME.keys()):
            raise newer(unknown[0])
        if sum(size.ids for size in self.sizes.values()) > format.MAX_ROWS:
            raise _too_large(_("%(limit)s rows") % {"limit": format.MAX_ROWS})

    def _json(self, name: str) -> Any:
        data = self.read(name, format.MAX_PART_MEGABYTES)
        try:
            text = decode(data)
            found = json.loads(text, parse_float=_finite, parse_constant=_finite)
            return _storable(found) if _ESCAPED_NUL_OR_SURROGATE.search(text) else found
        except json.JSONDecodeError as error:
            raise damaged(name, _("line %(line)s is not valid JSON.") % {"line": error.lineno}) from None
        except (ValueError, RecursionError):
            raise damaged(name, _("it is not valid JSON in UTF-8.")) from None


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def _storable(value: Any) -> Any:
    """Remove NULs, which PostgreSQL refuses, and replace lone surrogates, which both databases refuse."""
    if isinstance(value, str):
        return value.replace("\0", "").encode(errors="replace").decode()
    if isinstance(value, dict):
        return {_storable(key): _storable(item) for key, item in value.items()}
    return [_storable(item) for item in value] if isinstance(value, list) else value


def _not_ours() -> ArchiveError:
    return ArchiveError(_("That zip is not a Candil archive: it has no archive.json of Candil's."))


def _too_large(limit: str) -> ArchiveError:
    return ArchiveError(_("The archive is too large: unpacked, it may hold up to %(limit)s.") % {"limit": limit})
