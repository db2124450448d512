"""Chapters with their recaps, and scenes with their summaries. A campaign has few, so they need no index."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import unescape

from django.urls import reverse

from campaigns.access import Viewer
from campaigns.models import Campaign
from chronicle.reading.book import contents
from chronicle.search.results import Excerpt
from chronicle.search.snippets import snippet
from chronicle.search.words import Term, has_terms

# These HTML tags may occur inside a word. Any other tag separates two words.
_INLINE_TAG = re.compile(r"</?(?:a|em|strong|u|s|code)\b[^>]*>")


@dataclass(frozen=True)
class RecapHit:
    campaign: Campaign
    title: str
    url: str
    excerpts: list[Excerpt]


def find_recaps(viewers: Sequence[Viewer], terms: Sequence[Term]) -> list[RecapHit]:
    """The chapters and scenes that match, in the story's order."""
    return [
        RecapHit(viewer.campaign, title, url, [Excerpt(snippet(text, terms), secret=False)] if text else [])
        for viewer in viewers
        for title, text, url in _recaps(viewer)
        if terms and has_terms(f"{title} {text}", terms)
    ]


def _recaps(viewer: Viewer) -> Iterator[tuple[str, str, str]]:
    """Title, text and address."""
    book = reverse("chronicle:read", args=[viewer.campaign.key])
    for chapter, scenes in contents(viewer):
        if chapter:
            yield chapter.title, _plain(chapter.recap_html), f"{book}?scene={scenes[0].key}"
        yield from ((scene.title, scene.summary, scene.get_absolute_url()) for scene in scenes)


def _plain(html: str) -> str:
    return " ".join(unescape(re.sub("<[^>]*>", " ", _INLINE_TAG.sub("", html))).split())
