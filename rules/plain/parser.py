"""From typed text to an Expression. Every refusal about plain dice is raised while parsing."""

import re
from dataclasses import replace
from functools import cache
from itertools import accumulate
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from rules import limits
from rules.plain.bounds import bounds
from rules.plain.expression import (
    FUDGE_SIDES,
    Chain,
    Comparison,
    DiceTerm,
    Expression,
    Group,
    MinMax,
    Negative,
    Node,
    Reroll,
    dice_terms,
)
from rules.refusals import refused
from rules.text import tidy

GRAMMAR = r"""
?sum: product (SIGN product)*      -> chain
?product: factor (TIMES factor)*   -> chain
?factor: atom
       | SIGN atom                 -> signed
?atom: number | dice
     | "(" sum ")"                 -> group
     | EXTREME "(" sum ("," sum)+ ")" -> extreme
dice: [number] "d" (number | PERCENT | FUDGE) option*
option: EXPLODE | KEEP [number] | CLAMP number | COMPARE number
      | REROLL [COMPARE | EQUALS] number -> reroll
number: /[0-9]+/

SIGN: "+" | "-"
TIMES: "*" | "/"
PERCENT: "%"
FUDGE: "f"
EXPLODE: "!"
KEEP: "kh" | "kl" | "dh" | "dl"
CLAMP: "min" | "max" | "mi" | "ma"
EXTREME: "min" | "max"
REROLL: "ro" | "rr" | "r"
COMPARE: ">=" | "<="
EQUALS: "="
%ignore " "
"""

_SYMBOLS = str.maketrans({"×": "*", "÷": "/", "≥": ">=", "≤": "<="})
_DICE_TERM = re.compile(r"(?<!\w)(?:\d*d(?:\d|%|f(?![^\Wk]))|\d+ ?d \d|\d+d(?!\w))")
_LABEL = re.compile(r'"[^"]*"')
_TIMES_X = re.compile(r"(?<=[\d)!%f])( ?)x(?= ?[\d(])")
_SIGNS = re.compile(r"[+-](?: ?[+-])+")
# Past the limit on numbers too, but the limit on dice is the one to name.
_HUGE_COUNT = re.compile(r"(?<![0-9])[1-9][0-9]{6,} ?d")
_AMBIGUOUS = re.compile(r"(?<=[\d%f!]) ?([kht])(?![a-z]) ?([0-9]{0,7})")
_BARE_SIGN = re.compile(r"([<>])(?!=) ?([0-9]{0,7})")
_BARE_DROP = re.compile(r"d[0-9]+ ?d ?([0-9]{1,7})")
_EXPLODING_THRESHOLD = re.compile(r"! ?[<>]=? ?([0-9]{0,7})")
_GOAL = re.compile(r"(?P<sum>.*[\d%f!)hl]) ?(?P<sign>[<>]=) ?(?P<number>-?[0-9]{1,7})")


def looks_like_dice(text: str) -> bool:
    """Whether it holds a dice term, even a malformed one. Quoted text is a label or a name."""
    return _DICE_TERM.search(_LABEL.sub(" ", tidy(text).lower())) is not None


def parse(text: str) -> Expression:
    typed = tidy(text)
    formula = _TIMES_X.sub(r"\1*", typed.lower().translate(_SYMBOLS))
    formula = merge_signs(formula)
    formula = formula.replace("=>", ">=").replace("=<", "<=")
    _refuse_ambiguous(formula)
    if _HUGE_COUNT.search(formula):
        raise refused("dice.too_many", limit=limits.DICE_A_TAG)
    if max(accumulate((char == "(") - (char == ")") for char in formula), default=0) > limits.DEPTH:
        raise refused("dice.too_deep", limit=limits.DEPTH)
    expression = _with_goal(formula, typed) or Expression(_tree(formula, typed))
    if expression.dice_count > limits.DICE_A_TAG:
        raise refused("dice.too_many", limit=limits.DICE_A_TAG)
    bounds(expression.root)
    return expression


def _tree(formula: str, typed: str) -> Node:
    try:
        root: Any = _parser().parse(formula)
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        if token is not None and token.type == "$END":
            raise refused("dice.unfinished", text=typed) from None
        rest = formula[error.pos_in_stream :]
        code = "dice.misplaced_comparison" if rest.startswith((">=", "<=")) else "dice.unexpected"
        raise refused(code, text=typed, found=rest) from None
    tree: Node = root
    return tree


