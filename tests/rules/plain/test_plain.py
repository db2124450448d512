from fractions import Fraction
from itertools import product

import pytest
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from posts.wording.dice import REFUSALS
from rules.plain import chance, looks_like_dice, parse, throw
from rules.plain.bounds import bounds
from rules.refusals import Refused


class Scripted:
    def __init__(self, faces):
        self.left = list(faces)

    def roll(self, sides):
        assert 1 <= self.left[0] <= sides
        return self.left.pop(0)


class Always:
    def __init__(self, pick):
        self.roll = pick


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+3", [4, 5], 12),
        ("d%", [100], 100),
        ("4dF + 1", [1, 2, 3, 3], 2),
        ("1d6 + 2 * 1d4", [5, 3], 11),
        ("(1d6 + 2) x 3", [5], 21),
        ("1d6 / 2", [5], 2),
        ("(1d4 - 6) / 2", [1], -3),
        ("10 - 1d4 - 2", [3], 5),
        ("3D10 – 2", [3, 5, 9], 15),
        ("3d10 + -2", [3, 5, 9], 15),
        ("-d4 * -2", [3], 6),
        ("4d6kh3", [2, 6, 2, 5], 13),
        ("2d20kl + 1", [15, 4], 5),
        ("2d6!", [6, 2, 6, 1], 15),
        ("2d6!kh2", [6, 2, 5], 11),
        ("4d10 >= 7", [7, 6, 10, 1], 2),
        ("4d10<=3", [3, 4, 1, 9], 2),
        ("2d10>=9!", [10, 2, 9], 2),
        ("4d6dl", [1, 4, 5, 6], 15),
        ("4d6dh2", [1, 4, 5, 6], 5),
        ("2d6!dl1", [6, 2, 3], 9),
        ("2d6ro<=2 + 3", [2, 5, 1], 9),
        ("2d6ro<=2", [1, 2, 3, 1], 4),
        ("2d6rr1", [1, 5, 1, 4], 9),
        ("2d6r>=5", [6, 2, 5, 1], 3),
        ("1d6ro1!", [1, 6, 1, 2], 8),
        ("3d6min3", [1, 3, 5], 11),
        ("3d6mi2ma4", [1, 3, 6], 9),
        ("max(1, 1d4 - 2)", [1], 1),
        ("2 * min(1d6, 1d8, 5)", [6, 7], 10),
    ],
)
def test_totals(text, faces, total):
    dice = Scripted(faces)
    assert throw(parse(text), dice).total == total
    assert dice.left == []


@pytest.mark.parametrize(("text", "successes"), [("2d10", None), ("2d10>=7 + 1", 2), ("1d10>=7 + 1d10", 1)])
def test_successes(text, successes):
    assert throw(parse(text), Scripted([7, 6])).successes == successes


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        *[("1d20+5>=15", ">=15"), ("5+1d20 ≥ 15", ">=15"), ("1d20=>15", ">=15"), ("2d20kh1>=15", ">=15")],
        *[("2d6>=7", ">=7"), ("d%<=45", "<=45"), ("3d6<=6", "<=6"), ("(2d6)>=5", ">=5"), ("4dF>=-1", ">=-1")],
        *[("5d10>=7>=2", ">=2"), ("2d6>=6", "None"), ("3d6<=5", "None"), ("1d8>=5 + 1d10>=5", "None")],
    ],
)
def test_a_comparison_is_about_the_total_unless_it_counts_dice(text, goal):
    assert str(parse(text).goal) == goal


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("3d4dl1 - 1 >= 5", 3),
        ("3d4dh1min2 >= 5", 3),
        ("2d4kl * 2 / 3 <= 1", 2),
        ("2d4ro<=2max3 >= 6", 4),
        ("4d4kh3>=3 >= 2", 4),
        ("max(1d4, 2d4 - 3) - -1d4 >= 6", 4),
    ],
)
def test_odds_match_every_possible_throw(text, drawn):
    expression = parse(text)
    throws = [throw(expression, Scripted(faces)) for faces in product((1, 2, 3, 4), repeat=drawn)]
    passing = sum(expression.goal.holds(one.total) for one in throws)
    assert chance(expression.root, expression.goal) == Fraction(passing, len(throws))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(1d6!) >= 8", Fraction(5, 36)),
        ("1d6rr1 >= 5", Fraction(2, 5)),
        ("1d20 >= 21", 0),
        pytest.param("(1d6!) >= 100", None, id="possible, but past the explosions that are followed"),
        pytest.param("200d1000 >= 5000", None, id="too much work"),
        pytest.param("100d100kh50 >= 5000", None, id="too much work to keep"),
    ],
)
def test_odds(text, expected):
    assert chance(parse(text).root, parse(text).goal) == expected


def test_rerolls_stop_at_the_cap():
    thrown = throw(parse("2d6rr1"), Always(lambda sides: 1))
    assert (thrown.capped, len(thrown.terms[0].faces), thrown.total) == (True, 1000, 2)


def test_every_face_is_kept_with_what_became_of_it():
    (term,) = throw(parse("2d6>=5kh2!"), Scripted([6, 2, 4])).terms
    assert term.formula == "2d6!kh2>=5"
    assert [(face.value, face.dropped, face.extra, face.hit) for face in term.faces] == [
        (6, False, False, True),
        (2, True, False, False),
        (4, False, True, False),
    ]


