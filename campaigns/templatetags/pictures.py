from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from campaigns import pictures

register = template.Library()


@register.simple_tag
def picture_attributes() -> SafeString:
    """For a file input that no form draws."""
    return format_html_join("", ' {}="{}"', pictures.input_attributes().items())