def _with_goal(formula: str, typed: str) -> Expression | None:
    """A comparison at the end is about the total, unless it counts the dice just before it."""
    if not (found := _GOAL.fullmatch(formula)):
        return None
    root, goal = _tree(found["sum"], typed), Comparison(found["sign"], int(found["number"]))
    if abs(goal.number) > limits.NUMBER:
        raise refused("dice.number_too_large", limit=limits.NUMBER)
    last = root
    while isinstance(last, Chain | Negative):
        last = last.rest[-1][1] if isinstance(last, Chain) else last.inner
    if not isinstance(last, DiceTerm) or last.target or goal.number < 0:
        return Expression(root, goal)
    is_pool = last.kept_of(last.count) > 1 or any(term.target for term in dice_terms(root))
    # No d6 reaches 7 and every d6 is 6 or less, so 2d6>=7 and 2d6<=6 speak of the sum.
    fits_a_die = goal.number <= last.highest if goal.sign == ">=" else goal.number < last.highest
    return None if is_pool and fits_a_die else Expression(root, goal)


def _refuse_ambiguous(formula: str) -> None:
    """These mean different things on different sites, so we do not guess."""
    if found := _EXPLODING_THRESHOLD.search(formula):
        raise refused("dice.ambiguous_explosion", number=int(found[1] or 9))
    if found := _BARE_SIGN.search(formula):
        number = int(found[2] or 7)
        if found[1] == ">":
            raise refused("dice.ambiguous_greater", number=number, above=number + 1)
        raise refused("dice.ambiguous_less", number=number, below=number - 1)
    if found := _BARE_DROP.search(formula):
        raise refused("dice.ambiguous_drop", number=int(found[1]))
    if found := _AMBIGUOUS.search(formula):
        mark, digits = found.groups()
        number = int(digits or (1 if mark in "kh" else 7))
        raise refused("dice.ambiguous_target" if mark == "t" else "dice.ambiguous_keep", mark=mark, number=number)


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, start="sum", parser="lalr", transformer=TreeBuilder())


Option = tuple[str, int | None] | Reroll


@v_args(inline=True)
class TreeBuilder(Transformer[Token, Node]):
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

    def extreme(self, name: Token, *choices: Node) -> Node:
        return MinMax(str(name), choices)

    def reroll(self, mark: Token, sign: Token | None, number: int) -> Option:
        return Reroll(str(mark), Comparison(str(sign or "="), number))

    def option(self, mark: Token, number: int | None = None) -> Option:
        return str(mark), number

    def dice(self, count: int | None, sides: int | Token, *options: Option) -> DiceTerm:
        faces = sides if isinstance(sides, int) else {"%": 100, "f": FUDGE_SIDES}[sides]
        term = DiceTerm(1 if count is None else count, faces, fudge=sides == "f")
        if term.count == 0:
            raise refused("dice.no_dice")
        if not 1 <= faces <= limits.SIDES:
            raise refused("dice.sides", limit=limits.SIDES)
        for option in options:
            term = _with_reroll(term, option) if isinstance(option, Reroll) else _with_option(term, *option)
        if term.least is not None and term.most is not None and term.least > term.most:
            raise refused("dice.crossed_limits")
        return term


def _with_option(term: DiceTerm, mark: str, number: int | None) -> DiceTerm:
    if mark == "!" and not term.explodes:
        if term.sides == 1:
            raise refused("dice.endless")
        return replace(term, explodes=True)
    if mark in (">=", "<=") and term.target is None:
        return replace(term, target=Comparison(mark, number or 0))
    if mark in ("min", "mi") and term.least is None:
        return replace(term, least=number)
    if mark in ("max", "ma") and term.most is None:
        return replace(term, most=number)
    if mark in ("kh", "kl", "dh", "dl") and not term.keep:
        chosen = 1 if number is None else number
        if mark in ("kh", "kl") and not 1 <= chosen <= term.count:
            raise refused("dice.keep", count=term.count, kept=chosen)
        if mark in ("dh", "dl") and not 1 <= chosen < term.count:
            raise refused("dice.drop", count=term.count, dropped=chosen)
        return replace(term, keep=(mark, chosen))
    raise refused("dice.repeated_option", mark=mark)


def _with_reroll(term: DiceTerm, reroll: Reroll) -> DiceTerm:
    if term.reroll:
        raise refused("dice.repeated_option", mark=reroll.mark)
    if not reroll.once and reroll.faces.holds(term.lowest) and reroll.faces.holds(term.highest):
        raise refused("dice.endless_reroll", reroll=str(reroll))
    return replace(term, reroll=reroll)


def merge_signs(formula: str) -> str:
    """`2 - -1` becomes `2 + 1`."""
    return _SIGNS.sub(lambda signs: "-" if signs[0].count("-") % 2 else "+", formula)
