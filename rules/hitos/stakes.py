"""A stake is what a roll does if it passes or fails. It is stored with the roll, so an aspect can apply it again."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, ClassVar

from rules.common.wounds import damage_notes
from rules.hitos.throws import Amount, Lean, Throw
from rules.hitos.tracks import WEEKS, Side, Track
from rules.modifiers import Purpose
from rules.results import Note, Outcome, Sight, note

HELP_GIVEN = {Outcome.EXCEPTIONAL: 3, Outcome.SUCCESS: 2, Outcome.FAILURE: 0, Outcome.BOTCH: -2}


@dataclass(frozen=True)
class ThrowResult:
    throw: Throw
    lean: Lean
    outcome: Outcome


@dataclass(frozen=True)
class Effect:
    track: Track
    notes: tuple[Note, ...] = ()
    # As dealt, before RD and the cap.
    damage: int | None = None
    # A cause of Degeneración that has shown up, for the GM to judge.
    cause: str = ""
    # For the card's one line.
    gist: tuple[Note, ...] = ()


@dataclass(frozen=True)
class Helping:
    helped: str
    event: str
    purpose = Purpose.HELP


@dataclass(frozen=True)
class Contest:
    """One side of an opposed roll, with the other side as it stood."""

    rival: str
    rank: int
    total: int
    wins_ties: bool

    def won(self, throw: Throw, total: int) -> bool:
        own, other = (throw.rank, total), (self.rank, self.total)
        return own > other or (own == other and self.wins_ties)


@dataclass(frozen=True)
class TrackStake(ABC):
    patient: str
    side: Side
    purpose: ClassVar[Purpose]

    @abstractmethod
    def effect(self, track: Track, size: int, reading: ThrowResult) -> Effect: ...


def amount_note(code: str, id: str, amount: Amount, points: int) -> Note:
    """`loses 7`, or `loses mC = 7`."""
    return note(code, id, points=points if isinstance(amount, int) else f"{amount} = {points}")


@dataclass(frozen=True)
class Blow(TrackStake):
    """An attack. Two 10s double its damage and three treble it."""

    attacker: str
    amount: Amount
    bonus: int
    rd: int
    purpose = Purpose.ATTACK

    def effect(self, track: Track, size: int, reading: ThrowResult) -> Effect:
        if not reading.outcome.passed:
            return Effect(track, damage=0)
        read, times = reading.throw.amount(self.amount), max(1, reading.throw.tens)
        damage = max(0, read + self.bonus) * times
        terms = {"amount": read if isinstance(self.amount, int) else f"{self.amount} {read}", "bonus": self.bonus}
        code = "hitos.blow" if times == 1 else "hitos.blow.critical"
        notes = (note(code, self.attacker, Sight.SCORES, times=times, damage=damage, **terms),)
        points, absorbed = through_rd(self.patient, damage, self.rd)
        gist = damage_taken(self.patient, points) if damage else ()
        return Effect(track.hurt(points, size), notes + absorbed, damage, gist=gist)


def damage_taken(id: str, points: int) -> tuple[Note, ...]:
    return damage_notes(id, note("hitos.damage", damage=points) if points else None)


def through_rd(id: str, damage: int, rd: int) -> tuple[int, tuple[Note, ...]]:
    points = max(0, damage - rd)
    return points, (note("hitos.rd", id, Sight.SCORES, damage=damage, rd=rd, taken=points),) if rd else ()


@dataclass(frozen=True)
class ResistanceTest(TrackStake):
    """Terror or poison: the lesser loss on a success, the greater on a failure."""

    lesser: Amount
    greater: Amount
    failure_cause: str = ""
    purpose = Purpose.RESISTANCE

    def effect(self, track: Track, size: int, reading: ThrowResult) -> Effect:
        passed = reading.outcome.passed
        amount = self.lesser if passed else self.greater
        points = reading.throw.amount(amount)
        notes = (amount_note(f"hitos.loses.{self.side}", self.patient, amount, points),)
        return Effect(track.hurt(points, size), notes, points, "" if passed else self.failure_cause)


@dataclass(frozen=True)
class PowerCost(TrackStake):
    """What a power costs its caster, whether or not it works."""

    cost: Amount
    with_aspect: int
    purpose = Purpose.POWER

    def effect(self, track: Track, size: int, reading: ThrowResult) -> Effect:
        amount = self.with_aspect if reading.lean is Lean.FAVOUR else self.cost
        points = reading.throw.amount(amount)
        after = track.hurt(points, size)
        strained = reading.throw.fumble or after.stage(size) > track.stage(size)
        notes = (amount_note("hitos.loses.mind", self.patient, amount, points),)
        return Effect(after, notes, cause="strain" if strained else "")


@dataclass(frozen=True)
class Recovery(TrackStake):
    """A weekly test. A fumble loses M more, and on the body those points are consolidated."""

    purpose = Purpose.RECOVERY

    def effect(self, track: Track, size: int, reading: ThrowResult) -> Effect:
        week, track = WEEKS[track.stage(size)], replace(track, clock=0)
        if reading.outcome is Outcome.BOTCH:
            points = reading.throw.amount("M")
            after = track.hurt(points, size)
            if self.side is Side.BODY:
                after = replace(after, consolidated=after.consolidated + after.lost - track.lost)
            return Effect(after, (amount_note(f"hitos.loses.{self.side}", self.patient, "M", points),))
        if not reading.outcome.passed:
            return Effect(track)
        if reading.throw.critical or reading.lean is Lean.FAVOUR:
            amount = week.best
        else:
            amount = week.hindered if reading.lean is Lean.AGAINST else week.plain
        points = reading.throw.amount(amount)
        notes = (amount_note(f"hitos.regains.{self.side}", self.patient, amount, points),)
        return Effect(track.healed(points, size), notes)


@dataclass(frozen=True)
class Crisis(TrackStake):
    """The last chance of the dying or the crazed. A mind that holds faints, unless it is already at rest."""

    resting: bool
    purpose = Purpose.SURVIVAL

    def effect(self, track: Track, size: int, reading: ThrowResult) -> Effect:
        if not reading.outcome.passed:
            return Effect(replace(track, ended=True))
        faints = self.side is Side.MIND and not self.resting
        return Effect(replace(track.pulled_back(size), unconscious=track.unconscious or faints))


@dataclass(frozen=True)
class FirstAid(TrackStake):
    """Each wound is treated once: whatever is left is consolidated."""

    purpose = Purpose.HEALING

    def effect(self, track: Track, size: int, reading: ThrowResult) -> Effect:
        notes: tuple[Note, ...] = ()
        if reading.outcome.passed:
            amount = "M" if reading.throw.critical else "m"
            points = reading.throw.amount(amount)
            notes = (amount_note("hitos.treated", self.patient, amount, points),)
            track = track.healed(min(points, track.lost - track.consolidated), size)
        return Effect(replace(track, consolidated=track.lost), notes)


@dataclass(frozen=True)
class Rescue(TrackStake):
    """Stabilising the dying, or calming the crazed."""

    purpose = Purpose.HEALING

    def effect(self, track: Track, size: int, reading: ThrowResult) -> Effect:
        return Effect(track.pulled_back(size) if reading.outcome.passed else track)


Stake = Helping | Contest | TrackStake

# These keys are stored.
_KINDS: dict[str, type[Stake]] = {
    "help": Helping,
    "contest": Contest,
    "blow": Blow,
    "ordeal": ResistanceTest,
    "toll": PowerCost,
    "recovery": Recovery,
    "crisis": Crisis,
    "first_aid": FirstAid,
    "rescue": Rescue,
}
_KEYS = {kind: key for key, kind in _KINDS.items()}


def dump_stake(stake: Stake) -> dict[str, Any]:
    fields = asdict(stake)
    if isinstance(stake, TrackStake):
        fields["side"] = stake.side.value
    return {"kind": _KEYS[type(stake)], **fields}


def load_stake(stored: Mapping[str, Any]) -> Stake:
    fields = dict(stored)
    if "side" in fields:
        fields["side"] = Side(fields["side"])
    return _KINDS[fields.pop("kind")](**fields)
