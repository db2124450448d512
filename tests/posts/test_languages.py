"""A mistyped language asks first."""

import pytest

from posts.writing.draft import Writing
from posts.writing.plan import plan_post
from tests.table import Table


@pytest.mark.parametrize(
    ("author", "typed", "meant"),
    [
        ("GM", "franses", ["francés"]),
        ("Ana", "Franses", ["francés"]),
        ("GM", "FRANCES", []),
        ("GM", "quechua", []),
        ("GM", "enochiano", ["enoquiano"]),
        pytest.param("Ana", "enochiano", [], id="a closed sheet gives no language away"),
    ],
)
def test_a_language_that_is_nearly_one_on_a_sheet_asks_first(db, author, typed, meant):
    cast = {"Ana": {"languages": ["francés"]}, "Brujo": {"npc": True, "languages": ["enoquiano"]}}
    table = Table("wod", cast)
    voice = "narrator" if author == "GM" else table[author].key
    plan = plan_post(table.viewer(author), table.scene, Writing(f"[idioma={typed}]Hola[/idioma]", voice))
    assert (plan.mistakes, [doubt.params["nearest"] for doubt in plan.doubts]) == ([], meant)
