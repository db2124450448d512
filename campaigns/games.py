"""What "New campaign" offers to play. The apps above this one add the games that need setting up."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.utils.translation import get_language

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


def game_choices() -> dict[str, GameChoice]:
    found: dict[str, GameChoice] = {}
    for key, system in SYSTEMS.items():
        found.update(OFFERED[key]() if key in OFFERED else [(key, GameChoice(key, system.name.of(get_language())))])
    return found
