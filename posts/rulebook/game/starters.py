"""The games of one's own and the packs that "New campaign" offers."""

from collections.abc import Iterator
from functools import partial

from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.games import GameChoice
from characters.custom.naming import STARTERS
from posts.rulebook.actions import add_pack, bring
from rulebook.packs import packs_for
from rules.book import Book


def choices() -> Iterator[tuple[str, GameChoice]]:
    packs, language = packs_for("custom"), get_language()
    for key in STARTERS:
        yield (
            key,
            GameChoice("custom", packs[key].title.of(language), packs[key].text.of(language), partial(_start, key)),
        )
    said = _("Describe a sheet and a check in a few forms, or import them from a file.")
    yield "custom", GameChoice("custom", _("Make my own"), said, _sketch)


def packs(system: str) -> Iterator[tuple[str, GameChoice]]:
    language = get_language()
    for key, pack in packs_for(system).items():
        yield key, GameChoice(system, pack.title.of(language), pack.text.of(language), partial(_start, key))


def _start(key: str, viewer: Viewer) -> None:
    add_pack(viewer, key)


def _sketch(viewer: Viewer) -> str:
    """Something that already works is easier to change than an empty page is to fill."""
    body, mind, charm, health = _("Body"), _("Mind"), _("Charm"), _("Health")
    sheet = {
        "numbers": dict.fromkeys((body, mind, charm), 0),
        "counters": {health: f"10 + {body}"},
        "health": health,
        "groups": [{"name": _("Attributes"), "fields": [body, mind, charm], "style": "tiles", "points": 4}],
    }
    bring(viewer, Book((), {"sheet": sheet}))
    return reverse("game:sheet", args=[viewer.campaign.key])
