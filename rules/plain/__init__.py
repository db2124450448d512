"""Plain dice, such as 4d6kh3 + 2: the same in every game system."""

from rules.plain.expression import Expression
from rules.plain.parser import looks_like_dice, parse
from rules.plain.throw import Face, Term, Throw

__all__ = ["Expression", "Face", "Term", "Throw", "looks_like_dice", "parse"]
