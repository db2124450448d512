import pytest

from tests.posts.composing import Tab


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ("Sigilio. [tirada Destreza + Sigilio, oculta]", "Sigilio. [tirada Destreza + Sigilo, oculta]"),
        ('[ataque "Mtaón"] ¡Toma!', '[ataque "Matón"] ¡Toma!'),
    ],
)
def test_one_press_mends_a_typo_and_publishes_nothing(table, typed, mended):
    tab = Tab(table, "Ana").press(typed)
    assert tab.press(respell=dict(tab.buttons)["respell"]).text == mended
    assert not table.scene.posts.exists()
    assert tab.press().text == ""


def test_a_name_that_is_nothing_like_it_is_not_offered(table):
    tab = Tab(table, "Ana").press("[ataque Zuriñe]")
    assert ("respell" in dict(tab.buttons), tab.press(respell="0").text) == (False, "[ataque Zuriñe]")


def test_a_number_alone_is_pointed_to_a_clause_that_takes_one(table):
    assert "Lo más parecido es «nivel»" in Tab(table, "GM").press("[pecado Ana, 5]").html
