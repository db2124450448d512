"""Who reads each passage after an edit."""

import pytest

from posts.actions.edit import edit_post
from posts.actions.reveal import reveal
from tests.posts.composing import EditTab, Tab

ASKS = "¿Quién lee ahora este pasaje?"
REVEALED = "Revelado, así que lo lee toda la escena"
# Ana notices the first passage, and Luis the second.
TWO_PERCEPTIONS = [8, 1, 1, 1, 1, 1, 8, 1]


def readers(table, words):
    return [name for name in ("Ana", "Luis", "spectator") if words in table.page(name)]


def revealed(table, text, to=None, author="GM"):
    """A post whose first passage has been revealed."""
    post = table.post(author, text)
    reveal(table.viewer("GM"), table.scene, post, [post.passages.first().key], to and table.stage.keys(to))
    return post


def test_a_new_secret_in_the_place_of_a_revealed_one_is_secret(table):
    tab = EditTab(table, "GM", revealed(table, "Uno. [private]Nota[/private]"))
    assert REVEALED in tab.html
    tab.press("Uno. Nota. [private]El traidor es X[/private]")
    assert (tab.saved, readers(table, "El traidor"), "El traidor" in table.page("GM")) == (True, [], True)


@pytest.mark.parametrize(
    "edited",
    [
        pytest.param("[privado]Nuevo[/privado] [privado]La llave está rota[/privado]", id="a typo, and one added"),
        pytest.param("[privado=Ana]La llave esta rtoa[/privado]", id="a name added"),
        pytest.param("[privado]La llave *esta* rtoa…[/privado]", id="formatting and punctuation"),
    ],
)
def test_a_reveal_outlasts_a_correction(table, edited):
    tab = EditTab(table, "GM", revealed(table, "[privado]La llave esta rtoa[/privado]", ["Luis"])).press(edited)
    assert (tab.saved, "Luis" in readers(table, "La llave"), readers(table, "Nuevo<")) == (True, True, [])


@pytest.mark.parametrize(
    "words",
    [
        "La clave es 1234 y miente Eva",
        "La clave es 1243",
        "La clave es 1234 🐺",
        "La clave [es](https://example.org/nueva) 1234",
    ],
)
@pytest.mark.parametrize(("choice", "read_by"), [(0, ["Ana", "Luis", "spectator"]), (1, [])])
def test_new_words_in_a_revealed_passage_wait_for_an_answer(table, words, choice, read_by):
    tab = EditTab(table, "GM", revealed(table, "[privado]La clave es 1234[/privado]"))
    assert not tab.press(f"[privado]{words}[/privado]").saved
    assert ASKS in tab.html
    assert (tab.choose(choice).press().saved, readers(table, "La clave")) == (True, read_by)


def test_an_answer_does_not_hold_for_words_typed_after_it(table):
    tab = EditTab(table, "GM", revealed(table, "[privado]La llave[/privado]"))
    tab.save("[privado]La llave de oro[/privado]").choose(0)
    assert not tab.press("[privado]La llave de oro la tiene Eva[/privado]").saved


def test_swapped_passages_keep_their_own_readers(table):
    post = revealed(table, "[privado]Lo sabido[/privado] [privado]Lo callado[/privado]", ["Luis"])
    assert EditTab(table, "GM", post).press("[privado]Lo callado.[/privado] [privado]Lo sabido.[/privado]").saved
    assert (readers(table, "sabido"), readers(table, "callado")) == (["Luis"], [])


def test_swapped_and_reworded_perceptions_ask_which_is_which(table):
    both = "[percibir=Astucia]{}[/percibir] [percibir=Astucia]{}[/percibir]"
    tab = EditTab(table, "GM", table.post("GM", both.format("Unas pisadas", "Un olor"), TWO_PERCEPTIONS))
    assert not tab.press(both.format("Un olor dulce", "Unas pisadas lentas")).saved
    assert tab.choose(0).choose(2).press().saved
    assert (readers(table, "pisadas lentas"), readers(table, "olor dulce")) == (["Ana"], ["Luis"])


def test_taking_a_name_out_leaves_the_reveal(table):
    post = revealed(table, "[privado=Ana]La llave[/privado]", ["Luis"])
    assert EditTab(table, "GM", post).press("[privado]La llave[/privado]").choose(0).press().saved
    assert readers(table, "La llave") == ["Luis"]


def test_a_revealed_passage_put_inside_a_secret_is_as_secret(table):
    post = revealed(table, "[privado=Ana]La llave[/privado]")
    assert EditTab(table, "GM", post).press(f"[privado=Ana]Mira: {post.text}[/privado]").saved
    assert readers(table, "La llave") == ["Ana"]


@pytest.mark.parametrize("inner", ["[idioma=latín]Ave, César[/idioma]", "[privado=Ana]Ave, César[/privado]"])
def test_a_passage_taken_out_of_a_secret_is_not_left_unread_in_silence(table, inner):
    tab = EditTab(table, "GM", table.post("GM", f"[privado]{inner}[/privado]"))
    assert not tab.press(inner).saved
    assert (tab.choose(1).press().saved, readers(table, "Ave, César")) == (True, ["Ana"])


@pytest.mark.parametrize(
    ("author", "before", "after", "note"),
    [
        ("GM", "Uno. {}", "[privado]Uno. {}[/privado]", "conserva sus lectores: todos."),
        ("GM", "[privado=Ana]Uno. {}[/privado]", "[privado=Luis]Uno. {}[/privado]", "lectores: Ana y el Director."),
        ("Ana", "[idioma=latín]Ave. {}[/idioma]", "Ave. {}", "conserva los lectores que tiene."),
    ],
)
def test_the_preview_says_that_a_moved_roll_keeps_its_readers(table, author, before, after, note):
    tab = EditTab(table, author, table.post(author, before.format("[tirada 1d6]")))
    assert "esta tirada conserva" not in tab.html
    assert note in tab.save(after.format("[tirada 1d6]")).html


def test_a_renamed_addressee_neither_blocks_an_edit_nor_loses_her_passage(table):
    post = table.post("GM", "Llueve. [privado=Ana]Huye[/privado]")
    table.rename("Ana", "Irene")
    edit_post(table.viewer("GM"), table.scene, post, "Nieva. [privado=Ana]Escóndete ya[/privado]")
    assert readers(table, "Escóndete") == ["Ana"]


def test_whoever_takes_an_addressees_name_does_not_get_her_passage(table):
    post = table.post("GM", "Llueve. [privado=Ana]Huye[/privado]")
    table.rename("Ana", "Irene")
    table.rename("Luis", "Ana")
    tab = EditTab(table, "GM", post).save("Nieva. [privado=Ana]Huye[/privado]")
    assert "Solo para Irene y el Director" in tab.html
    assert (tab.press().saved, readers(table, "Huye")) == (True, ["Ana"])
    assert not tab.reload().press("Nieva. [privado=Ana]Huye al norte[/privado]").saved


def test_a_player_is_not_told_who_reads_her_latin(table):
    tab = EditTab(table, "Ana", revealed(table, "[idioma=latín]Ave[/idioma]", ["Luis"], author="Ana"))
    assert "En latín, para quienes ya podían leerlo" in tab.html


def test_the_preview_of_a_passage_inside_a_perception_names_who_may_get_it(table):
    html = Tab(table, "GM").save("[percibir=Astucia]Pasos. [privado=Ana]Tu padre.[/privado][/percibir]").html
    assert "Solo para Ana y el Director, y de los personajes" in html
