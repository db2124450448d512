"""What a roll tells the sources of its modifiers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from rules.results import Part
from rules.tags.verbs import Command
from rules.world import World


class Purpose(Enum):
    CHECK = auto()
    ATTACK = auto()
    DODGE = auto()
    OPPOSITION = auto()  # the other side of an opposed check
    HELP = auto()
    HEALING = auto()  # treating someone
    POWER = auto()
    PERCEPTION = auto()
    INITIATIVE = auto()
    RESISTANCE = auto()  # against terror or poison
    SURVIVAL = auto()  # to stay conscious, alive or sane
    RECOVERY = auto()  # after rest
    DEGENERATION = auto()
    PLAIN_DICE = auto()


@dataclass(frozen=True)
class RollContext:
    actor: str | None  # None when the GM rolls for nobody
    target: str | None
    purpose: Purpose
    traits: tuple[str, ...] = ()  # by key
    # What the tag and its verb add themselves, such as a typed +2.
    given: tuple[Part, ...] = ()
    # The tag, when the actor chose to make this roll from the sheet. It names the weapon, Willpower and the like.
    command: Command | None = None


# A source only reads the world. Whatever a roll uses up, such as waiting help, is cleared by the verb that rolls.
Source = Callable[[World[Any], RollContext], Iterable[Part]]
