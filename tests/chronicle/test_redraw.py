"""An older markup is stood in for by changing what is stored: the HTML, or the text that it was drawn from."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.db.models import F, Value
from django.db.models.functions import Replace

from campaigns.ledger.models import Ledger
from chronicle.management.commands import redraw as command
from chronicle.models import Page, PagePassage
from posts.actions.edit import delete_post, edit_post
from posts.actions.redrawing import redraw_post, save_updates
from posts.actions.reveal import reveal
from posts.models import Amendment, Card, Chapter, Passage, Post, Version
from tests.chronicle import shelf
from tests.posts.composing import Tab

HTML = {Post: "html", Passage: "html", Page: "html", PagePassage: "html", Chapter: "recap_html"}


def redraw(*arguments):
    call_command("redraw", *arguments, stdout=(output := StringIO()))
    return output.getvalue()


def everything():
    return [list(model.objects.order_by("pk").values()) for model in (*HTML, Card, Version, Amendment, Ledger)]


def age():
    for model, column in HTML.items():
        model.objects.update(**{column: Replace(F(column), Value("em>"), Value("i>"))})


def test_everything_comes_back_as_if_published_today_and_nothing_else_changes(table, monkeypatch):
    monkeypatch.setattr(command, "BATCH_SIZE", 2)
    gm, ana = table.viewer("GM"), table.viewer("Ana")
    rolled = table.post("Ana", "*Uno* [tirada 1d6] [privado=Luis]*dos* [tirada 1d8, oculta][/privado]")
    table.post("Ana", f"*Cito* [#{table.events[0].key}] y [#{'a' * len(rolled.key)}] [Tiempo: lluvioso]")
    noticed = table.post("GM", "*Niebla* [percibir=Astucia]*sombra*[/percibir] [idioma=latín]*ave*[/idioma]")
    reveal(gm, table.scene, noticed, [noticed.passages.last().key], None)
    edit_post(ana, table.scene, table.post("Ana", "Antes"), "*Después* [tirada 1d4, oculta] [tirada 1d10]")
    delete_post(ana, table.scene, table.post("Ana", "*Borrado* [tirada 1d6]"))
    shelf.page(table, "Mapa", "*Costa* [tirada 1d6] [privado=Ana]*cueva*[/privado]")
    shelf.chapter(table, "Uno", [table.scene], recap="*Antes*")
    published = everything()
    age()
    aged = everything()

    assert redraw("--dry-run") == "Would draw again: 6. Up to date: 0. Left alone: 0.\n"
    assert everything() == aged != published
    assert redraw() == "Drawn again: 6. Up to date: 0. Left alone: 0.\n"
    assert everything() == published
    assert redraw() == "Drawn again: 0. Up to date: 6. Left alone: 0.\n"


def test_a_roll_that_moved_in_keeps_its_revision_beside_it(hitos_table):
    tab = Tab(hitos_table, "Ana").roll("[tirada Fortaleza + Combate, dif 15]")
    reference = tab.text
    tab.roll(f"{reference} [aspecto Exboxeadora, repetir m]").press(f"*Antes* {reference} después.")
    assert Card.objects.filter(slot="r1v1").exists()
    published = everything()
    age()
    assert redraw() == "Drawn again: 1. Up to date: 0. Left alone: 0.\n"
    assert everything() == published


PICTURE = "![](https://example.org/a.png)"


@pytest.mark.parametrize(
    ("then", "today", "reason"),
    [
        pytest.param("[privado=Luis]oro[/privado]", "oro", "passages would change", id="a passage is no longer one"),
        pytest.param("oro", "[privado=Luis]oro[/privado]", "passages would change", id="a new passage"),
        pytest.param("[privado=Luis]a[/privado]", "[privado]a[/privado]", "passages would change", id="other names"),
        pytest.param("[privado]a oro[/privado]", "[privado]a[/privado] oro", "would show", id="it ends sooner"),
        pytest.param("[privado]a 🗝[/privado]", "[privado]a[/privado] 🗝", "would show", id="an emoji gets out"),
        pytest.param(
            f"[privado]a {PICTURE}[/privado]", f"[privado]a[/privado] {PICTURE}", "would show", id="a picture gets out"
        ),
        pytest.param("[privado][tirada 1d6][/privado]", "[privado][/privado][tirada 1d6]", "move", id="a roll is out"),
        pytest.param("[tirada 1d6, oculta]", "tirada 1d6, oculta", "would move", id="a tag is no longer one"),
        pytest.param("[tirada 1d6]", "[tirada 1d8] [tirada 1d6]", "match its rolls", id="a new tag before a roll"),
        pytest.param("[privado]oro[/privado]", "[privado]oro", "refuses it (markup.unclosed", id="refused"),
    ],
)
def test_a_post_that_reads_differently_today_is_listed_and_left_alone(table, then, today, reason):
    post = table.post("Ana", f"*Hola* {then}")
    Post.objects.filter(pk=post.pk).update(text=f"*Hola* {today}")
    age()
    before = everything()
    listed, summary = redraw().splitlines()
    assert reason in listed
    assert listed.endswith(table.url("post", post.key))
    assert summary == "Drawn again: 0. Up to date: 0. Left alone: 1."
    assert everything() == before


def test_a_page_or_a_recap_that_reads_differently_today_is_listed_and_left_alone(table):
    page = shelf.page(table, "Mapa", "[privado=Ana]cueva y oro[/privado]")
    chapter = shelf.chapter(table, "Uno", [table.scene], recap="Antes")
    Page.objects.update(text="[privado=Ana]cueva[/privado] y oro")
    Chapter.objects.update(recap="[privado]Antes[/privado]")
    before = everything()
    addresses = [line.split()[-1] for line in redraw().splitlines()[:-1]]
    assert addresses == [page.get_absolute_url(), shelf.url(table, "chapter", chapter.key)]
    assert everything() == before


def test_prose_that_a_new_verb_would_make_a_tag_stays_prose(table):
    post = table.post("Ana", r"*Hola* \[tirada 1d6]")
    Post.objects.update(text="*Hola* [tirada 1d6]")
    age()
    redraw()
    assert Post.objects.get(pk=post.pk).html == post.html


def test_what_has_become_markup_leaves_the_words_and_the_search(table):
    table.post("Ana", r"\[color=crimson]Hola\[/color]")
    assert "Hola" in shelf.main(shelf.get(table, "Ana", "search", q="crimson"))
    Post.objects.update(text="[color=crimson]Hola[/color]")
    redraw()
    assert Post.objects.get().plain == "Hola"
    assert "Hola" not in shelf.main(shelf.get(table, "Ana", "search", q="crimson"))


def test_an_edit_made_meanwhile_is_kept(table):
    post = table.post("Ana", "*Oro* [privado]*a*[/privado]")
    age()
    updates = redraw_post(table.campaign, Post.objects.get(pk=post.pk))
    edit_post(table.viewer("Ana"), table.scene, post, "Nada [privado]*a* oro[/privado]")
    edited = everything()
    save_updates(table.campaign, updates)
    assert everything() == edited
