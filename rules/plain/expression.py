"""The tree of a dice formula: how it is written, what it can come to, and how it is thrown."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from rules import limits
from rules.plain.throw import Dice, Face, Term, Throw

OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
FUDGE_SIDES = 3


@dataclass(frozen=True)
class Handful:
    """One dice term, such as 4d6kh3."""

    count: int
    sides: int
    fudge: bool = False
    explodes: bool = False
    keep: tuple[Literal["kh", "kl"], int] | None = None
    target: int | None = None

    @property
    def lowest(self) -> int:
        return -1 if self.fudge else 1

    @property
    def highest(self) -> int:
        return 1 if self.fudge else self.sides

    def __str__(self) -> str:
        text = f"{self.count}d{'F' if self.fudge else self.sides}"
        if self.explodes:
            text += "!"
        if self.keep:
            text += f"{self.keep[0]}{self.keep[1]}"
        return text if self.target is None else f"{text}>={self.target}"


@dataclass(frozen=True)
class Negative:
    inner: "Node"

    def __str__(self) -> str:
        return f"-{self.inner}"


@dataclass(frozen=True)
class Group:
    inner: "Node"

    def __str__(self) -> str:
        return f"({self.inner})"


@dataclass(frozen=True)
class Chain:
    """Operations of one precedence, from left to right. It is flat, so only parentheses deepen the tree."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]

    def __str__(self) -> str:
        return str(self.first) + "".join(f" {sign} {node}" for sign, node in self.rest)


Node = int | Handful | Negative | Group | Chain


def handfuls(node: Node) -> Iterator[Handful]:
    match node:
        case Handful():
            yield node
        case Negative(inner) | Group(inner):
            yield from handfuls(inner)
        case Chain(first, rest):
            yield from handfuls(first)
            for _, operand in rest:
                yield from handfuls(operand)


@dataclass(frozen=True)
class Expression:
    root: Node

    def __str__(self) -> str:
        return str(self.root)

    @property
    def dice_count(self) -> int:
        """The dice asked for, before explosions."""
        return sum(handful.count for handful in handfuls(self.root))

    @property
    def simple(self) -> tuple[int, int, int] | None:
        """Count, sides and modifier, if it is no more than NdS plus or minus numbers."""
        first, rest = (self.root.first, self.root.rest) if isinstance(self.root, Chain) else (self.root, ())
        if not isinstance(first, Handful) or first != Handful(first.count, first.sides):
            return None
        modifier = 0
        for sign, operand in rest:
            if sign not in "+-" or not isinstance(operand, int):
                return None
            modifier = OPERATIONS[sign](modifier, operand)
        return first.count, first.sides, modifier

    def throw(self, dice: Dice) -> Throw:
        table = _Table(dice, spare=limits.DICE_WITH_EXPLOSIONS - self.dice_count)
        total = table.value(self.root)
        counting = [handful.target is not None for handful in handfuls(self.root)]
        successes = None
        if any(counting):
            # 4d10>=7 + 1 adds a success; beside summed dice, the total is no longer a count.
            hits = sum(face.hit for term in table.terms for face in term.faces)
            successes = total if all(counting) else hits
        return Throw(total, successes, table.capped, tuple(table.terms))


@dataclass
class _Table:
    """One throw in progress. `spare` is how many dice explosions may still add."""

    dice: Dice
    spare: int
    capped: bool = False
    terms: list[Term] = field(default_factory=list)

    def value(self, node: Node) -> int:
        match node:
            case int():
                return node
            case Handful():
                self.terms.append(self._term(node))
                return self.terms[-1].value
            case Negative(inner):
                return -self.value(inner)
            case Group(inner):
                return self.value(inner)
            case Chain(first, rest):
                total = self.value(first)
                for sign, operand in rest:
                    total = OPERATIONS[sign](total, self.value(operand))
                return total

    def _term(self, handful: Handful) -> Term:
        values = self._roll(handful)
        dropped: set[int] = set()
        if handful.keep:
            which, kept = handful.keep
            best_first = sorted(range(len(values)), key=values.__getitem__, reverse=which == "kh")
            dropped = set(best_first[kept:])
        faces = tuple(
            Face(
                value,
                handful.sides,
                fudge=handful.fudge,
                dropped=index in dropped,
                extra=index >= handful.count,
                hit=handful.target is not None and value >= handful.target and index not in dropped,
            )
            for index, value in enumerate(values)
        )
        if handful.target is None:
            return Term(str(handful), faces, sum(face.value for face in faces if not face.dropped))
        return Term(str(handful), faces, sum(face.hit for face in faces))

    def _roll(self, handful: Handful) -> list[int]:
        values: list[int] = []
        wanted = handful.count
        while wanted:
            wave = [self.dice.roll(handful.sides) + handful.lowest - 1 for _ in range(wanted)]
            values += wave
            exploding = wave.count(handful.highest) if handful.explodes else 0
            wanted = min(exploding, self.spare)
            self.spare -= wanted
            self.capped |= wanted < exploding
        return values
