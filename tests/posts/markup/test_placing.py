import pytest
from hypothesis import given
from hypothesis import strategies as st

from posts.markup import spot_for_tag
from tests.posts.markup.test_properties import NOISE, SEEDED, written_or_none
from tests.posts.markup.verbs import VERBS, written


def with_tag(text, caret, tag):
    spot = spot_for_tag(text, caret, VERBS)
    return f"{text[: spot.at]}{spot.before}{tag}{spot.after}{text[spot.at :]}"


@pytest.mark.parametrize(
    ("typed", "placed"),
    [
        ("a | b", "a @ b"),
        ("a `b|c` d", "a `bc`@ d"),
        ("[tirada| 5] a", "[tirada 5]@ a"),
        ("[a|b](/c) d", "[ab](/c)@ d"),
        ("https://a.es/|b c", "https://a.es/b@ c"),
        ("|> a\n> b\nc", "> a\n> b\n@\nc"),
        ("> a|", "> a\n\n@"),
        ("```\na\n```|", "```\na\n```\n\n@"),
        ("[quote]a|[/quote] b", "[quote]a[/quote]@ b"),
        ("[privado=A|na]a[/privado]", "[privado=Ana]@a[/privado]"),
        ("> [privado=Ana]a|[/privado]", "> [privado=Ana]a[/privado]\n\n[private=Ana]@[/private]"),
        ("[/b] [privado] `a|`", "[/b] [privado] `a`@"),
    ],
)
def test_a_tag_goes_to_the_first_place_where_it_runs(typed, placed):
    assert with_tag(typed.replace("|", ""), typed.index("|"), "@") == placed


@SEEDED
@given(NOISE, st.integers(0, 200))
def test_wherever_the_caret_is_the_tag_runs_and_so_do_the_others(text, caret):
    if before := written_or_none(text):
        after = written(with_tag(text, caret % (len(text) + 1), " [turno] "))
        assert sorted(tag.text for tag in after.tags) == sorted(["turno", *(tag.text for tag in before.tags)])
