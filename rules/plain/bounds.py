"""The least and the most that a formula can come to, so that it is refused before any die falls."""

from rules import limits
from rules.plain.expression import OPERATIONS, Chain, Extreme, Group, Handful, Negative, Node
from rules.refusals import refused

LARGEST_RESULT = 10**12


def bounds(node: Node) -> tuple[int, int]:
    """Refuses a divisor whose range takes in zero, and a result that could outgrow the limit."""
    match node:
        case int():
            return node, node
        case Handful():
            return _of_dice(node)
        case Negative(inner):
            low, high = bounds(inner)
            return -high, -low
        case Group(inner):
            return bounds(inner)
        case Extreme(_, choices):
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


def _of_dice(handful: Handful) -> tuple[int, int]:
    fewest = handful.kept_of(handful.count)
    most = handful.kept_of(limits.DICE_WITH_EXPLOSIONS) if handful.explodes else fewest
    # A reroll rules out no face, since it stops at the limit of dice.
    worths = [handful.worth(handful.clamped(face)) for face in (handful.lowest, handful.highest)]
    totals = [count * worth for count in (fewest, most) for worth in worths]
    return min(totals), max(totals)
