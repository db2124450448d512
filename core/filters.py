"""Django's template filters, for sentences that are put together in Python. It documents them only for templates."""

from datetime import date, datetime
from functools import cache

from django.template import Context, Engine, Template


@cache
def _template(applied: str) -> Template:
    return Engine.get_default().from_string(f"{{% load humanize %}}{{{{ value|{applied} }}}}")


def _filtered(value: object, applied: str, argument: object = None) -> str:
    """Plain text. A moment stays in the time zone that it comes in."""
    context = Context({"value": value, "argument": argument}, autoescape=False, use_tz=False)
    # A plain str, so that whoever shows it still escapes it.
    return "".join(_template(applied).render(context))


def date_format(moment: date, format_name: str = "DATE_FORMAT") -> str:
    return _filtered(moment, "date:argument", format_name)


def timesince(moment: datetime) -> str:
    return _filtered(moment, "timesince")


def filesizeformat(size: int) -> str:
    return _filtered(size, "filesizeformat")


def intcomma(number: int) -> str:
    return _filtered(number, "intcomma")


def linebreaks(text: str) -> str:
    """HTML paragraphs, with the text escaped."""
    return _filtered(text, "force_escape|linebreaks")
