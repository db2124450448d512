from itertools import product

import pytest
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from posts.wording.markup import REFUSALS
from rules.plain import looks_like_dice, parse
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
    ],
)
def test_totals(text, faces, total):
    dice = Scripted(faces)
    assert parse(text).throw(dice).total == total
    assert dice.left == []


@pytest.mark.parametrize(("text", "successes"), [("2d10", None), ("2d10>=7 + 1", 2), ("1d10>=7 + 1d10", 1)])
def test_successes(text, successes):
    assert parse(text).throw(Scripted([7, 6])).successes == successes


def test_every_face_is_kept_with_what_became_of_it():
    (term,) = parse("2d6>=5kh2!").throw(Scripted([6, 2, 4])).terms
    assert term.formula == "2d6!kh2>=5"
    assert [(face.value, face.dropped, face.extra, face.hit) for face in term.faces] == [
        (6, False, False, True),
        (2, True, False, False),
        (4, False, True, False),
    ]


def test_explosions_stop_at_the_cap_for_the_whole_tag():
    throw = parse("3d10! + 5d6!").throw(Always(lambda sides: sides))
    assert throw.capped
    assert [len(term.faces) for term in throw.terms] == [995, 5]


@pytest.mark.parametrize(
    ("text", "code", "says"),
    [
        ("2d", "unfinished", "2d"),
        ("", "unfinished", "2d6"),
        ("2d6 3", "unexpected", "“3”"),
        ("2d6 + Fuerza", "unexpected", "fuerza"),
        ("1d20+5>=15", "misplaced_count", ">="),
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


@pytest.mark.parametrize("text", ["(d3 - 2) * (d3 - 5) / -d3", "3d3kl2 - 4", "2dF * d3", "3d3>=2"])
def test_bounds_match_every_possible_throw(text):
    expression = parse(text)
    totals = [expression.throw(Scripted(faces)).total for faces in product((1, 2, 3), repeat=3)]
    assert bounds(expression.root) == (min(totals), max(totals))


TERMS = st.from_regex(r"[0-3]|[1-4]?d[1-6%F]!?(k[hl][12])?(>=[0-7])?", fullmatch=True)
FORMULAS = st.recursive(
    TERMS, lambda inner: st.builds("{}{}{}".format, inner, st.sampled_from("+-*/"), inner) | inner.map("-({})".format)
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(FORMULAS | st.text("0123456789dDfF%khlt!>=+-−*/x() ", max_size=12) | st.text(max_size=8))
def test_any_text_rolls_or_is_refused(text):
    try:
        expression = parse(text)
    except Refused as error:
        code = error.refusal.code
    else:
        code = None
        assert parse(str(expression)) == expression
        low, high = bounds(expression.root)
        for pick in (lambda sides: 1, lambda sides: sides, lambda sides: (sides + 1) // 2):
            assert low <= expression.throw(Always(pick)).total <= high
    assert code is None or code in REFUSALS
