"""The least and the most that a formula can come to, so that it is refused before any die falls."""

from rules import limits
from rules.plain.expression import OPERATIONS, Chain, DiceTerm, Group, MinMax, Negative, Node
from rules.refusals import refused

LARGEST_RESULT = 10**12


def bounds(node: Node) -> tuple[int, int]:
    """Refuses a divisor whose range takes in zero, and a result that could outgrow the limit."""
    match node:
        case int():
            return node, node
        case DiceTerm():
            return _of_dice(node)
        case Negative(inner):
            low, high = bounds(inner)
            return -high, -low
        case Group(inner):
            return bounds(inner)
        case MinMax(_, choices):
            lows, highs = zip(*map(bounds, choices), strict=True)
            return node.of(lows), node.of(highs)
        case Chain(first, rest):
            low, high = bounds(first)
            for sign, operand in rest:
                least, most = bounds(operand)
                if sign == "/" and least <= 0 <= most:
                    raise refused("dice.zero_divisor", divisor=str(operand))
                corners = [OPERATIONS[sign](left, right) for left in (low, high) for right in (least, most)]
                low, high = min(corners), max(corners)
                if max(-low, high) > LARGEST_RESULT:
                    raise refused("dice.result_too_large", limit=LARGEST_RESULT)
            return low, high


def _of_dice(term: DiceTerm) -> tuple[int, int]:
    fewest = term.kept_of(term.count)
    most = term.kept_of(limits.DICE_WITH_EXPLOSIONS) if term.explodes else fewest
    # A rerolled face is still possible, since rerolling stops at the limit of dice.
    worths = [term.worth(term.clamped(face)) for face in (term.lowest, term.highest)]
    totals = [count * worth for count in (fewest, most) for worth in worths]
    return min(totals), max(totals)
