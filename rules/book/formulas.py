"""Formulas such as `min(éxitos, objetivo.Aplomo)`: the grammar of plain dice, with names where it has dice."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

from lark import Lark, Token, UnexpectedInput, v_args

from rules import limits
from rules.plain.bounds import LARGEST_RESULT
from rules.plain.expression import OPERATIONS, Chain, Group, MinMax, Negative, leaves
from rules.plain.parser import GRAMMAR, TreeBuilder, merge_signs
from rules.refusals import refused
from rules.text import fold, tidy
from rules.words import Words, same_name

SELF = Words("yo", "self")
TARGET = Words("objetivo", "target")

_EXTENSION = r"""
?test: comparison ("and" comparison)*  -> both
?comparison: sum [RELATION sum]        -> compare
%override ?atom: number
     | [NAME "."] NAME                 -> variable
     | "(" test ")"                    -> group
     | EXTREME "(" test ("," test)+ ")" -> extreme
%override EXTREME.2: /(min|max)(?= ?\()/
RELATION: /[<>=!]=|[<>=]/
NAME: /(?!and\b)[^\W\d][\w']*( (?!and\b)[\w']+)*|"[^"]+"/
"""
_SYMBOLS = str.maketrans({"×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!=", "{": "(", "}": ")"})
BRACES = re.compile(r"\{([^{}]*)\}")
_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    **OPERATIONS,
    "/": lambda left, right: left // right if right else 0,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "==": operator.eq,
    "!=": operator.ne,
    "and": lambda left, right: bool(left and right),
}


@dataclass(frozen=True)
class Variable:
    name: str  # folded
    of_target: bool = False


Lookup = Callable[[Variable], int]


@dataclass(frozen=True)
class Formula:
    root: Any

    @property
    def variables(self) -> tuple[Variable, ...]:
        return tuple(dict.fromkeys(leaf for leaf in leaves(self.root) if isinstance(leaf, Variable)))

    def value(self, lookup: Lookup) -> int:
        """It never fails: a division by 0 is 0, and the result is cut to the largest number that a tag takes."""
        return _within(limits.NUMBER, _value(self.root, lookup))


@lru_cache(maxsize=4096)
def parse(text: str) -> Formula:
    """Braces count as parentheses, so `{Vigor}` and `Vigor` are alike. Raises Refused."""
    if len(text) > limits.TAG_LENGTH:
        raise refused("formula.too_long", limit=limits.TAG_LENGTH)
    typed = tidy(text)
    formula = merge_signs(typed.lower().translate(_SYMBOLS))
    if max(accumulate((char == "(") - (char == ")") for char in formula), default=0) > limits.DEPTH:
        raise refused("dice.too_deep", limit=limits.DEPTH)
    try:
        return Formula(_parser().parse(formula))
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        if token is not None and token.type == "$END":
            raise refused("formula.unfinished", text=typed) from None
        raise refused("formula.unexpected", text=typed, found=formula[error.pos_in_stream :]) from None


def formulas_in(text: str) -> list[Formula]:
    """Each `{…}` of a text. Raises Refused."""
    if set(BRACES.sub("", text)) & set("{}"):
        raise refused("formula.braces", text=text)
    return [parse(inside) for inside in BRACES.findall(text)]


def fill(text: str, lookup: Lookup) -> str:
    """The text with each `{…}` worked out. Raises Refused."""
    return BRACES.sub(lambda found: str(parse(found[1]).value(lookup)), text)


def _within(limit: int, value: int) -> int:
    return max(-limit, min(limit, int(value)))


def _value(node: Any, lookup: Lookup) -> int:
    match node:
        case Variable():
            return lookup(node)
        case Negative(inner):
            return -_value(inner, lookup)
        case Group(inner):
            return _value(inner, lookup)
        case MinMax(_, choices):
            return node.of([_value(choice, lookup) for choice in choices])
        case Chain(first, rest):
            total = _value(first, lookup)
            for sign, operand in rest:
                total = _within(LARGEST_RESULT, _OPERATIONS[sign](total, _value(operand, lookup)))
            return total
    return int(node)


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR + _EXTENSION, start="test", parser="lalr", transformer=_Builder())


@v_args(inline=True)
class _Builder(TreeBuilder):
    def both(self, first: Any, *rest: Any) -> Any:
        return Chain(first, tuple(("and", other) for other in rest)) if rest else first

    def compare(self, left: Any, sign: Token | None, right: Any) -> Any:
        return Chain(left, ((str(sign), right),)) if sign else left

    def variable(self, whose: Token | None, name: Token) -> Variable:
        if whose and not (same_name(str(whose), TARGET) or same_name(str(whose), SELF)):
            raise refused("formula.whose", typed=str(whose))
        if re.fullmatch(r"d[0-9]+", name) or not fold(name.strip('"')):
            raise refused("formula.no_dice", typed=str(name))
        return Variable(fold(name.strip('"')), bool(whose) and same_name(str(whose), TARGET))
