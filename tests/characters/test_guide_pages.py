"""The guide saves as one types, while other pages of it are open."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from characters.creation.answers import so_far
from tests.characters.making import begin, url
from tests.open_form import OpenForm


def picture():
    file = io.BytesIO()
    Image.new("RGB", (40, 40), "red").save(file, "PNG")
    return SimpleUploadedFile("cara.png", file.getvalue())


def opened(table, step, *people):
    marta = begin(table)
    return marta, *(OpenForm(table.client(who), url("step", marta, step)) for who in people)


def test_a_gm_who_only_presses_next_erases_nothing(table):
    marta, gm, ana = opened(table, "merits", "GM", "Ana")
    ana.autosave(merit_0="Contactos", merit_0_rating=3)
    gm.save(go="story")
    assert (so_far(marta)["merit_0"], so_far(marta)["merit_0_rating"]) == ("Contactos", 3)


def test_a_page_is_never_in_conflict_with_its_own_saves(table):
    marta, ana = opened(table, "concept", "Ana")
    for typed in ("En", "Enfermera  de ", "Enfermera de noche", ""):
        assert "data-unsaved" not in ana.autosave(concept=typed).text
        assert so_far(marta)["concept"] == " ".join(typed.split())
    ana.autosave(concept="Mé")
    ana.save(concept="Médica")
    ana.autosave(concept="Méd")  # held up on the way
    assert so_far(marta)["concept"] == "Médica"


def test_typing_on_never_settles_a_conflict(table):
    marta, phone, laptop = opened(table, "story", "Ana", "Ana")
    phone.autosave(background="Nació en un faro")
    for typed in ("Cre", "Creció"):
        assert "data-unsaved" in laptop.autosave(background=typed, gear=typed).text
    marta.refresh_from_db()
    assert (marta.background, marta.gear) == ("Nació en un faro", "Creció")
    both = laptop.refused(gear="Una linterna")
    assert ("Nació en un faro" in both.text, both.data["background"]) == (True, ["Creció"])
    both.save(background="Nació en un faro. Creció", gear="Dos linternas")
    marta.refresh_from_db()
    assert (marta.background, marta.gear) == ("Nació en un faro. Creció", "Dos linternas")


def test_dots_do_not_go_to_a_merit_that_replaced_theirs(table):
    marta, first = opened(table, "merits", "Ana")
    first.autosave(merit_0="Contactos", merit_0_rating=1)
    second = OpenForm(first.client, first.url)
    first.autosave(merit_0="Recursos")
    assert "data-unsaved" in second.autosave(merit_0_rating=4).text
    assert (so_far(marta)["merit_0"], so_far(marta)["merit_0_rating"]) == ("Recursos", 1)


def test_a_portrait_is_saved_as_soon_as_it_is_chosen(table):
    marta, ana = opened(table, "story", "Ana")
    refused = ana.autosave(portrait=SimpleUploadedFile("cara.png", b"no")).text
    assert ("Guardado." in refused, "El retrato no se ha guardado." in refused) == (False, True)
    ana.autosave(portrait=picture(), name="")
    marta.refresh_from_db()
    assert marta.portrait
    ana.save(portrait=None, name="Marta", no_portrait="on")
    marta.refresh_from_db()
    assert not marta.portrait


def test_a_portrait_outlives_mistakes_in_the_texts(table):
    page = OpenForm(table.client("Ana"), url("describe", table["Ana"]))
    page = page.refused(portrait=picture(), gear="x" * 100_000).refused()
    assert ("data:image/webp" in page.text, bool(table["Ana"].portrait)) == (True, False)
    page.save(gear="Nada")
    assert Image.open(table["Ana"].portrait).size == (40, 40)
