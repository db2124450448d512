"""Names from their stored values, for a memo: it is given no model to ask for `get_…_display`."""

from django import template

from campaigns.models import Role, system_choices

register = template.Library()


@register.filter
def system_name(key: str) -> str:
    return dict(system_choices()).get(key, key)


@register.filter
def role_name(role: str) -> str:
    return str(Role(role).label)
