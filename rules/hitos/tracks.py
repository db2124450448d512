"""Body and mind: one state machine, run twice. `size` is Aguante for the body and Entereza for the mind."""

from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from typing import Self

from rules.hitos.throws import Amount
from rules.words import Words


class Side(StrEnum):
    BODY = "body"
    MIND = "mind"


class Stage(IntEnum):
    """Up to the crisis, how many times the size has been lost."""

    WHOLE = 0
    HURT = 1
    BROKEN = 2
    CRISIS = 3
    ENDED = 4


@dataclass(frozen=True)
class State:
    key: str
    name: Words
    penalty: int


STATES = {
    Side.BODY: {
        Stage.WHOLE: State("healthy", Words("Sano", "Healthy"), 0),
        Stage.HURT: State("wounded", Words("Herido", "Wounded"), -2),
        Stage.BROKEN: State("incapacitated", Words("Incapacitado", "Incapacitated"), -5),
        Stage.CRISIS: State("dying", Words("Moribundo", "Dying"), -5),
        Stage.ENDED: State("dead", Words("Muerto", "Dead"), -5),
    },
    Side.MIND: {
        Stage.WHOLE: State("sane", Words("Cuerdo", "Sane"), 0),
        Stage.HURT: State("shaken", Words("Alterado", "Shaken"), -2),
        Stage.BROKEN: State("disturbed", Words("Trastornado", "Disturbed"), -5),
        Stage.CRISIS: State("crazed", Words("Enloquecido", "Crazed"), -5),
        Stage.ENDED: State("lost", Words("Mente perdida", "Mind lost"), -5),
    },
}
TRACK_NAMES = {Side.BODY: Words("Resistencia", "Resistance"), Side.MIND: Words("Estabilidad Mental", "Sanity")}


@dataclass(frozen=True)
class Week:
    """A weekly test, and what passing it regains."""

    difficulty: int
    plain: Amount
    best: Amount  # a critical, or an aspect in favour
    hindered: Amount  # an aspect against


WEEKS = {
    Stage.HURT: Week(10, plain="C", best="M", hindered="m"),
    Stage.BROKEN: Week(15, plain="m", best="C", hindered=0),
}
CRISIS_DIFFICULTY = 15


def capacity(size: int) -> int:
    return Stage.CRISIS * size


@dataclass(frozen=True)
class Track:
    lost: int = 0
    # The body's: the part of the loss that first aid cannot treat.
    consolidated: int = 0
    # Dead, or a mind lost for good.
    ended: bool = False
    # The mind's, after its crisis.
    unconscious: bool = False
    # Minutes of rest towards the next recovery.
    clock: int = 0
    # Counts the changes, so that a roll can tell whether anything has touched the track since.
    version: int = 0

    def stage(self, size: int) -> Stage:
        return Stage.ENDED if self.ended else Stage(min(self.lost // size, Stage.CRISIS))

    def at(self, lost: int, size: int) -> Self:
        """Every change of points comes through here. Consolidated points heal last, and the clock starts again."""
        lost = max(0, min(lost, capacity(size)))
        if self.ended or lost == self.lost:
            return self
        return replace(self, lost=lost, consolidated=min(self.consolidated, lost), clock=0)

    def hurt(self, points: int, size: int) -> Self:
        return self.at(self.lost + points, size)

    def healed(self, points: int, size: int) -> Self:
        return self.at(self.lost - points, size)

    def pulled_back(self, size: int) -> Self:
        """One point short of the crisis."""
        return self.at(capacity(size) - 1, size)

    def following(self, earlier: "Track") -> Self:
        """This track, with the version that follows `earlier`. The clock and waking up do not count as changes."""
        changed = (self.lost, self.consolidated, self.ended) != (earlier.lost, earlier.consolidated, earlier.ended)
        return replace(self, version=earlier.version + changed)

    def corrected(self, old: "Track", new: "Track", size: int) -> "Track":
        """A roll that left the track as `old` should have left it as `new`: apply the difference."""
        if self.ended and not old.ended:
            return self
        lost = max(0, min(self.lost + new.lost - old.lost, capacity(size)))
        return replace(
            self,
            lost=lost,
            consolidated=max(0, min(self.consolidated + new.consolidated - old.consolidated, lost)),
            ended=self.ended if new.ended == old.ended else new.ended,
            unconscious=self.unconscious if new.unconscious == old.unconscious else new.unconscious,
            clock=self.clock if lost == self.lost else new.clock,
        )

    def edited(self, earlier: "Track", size: int) -> Self:
        """After an edit by hand: clamp the values, and update the clock and the version."""
        lost = min(self.lost, capacity(size))
        restarted = lost != earlier.lost and self.clock == earlier.clock
        clock = 0 if restarted or not lost else self.clock
        return replace(self, lost=lost, consolidated=min(self.consolidated, lost), clock=clock).following(earlier)
