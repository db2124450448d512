"""The one place where every roll, in every system, gathers its modifiers."""

from typing import Any

from rules.results import Part
from rules.roll_context import RollContext
from rules.system import System
from rules.world import World


def modifiers(world: World[Any], roll: RollContext) -> tuple[Part, ...]:
    """Everything that is added to a roll besides its dice and its traits."""
    return tuple(part for source in System.of(world).modifier_sources for part in source(world, roll))


def given(world: World[Any], roll: RollContext) -> tuple[Part, ...]:
    return roll.given


def number(value: int) -> tuple[Part, ...]:
    """A modifier with no name, unless it is 0."""
    return (Part(None, value),) if value else ()
