"""The tree of a dice formula: its parts, and how each is written."""

import operator
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
COMPARISONS = {">=": operator.ge, "<=": operator.le, "=": operator.eq}
FUDGE_SIDES = 3


@dataclass(frozen=True)
class Comparison:
    sign: str
    number: int

    def holds(self, value: int) -> bool:
        return bool(COMPARISONS[self.sign](value, self.number))

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"


@dataclass(frozen=True)
class Reroll:
    # `ro` rolls again once; `rr` and `r` go on until the die shows another face.
    mark: str
    faces: Comparison

    @property
    def once(self) -> bool:
        return self.mark == "ro"

    def __str__(self) -> str:
        return f"{self.mark}{self.faces}"


@dataclass(frozen=True)
class DiceTerm:
    """One dice term, such as 4d6kh3."""

    count: int
    sides: int
    fudge: bool = False
    explodes: bool = False
    # kh, kl, dh or dl, and how many dice it keeps or drops.
    keep: tuple[str, int] | None = None
    # The dice that meet it are counted instead of added.
    target: Comparison | None = None
    reroll: Reroll | None = None
    # What a die counts as at the least and at the most.
    least: int | None = None
    most: int | None = None

    @property
    def lowest(self) -> int:
        return -1 if self.fudge else 1

    @property
    def highest(self) -> int:
        return 1 if self.fudge else self.sides

    @property
    def keeps_highest(self) -> bool:
        return not self.keep or self.keep[0] in ("kh", "dl")

    def kept_of(self, count: int) -> int:
        if not self.keep:
            return count
        return self.keep[1] if self.keep[0] in ("kh", "kl") else count - self.keep[1]

    def clamped(self, face: int) -> int:
        face = face if self.least is None else max(face, self.least)
        return face if self.most is None else min(face, self.most)

    def worth(self, value: int) -> int:
        """What a kept die adds to its term."""
        return value if self.target is None else int(self.target.holds(value))

    def __str__(self) -> str:
        options = [
            self.reroll,
            *(f"{word}{n}" for word, n in (("min", self.least), ("max", self.most)) if n is not None),
        ]
        middle = "".join(str(option) for option in options if option) + "".join(map(str, self.keep or ()))
        explodes, target = "!" * self.explodes, str(self.target or "")
        # Never `!>=`, which is refused.
        tail = explodes + middle + target if middle else target + explodes
        return f"{self.count}d{'F' if self.fudge else self.sides}{tail}"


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


@dataclass(frozen=True)
class MinMax:
    """max(1, 1d4 - 1)."""

    name: str
    choices: tuple["Node", ...]

    def of(self, values: Iterable[int]) -> int:
        return max(values) if self.name == "max" else min(values)

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(str, self.choices))})"


Node = int | DiceTerm | Negative | Group | Chain | MinMax


def leaves(node: Node) -> Iterator[object]:
    """The numbers, dice and variables of a formula, from left to right."""
    match node:
        case Negative(inner) | Group(inner):
            yield from leaves(inner)
        case MinMax(_, choices):
            for choice in choices:
                yield from leaves(choice)
        case Chain(first, rest):
            for operand in (first, *(operand for _, operand in rest)):
                yield from leaves(operand)
        case _:
            yield node


def dice_terms(node: Node) -> Iterator[DiceTerm]:
    return (leaf for leaf in leaves(node) if isinstance(leaf, DiceTerm))


@dataclass(frozen=True)
class Expression:
    root: Node
    # What the total must meet for the roll to succeed.
    goal: Comparison | None = None

    def __str__(self) -> str:
        return f"{self.root} {self.goal.sign} {self.goal.number}" if self.goal else str(self.root)

    @property
    def dice_count(self) -> int:
        """The dice asked for, before explosions."""
        return sum(term.count for term in dice_terms(self.root))

    @property
    def simple(self) -> tuple[int, int, int] | None:
        """Count, sides and modifier, if it is no more than NdS plus or minus numbers."""
        first, rest = (self.root.first, self.root.rest) if isinstance(self.root, Chain) else (self.root, ())
        if not isinstance(first, DiceTerm) or first != DiceTerm(first.count, first.sides):
            return None
        modifier = 0
        for sign, operand in rest:
            if sign not in "+-" or not isinstance(operand, int):
                return None
            modifier = OPERATIONS[sign](modifier, operand)
        return first.count, first.sides, modifier

    @property
    def is_one_die(self) -> bool:
        return isinstance(self.root, DiceTerm) and self.root.kept_of(self.root.count) == 1

    def rolled_twice(self, keep: Literal["kh", "kl"]) -> "Expression | None":
        """With advantage or disadvantage: its largest single die becomes two, and one is kept."""
        singles = [one for one in dice_terms(self.root) if one.count == 1 and not (one.keep or one.explodes)]
        if not singles:
            return None
        single = max(singles, key=lambda term: term.sides)
        return replace(self, root=_swapped(self.root, single, replace(single, count=2, keep=(keep, 1))))


def with_totals(root: Node, totals: Iterable[int]) -> Node:
    """The formula with each of its dice terms, in order, replaced by what it came to."""
    for term, total in zip(list(dice_terms(root)), totals, strict=True):
        root = _swapped(root, term, total)
    return root


def _swapped(node: Node, old: DiceTerm, new: Node) -> Node:
    # By identity: of two equal dice, only one is meant.
    match node:
        case Negative(inner) | Group(inner):
            return replace(node, inner=_swapped(inner, old, new))
        case MinMax(name, choices):
            return MinMax(name, tuple(_swapped(choice, old, new) for choice in choices))
        case Chain(first, rest):
            return Chain(_swapped(first, old, new), tuple((sign, _swapped(one, old, new)) for sign, one in rest))
    return new if node is old else node
