"""The files in an upload, which is one file or a zip. Nothing is written to disk under its own name."""

import io
import shutil
import tempfile
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.utils.translation import gettext as _

from transfer.decoding import decode
from transfer.past_posts.problems import SheetError

MAX_UPLOAD_MEGABYTES = 250
MAX_FILE_MEGABYTES = 100
MAX_UNPACKED_MEGABYTES = 1000
MAX_FILES = 10_000
# Files sent together are packed in one zip, which may hold a zip of zips.
MAX_DEPTH = 3

TEXTS = (".csv", ".tsv", ".txt", ".md", ".json", ".xlsx", ".xlsm", ".html", ".htm")
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".heif")


@dataclass(frozen=True)
class Member:
    path: str
    read: Callable[[], bytes]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.path).suffix.lower()


def pack(files: Iterable[tuple[str, IO[bytes]]], into: IO[bytes]) -> None:
    """Make one upload of several files. Each goes in a numbered folder if its name is taken."""
    with ZipFile(into, "w") as packed:
        taken = set()
        for number, (name, file) in enumerate(files):
            with packed.open(f"{number}/{name}" if name in taken else name, "w", force_zip64=True) as copy:
                shutil.copyfileobj(file, copy)
            taken.add(name)
    into.seek(0)


def is_zip(file: IO[bytes]) -> bool:
    """A workbook is packed as a zip too, and does not count."""
    start = file.read(4)
    file.seek(0)
    if start not in (b"PK\x03\x04", b"PK\x05\x06"):
        return False
    with _unzipping(), ZipFile(file) as packed:
        names = set(packed.namelist())
    file.seek(0)
    return names.isdisjoint({"[Content_Types].xml", "mimetype"})


def single(file: IO[bytes], name: str) -> Member:
    _require_size(name, file.seek(0, io.SEEK_END))
    file.seek(0)
    return Member(name, file.read)


class Unpacker:
    """The limits are checked against the sizes that a zip declares, past which Python unpacks nothing."""

    def __init__(self) -> None:
        self.files = self.size = 0

    def members(self, file: IO[bytes], folder: str = "", depth: int = 1) -> Iterator[Member]:
        with _unzipping():
            packed = ZipFile(file)
        entries = [entry for entry in packed.infolist() if not entry.is_dir()]
        self._count(entries)
        for entry in sorted(entries, key=_path):
            path = folder + _path(entry)
            if "__MACOSX/" in path or PurePosixPath(path).name.startswith((".", "~$")):
                continue
            if entry.flag_bits & 1 or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise SheetError(_("That zip has a password, or an unusual compression. Make an ordinary zip."))
            if path.lower().endswith(".zip") and depth < MAX_DEPTH:
                # It stays open for as long as one of its members may be read.
                inner = tempfile.TemporaryFile()  # noqa: SIM115
                with _unzipping(), packed.open(entry) as source:
                    shutil.copyfileobj(source, inner)
                yield from self.members(inner, f"{path}/", depth + 1)
            else:
                yield Member(path, partial(_read, packed, entry))

    def _count(self, entries: list[ZipInfo]) -> None:
        self.files += len(entries)
        self.size += sum(entry.file_size for entry in entries)
        if self.files > MAX_FILES or self.size > MAX_UNPACKED_MEGABYTES * 2**20:
            message = _("A zip may hold %(files)s files, and %(limit)s MB when unpacked. Split it.")
            raise SheetError(message % {"files": MAX_FILES, "limit": MAX_UNPACKED_MEGABYTES})


def _path(entry: ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & 0x800 and not name.isascii():
        # The zip does not give its encoding, and Python has guessed. macOS and Linux write UTF-8, and Windows DOS's.
        with _unzipping():
            name = decode(name.encode("cp437", "replace"), ("utf-8", "cp850"))
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _read(packed: ZipFile, entry: ZipInfo) -> bytes:
    _require_size(entry.filename, entry.file_size)
    with _unzipping(), packed.open(entry) as file:
        return file.read(entry.file_size + 1)


def _require_size(name: str, size: int) -> None:
    if size > MAX_FILE_MEGABYTES * 2**20:
        message = _("%(file)s has more than %(limit)s MB. Split it, or export it in parts.")
        raise SheetError(message % {"file": name, "limit": MAX_FILE_MEGABYTES})


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
        raise SheetError(_("That zip or workbook is damaged, or was cut short. Save it again.")) from None
