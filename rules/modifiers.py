"""The one place where every roll, in every system, gathers its modifiers."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from rules import bearing
from rules.results import Part
from rules.tags.verbs import Command, TagRules
from rules.words import Name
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


# Wounds do not lower these, and neither does an entry's `rolls`.
UNMODIFIED = (Purpose.INITIATIVE, Purpose.SURVIVAL, Purpose.DEGENERATION, Purpose.PLAIN_DICE)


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
    # Whether a roll that names traits is one that wounds can lower.
    wounds_lower: Callable[[RollContext], bool] = lambda roll: roll.purpose not in UNMODIFIED
    # A roll of one score that wounds do not lower. Only a modifier that names the score applies to it.
    is_test: Callable[[RollContext], bool] = lambda roll: False


def modifiers(world: World[Any], roll: RollContext) -> tuple[Part, ...]:
    """Everything that is added to a roll besides its dice and its traits."""
    return tuple(part for source in RollRules.of(world).modifier_sources for part in source(world, roll))


def given(world: World[Any], roll: RollContext) -> tuple[Part, ...]:
    return roll.given


def is_attack(roll: RollContext) -> bool:
    return roll.purpose is Purpose.ATTACK or bool(roll.command and roll.command.entry and roll.command.entry.attack)


def keys_of(world: World[Any], roll: RollContext) -> Iterator[tuple[str, list[str], list[Name]]]:
    """Whose entries bear on the roll, and by which scores and traits."""
    if roll.actor and roll.purpose is not Purpose.PLAIN_DICE:
        lowered = bool(roll.traits) and RollRules.of(world).wounds_lower(roll)
        applying = {"rolls": lowered, "attacks": is_attack(roll), "initiative": roll.purpose is Purpose.INITIATIVE}
        named = roll.traits if lowered or RollRules.of(world).is_test(roll) else ()
        being, names = world[roll.actor].being, list(map(world.system.trait_name, named))
        names += [own.name for name in names if being and (own := being.trait(name))]
        yield roll.actor, [key for key in applying if applying[key]], names
    entry = roll.command.entry if roll.command else None
    if is_attack(roll) and (target := entry.target if entry and entry.attack else roll.target):
        yield target, ["attacked"], []


def bearing_modifiers(world: World[Any], roll: RollContext) -> Iterator[Part]:
    """Those of the conditions, powers and items of the actor, and of the target of an attack."""
    for id, scores, traits in keys_of(world, roll):
        yield from bearing.parts(world, id, scores, traits)


def number(value: int) -> tuple[Part, ...]:
    """A modifier with no name, unless it is 0."""
    return (Part(None, value),) if value else ()
