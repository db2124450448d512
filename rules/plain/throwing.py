"""Throwing a formula's dice."""

from dataclasses import dataclass, field

from rules import limits
from rules.dice import Dice
from rules.plain.expression import OPERATIONS, Chain, DiceTerm, Expression, Group, MinMax, Negative, Node, dice_terms


@dataclass(frozen=True)
class Face:
    value: int
    sides: int
    fudge: bool = False
    dropped: bool = False
    # Added by an explosion or a reroll.
    extra: bool = False
    hit: bool = False
    # What `min` or `max` made of it.
    counts_as: int | None = None


@dataclass(frozen=True)
class Term:
    formula: str
    faces: tuple[Face, ...]
    value: int


@dataclass(frozen=True)
class Throw:
    total: int
    successes: int | None
    capped: bool
    terms: tuple[Term, ...]


def throw(expression: Expression, dice: Dice) -> Throw:
    table = _Thrower(dice, spare=limits.DICE_WITH_EXPLOSIONS - expression.dice_count)
    total = table.value(expression.root)
    counting = [term.target is not None for term in dice_terms(expression.root)]
    successes = None
    if any(counting):
        # 4d10>=7 + 1 adds a success; beside summed dice, the total is no longer a count.
        hits = sum(face.hit for term in table.terms for face in term.faces)
        successes = total if all(counting) else hits
    return Throw(total, successes, table.capped, tuple(table.terms))


@dataclass
class _Thrower:
    """One throw in progress. `spare` is how many dice explosions and rerolls may still add."""

    dice: Dice
    spare: int
    capped: bool = False
    terms: list[Term] = field(default_factory=list)

    def value(self, node: Node) -> int:
        match node:
            case int():
                return node
            case DiceTerm():
                self.terms.append(self._term(node))
                return self.terms[-1].value
            case Negative(inner):
                return -self.value(inner)
            case Group(inner):
                return self.value(inner)
            case MinMax():
                return node.of([self.value(choice) for choice in node.choices])
            case Chain(first, rest):
                total = self.value(first)
                for sign, operand in rest:
                    total = OPERATIONS[sign](total, self.value(operand))
                return total

    def _term(self, term: DiceTerm) -> Term:
        drawn, standing = self._roll(term)
        values = [term.clamped(face) for face in drawn]
        best_first = sorted(standing, key=values.__getitem__, reverse=term.keeps_highest)
        kept = set(best_first[: term.kept_of(len(standing))])
        faces = tuple(
            Face(
                face,
                term.sides,
                fudge=term.fudge,
                dropped=index not in kept,
                extra=index >= term.count,
                hit=index in kept and term.target is not None and term.target.holds(value),
                counts_as=value if value != face and index in kept else None,
            )
            for index, (face, value) in enumerate(zip(drawn, values, strict=True))
        )
        return Term(str(term), faces, sum(term.worth(values[index]) for index in kept))

    def _roll(self, term: DiceTerm) -> tuple[list[int], list[int]]:
        """Every face in the order drawn, and the places of those that were not rolled again."""
        drawn: list[int] = []
        standing: list[int] = []
        wanted = term.count
        while wanted:
            wave = self._wave(term, wanted, drawn)
            standing += wave
            wanted = self._allowed(sum(term.explodes and drawn[index] == term.highest for index in wave))
        return drawn, standing

    def _wave(self, term: DiceTerm, count: int, drawn: list[int]) -> list[int]:
        """Adds `count` dice and their rerolls to `drawn`, and returns the places of those that stand."""
        standing: list[int] = []
        reroll = term.reroll
        while count:
            places = range(len(drawn), len(drawn) + count)
            drawn += [self.dice.roll(term.sides) + term.lowest - 1 for _ in places]
            again = [index for index in places if reroll and reroll.faces.holds(drawn[index])]
            count = self._allowed(len(again))
            standing += [index for index in places if index not in again[:count]]
            reroll = None if reroll and reroll.once else reroll
        return standing

    def _allowed(self, wanted: int) -> int:
        allowed = min(wanted, self.spare)
        self.spare -= allowed
        self.capped |= allowed < wanted
        return allowed
