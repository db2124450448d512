from django import template
from django.utils.safestring import SafeString, mark_safe

from posts.markup.public import shown

register = template.Library()


@register.filter
def formatted(text: str) -> SafeString:
    return mark_safe(shown(text).html)


@register.filter
def unformatted(text: str) -> str:
    """Its words alone, on one line."""
    return " ".join(shown(text).plain.split())
