"""Brackets that start with a verb and are no tag."""

import pytest

from chronicle.pages.actions import PageInput, compose
from posts.actions.edit import edit_post
from posts.models import Post
from posts.writing.draft import PostRefused
from posts.writing.quoting import quotation
from rules.refusals import Refused
from tests.posts.composing import Tab
from tests.table import Table

STATUS = (
    "[Tiempo: *lluvioso*] [Daño: 3/7] [Daño recibido: 2] [Turno: Luis] [Ataque: +3] [Iniciativa: 12] [Tipo: humano]"
)


def offer(tab):
    return {"send_as_text": dict(tab.buttons)["send_as_text"]}


@pytest.mark.parametrize("system", ["wod", "hitos"])
@pytest.mark.parametrize("author", ["Ana", "GM"])
def test_a_status_line_is_published_unasked(db, system, author):
    table = Table(system)
    Tab(table, author).press(STATUS)
    assert table.scene.posts.get().plain == STATUS.replace("*", "")
    assert not table.events


@pytest.mark.parametrize("system", ["wod", "hitos"])
def test_every_verb_may_be_a_label(db, system):
    table = Table(system)
    # The first says that it is a roll, and with the second the GM may name any skill.
    words = {verb.words.es for verb in table.world().system.verbs} - {"tirada", "arcano"}
    text = " ".join(f"[{word}: quién sabe]" for word in sorted(words))
    assert [table.post(author, text).plain for author in ("Ana", "GM")] == [text, text]


def test_a_labelled_bracket_that_reads_as_a_tag_runs(table):
    table.post("GM", "[Daño: 3/7] [Daño: Luis, 1 letal]")
    assert table.read("Luis", "health") == "X"


@pytest.mark.parametrize(
    "text", ["[Ataque: Matón con espda]", "[Ataque: Matn]", "[Tirada: Sigilio]", "[Daño: 2d6]", "[Tiempo: 3 días]"]
)
def test_a_labelled_tag_with_a_slip_does_not_pass_in_silence(table, text):
    assert offer(Tab(table, "Ana").press(text))
    assert not table.scene.posts.exists()


def test_a_status_line_outlives_quoting_editing_and_a_namesake(table):
    post = table.post("GM", "[Daño: 3/7] [Vicio: Ira] Sale. [tirada 1d6]")
    table.stage.cast("Ira", {"npc": True})
    assert edit_post(table.viewer("GM"), table.scene, post, f"{post.text} [Tiempo: feo]") == ""
    assert post.plain == "[Daño: 3/7] [Vicio: Ira] Sale. [Tiempo: feo]"
    card = table.events.get().key
    assert quotation(table.viewer("Luis"), post) == f"> [Daño: 3/7] [Vicio: Ira] Sale. [#{card}] [Tiempo: feo]\n\n"


@pytest.mark.parametrize("aside", ["[Paso del tiempo]", "[Tiempo después]", "[Gasta una broma]", "[Paso]", "[Tira y"])
def test_one_click_publishes_it_as_text_and_a_second_adds_nothing(table, aside):
    tab = Tab(table, "Ana").press(f"[tirada 1d6] {aside} Vuelve.")
    form, button = dict(tab.fields), offer(tab)
    assert tab.press(**button).text == ""
    tab.fields = form
    tab.press(**button)
    assert (table.scene.posts.get().plain, table.events.count()) == (f"{aside} Vuelve.", 1)


def test_a_preview_does_not_offer_to_publish(table):
    buttons = dict(Tab(table, "Ana").save("Y [tirada después] se fue.").buttons)
    assert buttons.keys() & {"as_text", "send_as_text"} == {"as_text"}


def test_a_stale_offer_never_makes_text_of_a_hidden_roll(table):
    tab = Tab(table, "Ana").press("[Paso del tiempo]")
    tab.press("[tirada 1d6, oculta] [Paso del tiempo]", **offer(tab))
    assert not table.scene.posts.exists()
    assert "\\" not in tab.text


@pytest.mark.parametrize(
    "text",
    ["[Secret to Ana: x]", "[Ayuda secreta: x]", "[tirada Sigilio, OCULTA]", "[percibir=Astusia]x[/percibir]"],
)
def test_a_secret_is_never_offered_as_text(table, text):
    tab = Tab(table, "GM").press(text)
    assert not {"as_text", "send_as_text"} & dict(tab.buttons).keys()
    tab.press(send_as_text="0")
    assert not table.scene.posts.exists()


def test_an_edit_offers_it_as_text_too(table):
    post, ana = table.post("Ana", "Vuelve."), table.client("Ana")
    form = {"text": "[Paso del tiempo] Vuelve."}
    assert 'name="send_as_text" value="0"' in ana.post(table.url("edit", post.key), form).text
    assert table.scene.posts.get().plain == "Vuelve."
    ana.post(table.url("edit", post.key), form | {"send_as_text": "0"})
    assert table.scene.posts.get().plain == "[Paso del tiempo] Vuelve."


def test_edits_and_pages_refuse_what_looks_like_a_secret(table):
    text = "Entráis. [susurro a Ana: hay una llave]"
    with pytest.raises(PostRefused, match="seems_secret"):
        edit_post(table.viewer("GM"), table.scene, table.post("GM", "Entráis."), text)
    with pytest.raises(Refused, match="seems_secret"):
        compose(table.viewer("GM"), PageInput("La casa", text))


def test_a_post_published_under_older_rules_can_still_be_quoted(table):
    post = table.post("GM", "\\[Secreto: a voces] [privado]zarza[/privado]")
    Post.objects.update(text=post.text.removeprefix("\\"))
    post.refresh_from_db()
    assert quotation(table.viewer("Ana"), post) == "> \\[Secreto\\: a voces]\n\n"


def test_dice_with_no_verb_are_asked_about(table):
    tab = Tab(table, "Ana").press("Pego. [2d6+3]")
    assert not table.scene.posts.exists()
    tab.press(confirmed=dict(tab.buttons)["confirmed"])
    assert table.scene.posts.get().plain == "Pego. [2d6+3]"
