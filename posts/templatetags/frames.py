from collections.abc import Iterable

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.timezone import get_current_timezone
from django.utils.translation import get_language, gettext, pgettext

from posts.reading import frames
from posts.reading.filling import Shown

register = template.Library()


@register.simple_tag(takes_context=True)
def framed(context: template.Context, posts: Iterable[Shown]) -> SafeString:
    """The posts one after another, with a line before the first unread."""
    assert context.template
    frame, language = context.template.engine.get_template("posts/post.html"), get_language()
    viewer, scene, can_post = context["viewer"], context["scene"], bool(context.get("can_post"))
    # What a poll brings joins the last page.
    at_the_end, unread = bool(context.get("at_the_end", True)), context.get("unread")
    parts: list[str] = []
    zone = get_current_timezone()
    for one in posts:
        if unread and one.post.key == unread.here:
            parts.append(format_html('<p class="unread-line" id="unread">{}</p>', pgettext("posts", "New")))
        elif unread and one.post.key in unread.added:
            line = gettext("Something new for you in this post")
            parts.append(format_html('<p class="unread-line" id="new-{}">{}</p>', one.post.key, line))
        parts.append(
            frames.framed(frame, language, zone, viewer, scene, one, can_post=can_post, has_composer=at_the_end)
        )
    return mark_safe("\n".join(parts))


@register.simple_tag(takes_context=True)
def framed_alone(context: template.Context, post: Shown) -> SafeString:
    return framed(context, [post])
