from django import template
from django.utils.safestring import SafeString, mark_safe

from posts.markup.public import shown
from posts.reading.remote_pictures import without_remote_pictures
from posts.wording import as_text

register = template.Library()


@register.filter
def formatted(text: str) -> SafeString:
    return mark_safe(shown(text).html)


@register.filter
def unformatted(text: str) -> str:
    """Its words alone, on one line. They stop at the first spoiler, which nothing would fold."""
    before, spoiler, _rest = shown(text).html.partition('<details class="spoiler"')
    return as_text(before.replace("</p>", " </p>")) + "…" if spoiler else " ".join(shown(text).plain.split())


@register.filter
def formatted_without_pictures(text: str) -> SafeString:
    """For a private page, of which a picture from another site would tell that site."""
    return mark_safe(without_remote_pictures(shown(text).html))
