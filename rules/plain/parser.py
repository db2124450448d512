"""From typed text to an Expression. Every refusal about plain dice is raised while parsing."""

import re
from dataclasses import replace
from functools import cache
from itertools import accumulate
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from rules import limits
from rules.plain.bounds import bounds
from rules.plain.expression import FUDGE_SIDES, Chain, Expression, Group, Handful, Negative, Node
from rules.refusals import refused
from rules.text import tidy

GRAMMAR = r"""
?sum: product (SIGN product)*      -> chain
?product: factor (TIMES factor)*   -> chain
?factor: atom
       | SIGN atom                 -> signed
?atom: number | dice
     | "(" sum ")"                 -> group
dice: [number] "d" (number | PERCENT | FUDGE) option*
option: EXPLODE | KEEP [number] | AT_LEAST number
number: /[0-9]+/

SIGN: "+" | "-"
TIMES: "*" | "/"
PERCENT: "%"
FUDGE: "f"
EXPLODE: "!"
KEEP: "kh" | "kl"
AT_LEAST: ">="
%ignore " "
"""

_SYMBOLS = str.maketrans({"×": "*", "÷": "/", "≥": ">="})
_DICE_TERM = re.compile(r"(?<!\w)(?:\d*d(?:\d|%|f(?![^\Wk]))|\d+ ?d \d|\d+d(?!\w))")
_LABEL = re.compile(r'"[^"]*"')
_TIMES_X = re.compile(r"(?<=[\d)!%f])( ?)x(?= ?[\d(])")
_SIGNS = re.compile(r"[+-](?: ?[+-])+")
# Past the limit on numbers too, but the limit on dice is the one to name.
_HUGE_COUNT = re.compile(r"(?<![0-9])[1-9][0-9]{6,} ?d")
_AMBIGUOUS = re.compile(r"(?<=[\d%f!]) ?(>(?!=)|[kht](?![a-z])) ?([0-9]{0,7})")


def looks_like_dice(text: str) -> bool:
    """Whether it holds a dice term, even a malformed one. Quoted text is a label or a name."""
    return _DICE_TERM.search(_LABEL.sub(" ", tidy(text).lower())) is not None


def parse(text: str) -> Expression:
    typed = tidy(text)
    formula = _TIMES_X.sub(r"\1*", typed.lower().translate(_SYMBOLS))
    formula = _SIGNS.sub(lambda signs: "-" if signs[0].count("-") % 2 else "+", formula)
    _refuse_ambiguous(formula)
    if _HUGE_COUNT.search(formula):
        raise refused("dice.too_many", limit=limits.DICE_A_TAG)
    if max(accumulate((char == "(") - (char == ")") for char in formula), default=0) > limits.DEPTH:
        raise refused("dice.too_deep", limit=limits.DEPTH)
    try:
        root: Any = _parser().parse(formula)
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        if token is not None and token.type == "$END":
            raise refused("dice.unfinished", text=typed) from None
        rest = formula[error.pos_in_stream :]
        code = "dice.misplaced_count" if rest.startswith(">=") else "dice.unexpected"
        raise refused(code, text=typed, found=rest) from None
    expression = Expression(root)
    if expression.dice_count > limits.DICE_A_TAG:
        raise refused("dice.too_many", limit=limits.DICE_A_TAG)
    bounds(root)
    return expression


def _refuse_ambiguous(formula: str) -> None:
    """These mean different things on different sites, so we do not guess."""
    if found := _AMBIGUOUS.search(formula):
        mark, digits = found.groups()
        number = int(digits or (1 if mark in "kh" else 7))
        if mark == ">":
            raise refused("dice.ambiguous_greater", number=number, above=number + 1)
        raise refused("dice.ambiguous_target" if mark == "t" else "dice.ambiguous_keep", mark=mark, number=number)


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, start="sum", parser="lalr", transformer=_Builder())


Option = tuple[str, int | None]


@v_args(inline=True)
class _Builder(Transformer[Token, Node]):
    def number(self, digits: Token) -> int:
        # Measured first, because int() gives up on thousands of digits.
        figures = digits.lstrip("0") or "0"
        if len(figures) > len(str(limits.NUMBER)) or int(figures) > limits.NUMBER:
            raise refused("dice.number_too_large", limit=limits.NUMBER)
        return int(figures)

    def chain(self, first: Node, *rest: Any) -> Node:
        return Chain(first, tuple(zip(map(str, rest[::2]), rest[1::2], strict=True))) if rest else first

    def signed(self, sign: Token, node: Node) -> Node:
        return Negative(node) if sign == "-" else node

    def group(self, node: Node) -> Node:
        return Group(node)

    def option(self, mark: Token, number: int | None = None) -> Option:
        return str(mark), number

    def dice(self, count: int | None, sides: int | Token, *options: Option) -> Handful:
        faces = sides if isinstance(sides, int) else {"%": 100, "f": FUDGE_SIDES}[sides]
        handful = Handful(1 if count is None else count, faces, fudge=sides == "f")
        if handful.count == 0:
            raise refused("dice.no_dice")
        if not 1 <= faces <= limits.SIDES:
            raise refused("dice.sides", limit=limits.SIDES)
        for option in options:
            handful = _with_option(handful, *option)
        return handful


def _with_option(handful: Handful, mark: str, number: int | None) -> Handful:
    if mark == "!" and not handful.explodes:
        if handful.sides == 1:
            raise refused("dice.endless")
        return replace(handful, explodes=True)
    if mark == ">=" and handful.target is None:
        return replace(handful, target=number)
    if mark in ("kh", "kl") and not handful.keep:
        kept = 1 if number is None else number
        if not 1 <= kept <= handful.count:
            raise refused("dice.keep", count=handful.count, kept=kept)
        return replace(handful, keep=("kh" if mark == "kh" else "kl", kept))
    raise refused("dice.repeated_option", mark=mark)
