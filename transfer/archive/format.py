"""What an archive looks like from outside, and how much it may hold."""

from django.utils.translation import gettext as _

FORMAT = "candil-archive"
VERSION = 1
MANIFEST = "archive.json"

# A table is written in parts, so that neither side ever holds a whole one in memory.
PART_ROWS = 1000
PART_CHARACTERS = 500_000

MEGABYTE = 2**20
MAX_UPLOAD_MEGABYTES = 250
MAX_UNPACKED_MEGABYTES = 4000
# Room for a part that an editor has indented and saved as UTF-16.
MAX_PART_MEGABYTES = 12
MAX_FILES = 50_000
MAX_ROWS = 5_000_000


def part_name(table: str, number: int) -> str:
    return f"tables/{table}/{number:05}.json"


class ArchiveError(Exception):
    """An archive that cannot be imported. Its text says why, in the reader's language."""


class InvalidValue(Exception):
    """A value that Candil would never have stored. The code that catches it adds the table and the row."""


def damaged(where: str, why: object) -> ArchiveError:
    return ArchiveError(_("The archive is damaged, in %(where)s: %(why)s") % {"where": where, "why": why})


def newer(what: str) -> ArchiveError:
    message = _("The archive comes from a newer Candil than this one (%(what)s). Ask the site's owner to upgrade.")
    return ArchiveError(message % {"what": what[:100]})
