"""One check or test: its parts, its dice, and how it is stored so that an aspect can revise it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from rules.hitos.stakes import Contest, Stake, ThrowResult, dump_stake, load_stake
from rules.hitos.throws import NAMES, Lean, Throw
from rules.hitos.tracks import Track
from rules.results import Die, Outcome, Part, Roll
from rules.words import Name


@dataclass(frozen=True)
class TrackChange:
    """What a roll did to its track."""

    before: Track
    after: Track
    size: int
    # The track's version while nothing else has touched it; None once something has.
    version: int | None


@dataclass(frozen=True)
class AspectAgainst:
    """An aspect against, with what refusing it must give back."""

    activator: str | None  # None: the GM
    aspect: str
    exhausted: bool
    earlier: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Attempt:
    roller: str
    throw: Throw
    parts: tuple[Part, ...]  # all but the dice
    # None in an opposed roll, and for initiative.
    difficulty: Part | None = None
    purpose: Name | None = None
    lean: Lean = Lean.NONE
    stake: Stake | None = None
    footprint: TrackChange | None = None
    hindrance: AspectAgainst | None = None
    # An aspect against has been refused, so no other may follow.
    defied: bool = False
    # In a revision: the first roll, as `event-index`.
    origin: str = ""

    @property
    def total(self) -> int:
        return self.throw.read(self.lean)[1] + sum(part.value for part in self.parts)

    @property
    def needed(self) -> int:
        """From the dice, to reach the difficulty."""
        assert self.difficulty
        return self.difficulty.value - sum(part.value for part in self.parts)

    @property
    def outcome(self) -> Outcome | None:
        if isinstance(self.stake, Contest):
            return self.throw.opposed_outcome(self.stake.won(self.throw, self.total))
        return self.throw.outcome(self.total, self.difficulty.value) if self.difficulty else None

    @property
    def reading(self) -> ThrowResult:
        outcome = self.outcome
        assert outcome
        return ThrowResult(self.throw, self.lean, outcome)

    def as_roll(self, *, kept: Iterable[int] | None = None, remembered: bool = True) -> Roll:
        """`kept`: in a revision, the faces that were not drawn again."""
        read, value = self.throw.read(self.lean)
        old, dice = Counter(kept or ()), []
        for name, face in zip(NAMES, self.throw.faces, strict=True):
            stays = old[face] > 0
            old[face] -= stays
            dice.append(Die(face, name=name, counts=name in read, kept=stays, extra=kept is not None and not stays))
        return Roll(
            self.roller,
            tuple(dice),
            self.purpose,
            (Part(read, value, from_dice=True), *self.parts),
            total=self.total,
            difficulty=self.difficulty,
            outcome=self.outcome,
            inputs=self._inputs(),
            remembered=remembered,
        )

    def _inputs(self) -> dict[str, Any]:
        inputs = {
            "lean": self.lean.value,
            "stake": self.stake and dump_stake(self.stake),
            "footprint": self.footprint and asdict(self.footprint),
            "hindrance": self.hindrance and asdict(self.hindrance),
            "defied": self.defied,
            "origin": self.origin,
        }
        return {key: value for key, value in inputs.items() if value}

    @classmethod
    def from_roll(cls, roll: Roll) -> Self:
        assert roll.roller
        inputs, left = roll.inputs, roll.inputs.get("footprint")
        return cls(
            roll.roller,
            Throw.of(die.face for die in roll.dice),
            tuple(part for part in roll.parts if not part.from_dice),
            roll.difficulty,
            roll.purpose,
            Lean(inputs["lean"]),
            load_stake(inputs["stake"]) if "stake" in inputs else None,
            TrackChange(Track(**left["before"]), Track(**left["after"]), left["size"], left["version"])
            if left
            else None,
            AspectAgainst(**inputs["hindrance"]) if "hindrance" in inputs else None,
            inputs.get("defied", False),
            inputs.get("origin", ""),
        )
