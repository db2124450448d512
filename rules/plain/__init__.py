"""Plain dice, such as 4d6kh3 + 2: the same in every game system."""

from rules.plain.expression import Comparison, Expression, dice_terms
from rules.plain.odds import chance, spread
from rules.plain.parser import looks_like_dice, parse
from rules.plain.throwing import Face, throw

__all__ = [
    "Comparison",
    "Expression",
    "Face",
    "chance",
    "dice_terms",
    "looks_like_dice",
    "parse",
    "spread",
    "throw",
]
