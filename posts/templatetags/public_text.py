import re

from django import template
from django.utils.safestring import SafeString, mark_safe

from posts.markup.public import shown
from posts.reading.remote_pictures import without_remote_pictures

register = template.Library()

# A list shows the openings of many texts, and must not parse them all whole.
OPENING_LENGTH = 1500
_SPOILER = re.compile(r"\[\s*spoiler", re.I)


@register.filter
def formatted(text: str) -> SafeString:
    return mark_safe(shown(text).html)


@register.filter
def unformatted(text: str) -> str:
    """Its first words, on one line. They stop at the first spoiler, which nothing would fold."""
    opening = _SPOILER.split(text[:OPENING_LENGTH])[0]
    return " ".join(shown(opening).plain.split()) + ("" if opening == text else "…")


@register.filter
def formatted_without_pictures(text: str) -> SafeString:
    """For a private page, of which a picture from another site would tell that site."""
    return mark_safe(without_remote_pictures(shown(text).html))
