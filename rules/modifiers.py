"""The one place where every roll, in every system, gathers its modifiers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from rules.results import Part
from rules.tags.verbs import Command, TagRules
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


@dataclass(frozen=True, eq=False, kw_only=True)
class RollRules(TagRules):
    # In the order in which a card lists their parts.
    modifier_sources: tuple[Source, ...]


def modifiers(world: World[Any], roll: RollContext) -> tuple[Part, ...]:
    """Everything that is added to a roll besides its dice and its traits."""
    return tuple(part for source in RollRules.of(world).modifier_sources for part in source(world, roll))


def given(world: World[Any], roll: RollContext) -> tuple[Part, ...]:
    return roll.given


def number(value: int) -> tuple[Part, ...]:
    """A modifier with no name, unless it is 0."""
    return (Part(None, value),) if value else ()
