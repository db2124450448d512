"""A health track drawn as boxes."""

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from rules.wod.harm import EMPTY_BOX
from rules.wod.health import Wound


def boxes(track: str) -> SafeString:
    counts = {wound.name.lower(): track.count(wound) for wound in Wound} | {"boxes": len(track)}
    said = gettext("%(aggravated)s aggravated, %(lethal)s lethal and %(bashing)s bashing, in %(boxes)s boxes") % counts
    kinds = (("empty" if mark == EMPTY_BOX else Wound(mark).name.lower(), mark) for mark in track)
    drawn = format_html_join("", '<span class="wod-box wod-{}">{}</span>', kinds)
    return format_html('<span class="wod-track" role="img" aria-label="{}">{}</span>', said, drawn)
