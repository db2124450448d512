import pytest

from campaigns.ledger.models import Roll
from tests.posts.composing import Tab


def test_quoting_a_roll_refers_to_it_and_rolls_nothing(table):
    post = table.post("Ana", "Salta. [tirada 5]")
    key = table.events.get().key
    tab = Tab(table, "Luis").press("A medias", quote=post.key)
    assert tab.text == f"A medias\n\n> Salta. [#{key}]\n\n"
    tab.press()
    assert (Roll.objects.count(), tab.html.count('<div class="roll '), tab.html.count(f'id="e-{key}"')) == (1, 2, 1)


@pytest.mark.parametrize("text", ["`[tirada 5]`", "```\n[tirada 5]\n```", "> [tirada 5]", "[quote][tirada 5][/quote]"])
def test_an_example_rolls_nothing(table, text):
    tab = Tab(table, "Ana").save(text)
    assert tab.rollable == []
    tab.press(roll=f"{text.index('[tirada')}:tirada 5").press(confirmed="yes")
    assert (table.scene.posts.get().text, Roll.objects.count()) == (text, 0)


@pytest.mark.parametrize("name", ["Luis", "Ana", "GM"])
def test_a_quotation_leaves_out_passages_and_hidden_rolls(table, name):
    post = table.post("GM", "Llueve. [privado=Ana]Alguien mira.[/privado] Y truena. [tirada 1d6, oculta]")
    assert Tab(table, name).press(quote=post.key).text == "> Llueve. Y truena.\n\n"


def test_quoting_a_private_post_makes_the_draft_private(table):
    post = table.post("Luis", "Psst.", to=["Ana"])
    table.post("GM", "Llueve.")
    tab = Tab(table, "Ana").press("En voz alta", quote=post.key)
    assert (tab.text, tab.to) == ("En voz alta\n\n> Psst.\n\n", {"Luis"})


def test_a_post_that_one_cannot_read_cannot_be_quoted(table):
    post = table.post("GM", "Psst.", to=["Ana"])
    assert table.client("Luis").post(table.url("quote", post.key)).status_code == 404


def test_quoting_a_selection_from_an_earlier_page_adds_to_the_draft(table):
    post, tab = table.post("GM", "Uno. Dos."), Tab(table, "Ana").save("A medias")
    tab.client.post(table.url("quote", post.key), {"selection": "Dos.\r\n\r\n[tirada 3]"})
    assert tab.reload().text == "A medias\n\n> Dos.\n>\n> [tirada 3]\n\n"
