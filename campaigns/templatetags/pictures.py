from django import template
from django.forms.utils import flatatt
from django.utils.safestring import SafeString

from campaigns import pictures

register = template.Library()


@register.simple_tag
def picture_attributes() -> SafeString:
    """For a file input that no form draws."""
    return flatatt(pictures.input_attributes())
