from functools import cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.timezone import get_current_timezone
from django.utils.translation import pgettext

from core.filters import date_format
from posts.reading.rendering import RenderedPost

register = template.Library()


@register.simple_tag(takes_context=True)
def post_list(context: template.Context, posts: list[RenderedPost] | RenderedPost) -> SafeString:
    """The posts with their bylines and menus, and a line before the first unread."""
    viewer = context["viewer"]
    given = {
        "posts": posts if isinstance(posts, list) else [posts],
        "scene_url": context["scene"].get_absolute_url(),
        "seat": viewer.member.pk if viewer.role and not viewer.read_only else None,
        "can_report": viewer.user.is_authenticated and not viewer.read_only,
        "can_post": context.get("can_post"),
        # What a poll brings joins the last page.
        "has_composer": context.get("at_the_end", True),
        "unread": context.get("unread"),
        "new": pgettext("posts", "New"),
        "zone": get_current_timezone(),
        # Formatting a date is slow, and the posts of a page share a few.
        "day": cache(date_format),
    }
    return mark_safe(render_to_string("posts/list.html", given, using="jinja2"))
