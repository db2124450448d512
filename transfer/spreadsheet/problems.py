from django.utils.translation import gettext as _


class SheetError(Exception):
    """A spreadsheet that cannot be read. Its text says why and where, in the reader's language."""


class AmbiguousDates(SheetError):
    """Its dates could have the day first or the month first."""


def at_row(row: str, message: object) -> str:
    return _("Row %(row)s: %(said)s") % {"row": row, "said": message}
