import re
import tomllib
from pathlib import Path

import pytest

from posts import markup
from posts.markup import Passage, Piece, Reference, escape_at, fill, placeholder, quote_source
from rules.refusals import Refusal
from tests.posts.markup.verbs import VERBS, written

KEY = "k3j2h4abcd"


def test_tags_and_passages_know_where_they_are():
    text = "e\u0301\0\r\n[privado Ana, Luis][turno][idioma: latín][tirada 5][/language][/privado][roll 1]"
    post = written(text)
    assert post.passages == (
        Passage("p1", "private", "Ana, Luis", (5, 24), None),
        Passage("p2", "language", "latín", (31, 46), "p1"),
    )
    assert [(text[slice(*tag.span)], tag.passage) for tag in post.tags] == [
        ("[turno]", "p1"),
        ("[tirada 5]", "p2"),
        ("[roll 1]", None),
    ]


def test_references_count_in_quotations_but_not_in_code():
    post = written(f"> [#{KEY} Sigilo]\n`[#{KEY}]` [#short]")
    assert post.references == (Reference("r1", KEY, (2, 22), None, quoted=True),)


def test_a_typo_stays_text_and_is_reported_only_where_it_would_have_run():
    post = written("[Tirda 5]\n> [tirda 6]")
    assert post.doubts == (Refusal("doubt.typo", {"typed": "Tirda", "word": "tirada"}, (0, 9)),)
    assert post.render().body.plain == "[Tirda 5] [tirda 6]"


def test_only_a_passage_of_one_paragraph_is_inline():
    passages = written("[privado]\n*a*\n[/privado][privado]a\n\nb[/privado]").render().passages
    assert passages == {"p1": Piece("<em>a</em>", "a", True, True), "p2": Piece("<p>a</p><p>b</p>", "a b", True, False)}


@pytest.mark.parametrize(
    ("text", "has_content"),
    [
        ("* [spoiler][turno][/spoiler]", False),
        ("[privado]a[/privado]\n\n---\n\n[privado]b[/privado]", False),
        ("---", True),
        ("![](/a.png) [turno]", True),
    ],
)
def test_has_content(text, has_content):
    assert written(text).render().body.has_content is has_content


def test_slots_may_be_shown_as_typed_or_left_out():
    post = written('a [tirada 1, "<*b*>"] [tirada 2] c')
    assert post.render(as_text={"t1"}, without={"t2"}).body.html == '<p>a [tirada 1, "&lt;*b*&gt;"] c</p>'


def test_a_secret_is_never_shown_as_typed():
    body = written("a [tirada 1, oculta] [privado]b[/privado]").render(as_text={"t1", "p1"}).body
    assert fill(body.html, str.upper) == '<div class="p">a P1</div>'


def test_what_fills_a_slot_is_left_alone():
    card = f"<p></p>  {placeholder('t2')}"
    html = written("[turno] [turno]").render().body.html
    assert fill(html, {"t1": card}.get) == f'<div class="p">{card}</div>'


def test_a_table_past_the_limits_loses_no_words():
    wide = written("a|" * 31 + "\n" + "-|" * 31).render().body
    assert "<table>" not in wide.html
    long = written("a|" * 30 + "\n" + "-|" * 30 + "\nb" * 1000).render().body
    assert long.html.count("<td>") <= 10_000
    assert long.plain.count("b") == 1000


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("a [tirada 1] b [tirada 2, oculta].", f"> a [#{KEY}] b."),
        ("a [#aaaaaaaaaa hidden roll]", "> a"),
        ("a\r\n\r\n[privado]x\n\n[turno][/privado]\r\n\r\n> b", "> a\n>\n> > b"),
        ("* a\n* **[idioma=latín]x[/idioma]**\n\n[spoiler]\n[privado]x[/privado]\n[/spoiler]", "> * a"),
        ("[privado]x[/privado]", ""),
    ],
)
def test_quoting(text, quoted):
    assert quote_source(text, VERBS, {"t1": KEY, "p1": KEY}) == quoted


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ("a [tirada después]", 2),
        ("a [tirada después]", 10),
        ("[dice]nada[/dice]", 0),
        ("[[2d6]]", 0),
        ("[tirada]2d6[/tirada]", 0),
    ],
)
def test_keeping_a_tag_as_text(text, position):
    escaped = escape_at(text, position)
    assert written(escaped).render().body.plain == text
    assert escape_at(escaped, position + 1) == escaped


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, Debian 12's among them, mismatches `(…)*+`. An atomic group says the same."""
    root = Path(markup.__file__).parents[2]
    sources = [
        path
        for package in tomllib.loads((root / "pyproject.toml").read_text())["tool"]["mypy"]["files"]
        for path in (root / package).rglob("*.py")
    ]
    assert sources
    assert [path for path in sources if re.search(r"(?<!\\)\)[*+?]\+", path.read_text(encoding="utf-8"))] == []