def test_explosions_stop_at_the_cap_for_the_whole_tag():
    thrown = throw(parse("3d10! + 5d6!"), Always(lambda sides: sides))
    assert thrown.capped
    assert [len(term.faces) for term in thrown.terms] == [995, 5]


@pytest.mark.parametrize(
    ("text", "code", "says"),
    [
        ("2d", "unfinished", "2d"),
        ("", "unfinished", "2d6"),
        ("2d6 3", "unexpected", "“3”"),
        ("2d6 + Fuerza", "unexpected", "fuerza"),
        ("1d20+5>=15+1", "misplaced_comparison", ">="),
        ("1d20+5>15", "ambiguous_greater", ">=16"),
        ("2d6ro<2 + 3", "ambiguous_less", "<=1"),
        ("2d10!>=9", "ambiguous_explosion", ">=9!"),
        ("2d10!>9", "ambiguous_explosion", ">=9!"),
        ("4d6d1", "ambiguous_drop", "dl1"),
        ("4d6dl4", "drop", "4 of 4"),
        ("1d6rr<=6", "endless_reroll", "rr<=6"),
        ("1d6ro1ro2", "repeated_option", "ro"),
        ("1d6min5max2", "crossed_limits", "min"),
        ("5d10>7", "ambiguous_greater", ">=8"),
        ("4d6k3", "ambiguous_keep", "kh3"),
        ("4d6h3", "ambiguous_keep", "kh3"),
        ("5d10t8", "ambiguous_target", ">=8"),
        ("2d6!!", "repeated_option", "!"),
        ("2d6kh3", "keep", "1 to 2"),
        ("0d6", "no_dice", "one die"),
        ("1d0", "sides", "1000"),
        ("1d1001", "sides", "1000"),
        ("999999d10", "too_many", "200"),
        ("999999999d10", "too_many", "200"),
        ("100d6 + 101d6", "too_many", "200"),
        ("1d6 + 1000001", "number_too_large", "1000000"),
        pytest.param("1d6 + " + "9" * 5000, "number_too_large", "1000000", id="thousands of digits"),
        ("1d6 * 1000000 * 1000000", "result_too_large", "1000000000000"),
        ("(" * 11 + "1d6" + ")" * 11, "too_deep", "10"),
        ("1d1!", "endless", "!"),
        ("1d6 / 0", "zero_divisor", "0"),
        ("6 / (1d2 - 1)", "zero_divisor", "1d2 - 1"),
        ("6 / 4dF", "zero_divisor", "4dF"),
        ("6 / 3d6>=2", "zero_divisor", "3d6>=2"),
    ],
)
def test_refusals(text, code, says):
    with pytest.raises(Refused) as caught:
        parse(text)
    refusal = caught.value.refusal
    assert refusal.code == f"dice.{code}"
    with translation.override("en"):
        assert says in REFUSALS[refusal.code] % refusal.params


@pytest.mark.parametrize("text", ["2d6", "D20", "d%", "4dF", "4dfkh2", "2d", "2 d 6", "3+(2d6!)"])
def test_dice_are_recognised(text):
    assert looks_like_dice(text)


@pytest.mark.parametrize("text", ["Destreza + 2", "7", "R2D2", "3 días", "2dias", "Dfensa", '5, "d20 de más"'])
def test_traits_and_labels_are_not_dice(text):
    assert not looks_like_dice(text)


@pytest.mark.parametrize(
    ("text", "simple"),
    [("7d10", (7, 10, 0)), ("3d10+12-1", (3, 10, 11)), ("3d10*2", None), ("3d10!", None), ("4dF", None)],
)
def test_simple(text, simple):
    assert parse(text).simple == simple


@pytest.mark.parametrize(
    "text",
    ["(d3 - 2) * (d3 - 5) / -d3", "3d3kl2 - 4", "2dF * d3", "3d3>=2", "3d3dh1min2", "3d3<=2", "max(d3, 2d3 - 4)"],
)
def test_bounds_match_every_possible_throw(text):
    expression = parse(text)
    totals = [throw(expression, Scripted(faces)).total for faces in product((1, 2, 3), repeat=3)]
    assert bounds(expression.root) == (min(totals), max(totals))


TERMS = st.from_regex(
    r"[0-3]|[1-4]?d[1-6%F]!?(r[or]?([<>]=)?[1-3])?(m(in|ax)[0-4])?([kd][hl][12])?([<>]=[0-7])?", fullmatch=True
)
FORMULAS = st.recursive(
    TERMS, lambda inner: st.builds("{}{}{}".format, inner, st.sampled_from("+-*/"), inner) | inner.map("-({})".format)
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(FORMULAS | st.text("0123456789dDfF%khltro!<>=+-−*/x() ", max_size=12) | st.text(max_size=8))
def test_any_text_rolls_or_is_refused(text):
    try:
        expression = parse(text)
    except Refused as error:
        code = error.refusal.code
    else:
        code = None
        assert parse(str(expression)) == expression
        low, high = bounds(expression.root)
        assert not expression.goal or 0 <= (chance(expression.root, expression.goal) or 0) <= 1
        for pick in (lambda sides: 1, lambda sides: sides, lambda sides: (sides + 1) // 2):
            assert low <= throw(expression, Always(pick)).total <= high
    assert code is None or code in REFUSALS
