"""What "New campaign" offers to play. The apps above this one add the games that need setting up."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from campaigns.access import Viewer
from rules.systems import SYSTEMS


@dataclass(frozen=True)
class GameChoice:
    system: str
    title: str
    text: str = ""
    # Called for the new campaign's GM. It may return an address to go to first.
    set_up: Callable[[Viewer], str | None] = lambda viewer: None


# By system key: its choices, each with a key of its own, in place of the one that a system has otherwise.
OFFERED: dict[str, Callable[[], Iterable[tuple[str, GameChoice]]]] = {}


# By system key: what may be ticked to add to a new campaign of it. Each one's `set_up` adds it.
EXTRAS: dict[str, Callable[[], Iterable[tuple[str, GameChoice]]]] = {}


_ABOUT = {
    "wod": _("Modern horror with pools of d10: mortals, vampires, mages and changelings."),
    "hitos": _("Mystery and horror with three d10: aspects, drama points, sanity and cults."),
}


def game_choices() -> dict[str, GameChoice]:
    found: dict[str, GameChoice] = {}
    for key, system in SYSTEMS.items():
        plain = GameChoice(key, system.name.of(get_language()), str(_ABOUT.get(key, "")))
        found.update(OFFERED[key]() if key in OFFERED else [(key, plain)])
    return found
