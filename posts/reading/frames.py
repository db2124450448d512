"""What surrounds a post: portrait, byline and menu.

A page has few different frames, so each is drawn once with gaps, which are filled for every post that wears it.
"""

import re
import secrets
from datetime import date, tzinfo
from functools import lru_cache
from html import escape
from typing import NamedTuple

from django.template import Context, Template
from django.urls import reverse
from django.utils.formats import date_format

from campaigns.access import Viewer
from posts.models import Scene
from posts.reading.filling import Shown

# Random, so that no name can pass for one.
_GAPS = {name: secrets.token_hex(8) for name in ("key", "moment", "day_and_hour", "html")}


class Frame(NamedTuple):
    """All that posts/post.html is given, so a frame that is kept cannot hold anything of another reader's."""

    language: str
    campaign: str
    scene: str
    voice: str
    name: str
    writer: str
    portrait: str | None
    readers: str
    empty: bool
    edited: bool
    deleted: bool
    can_quote: bool
    has_composer: bool
    can_bookmark: bool
    can_mark: bool
    can_edit: bool
    can_reveal: bool
    can_delete: bool
    has_versions: bool
    can_void: bool = False


def framed(
    template: Template,
    language: str,
    zone: tzinfo,
    viewer: Viewer,
    scene: Scene,
    shown: Shown,
    *,
    can_post: bool,
    has_composer: bool,
) -> str:
    post, seat = shown.post, viewer.member if viewer.role and not viewer.read_only else None
    frame = Frame(
        language,
        viewer.campaign.key,
        scene.key,
        post.voice,
        shown.name,
        shown.writer,
        shown.portrait,
        shown.readers,
        empty=not shown.html,
        edited=shown.edited and not post.deleted,
        deleted=post.deleted,
        can_quote=can_post and not post.deleted,
        has_composer=has_composer,
        can_bookmark=seat is not None,
        can_mark=seat is not None and post.author_id != seat.pk and not post.deleted,
        can_edit=shown.can_edit,
        can_reveal=shown.can_reveal,
        can_delete=shown.can_delete,
        has_versions=shown.has_versions,
        can_void=shown.can_void,
    )
    moment = post.created_at.astimezone(zone)
    day_and_hour = f"{_day(moment.date(), language)}, {moment.hour:02}:{moment.minute:02}"
    values = {"key": escape(post.key), "moment": moment.isoformat(), "day_and_hour": day_and_hour, "html": shown.html}
    parts = list(_with_gaps(template, frame))
    parts[1::2] = [values[name] for name in parts[1::2]]
    return "".join(parts)


@lru_cache(maxsize=1024)
def _day(day: date, language: str) -> str:
    """Formatting each post's date would take a tenth of a page's time."""
    return date_format(day)


@lru_cache(maxsize=1024)
def _with_gaps(template: Template, frame: Frame) -> tuple[str, ...]:
    """Pieces of HTML, with the name of a gap between each two."""
    url = reverse("posts:post", args=[frame.campaign, frame.scene, _GAPS["key"]])
    html = template.render(Context({**frame._asdict(), **_GAPS, "url": url}))
    names = {gap: name for name, gap in _GAPS.items()}
    parts = re.split(f"({'|'.join(names)})", "\n".join(filter(None, map(str.strip, html.split("\n")))))
    parts[1::2] = [names[gap] for gap in parts[1::2]]
    return tuple(parts)
