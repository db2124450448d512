"""What an edit, a deletion or a reveal does for those who had already read the post."""

import pytest
from django.urls import reverse

from posts import unread
from posts.actions.edit import delete_post, edit_post
from posts.actions.reveal import reveal
from posts.actions.void import void_event
from posts.unread.gains import Words, is_gain
from tests.notices.office import count, deliver, mails, open_mail, subscribe, told, work
from tests.posts.reading import OpenScene, button_of
from tests.posts.test_unread import first

READERS = ("GM", "Ana", "Luis")


def edit(table, post, text, by="GM"):
    edit_post(table.viewer(by), table.scene, post, text)


def read_by_all(table, text, by="GM"):
    post = table.post(by, text)
    table.post("GM", "Después.")
    for name in READERS:
        table.page(name)
    work()
    return post


def test_the_poll_brings_each_change_once(table):
    post, luis = table.post("GM", "Llueve. [privado]Y graniza.[/privado]"), OpenScene(table, "Luis")
    reveal(table.viewer("GM"), table.scene, post, [post.passages.get().key], None)
    assert "Y graniza." in luis.poll()
    edit(table, post, "Nieva.")
    assert "Nieva." in luis.poll()
    assert (luis.poll(), OpenScene(table, "Luis").poll()) == (None, None)
    delete_post(table.viewer("GM"), table.scene, post)
    assert 'class="gone"' in luis.poll()
    assert luis.poll() is None


def test_a_voided_card_is_struck_out_on_the_open_pages_of_those_who_see_it(table):
    post = table.post("Ana", "Miro. [tirada 1d6, oculta]")
    ana, luis = OpenScene(table, "Ana"), OpenScene(table, "Luis")
    void_event(table.viewer("GM"), table.events.get(), "")
    assert f'id="p-{post.key}"' in ana.poll()
    assert luis.poll() is None


def test_an_added_secret_is_unread_and_told_until_she_opens_its_post(table, settings, monkeypatch):
    monkeypatch.setattr("posts.models.scenes.POSTS_A_PAGE", 1)
    open_mail(settings)
    post, ana, client = table.post("GM", "Llueve."), table.user("Ana"), table.client("Ana")
    table.post("GM", "Después.")
    unread.mark_read(table.viewer("Ana"), table.scene)
    work()
    subscribe(ana)
    edit(table, post, "Llueve. [privado=Ana]Te vigilan.[/privado]")
    deliver()
    assert told(ana) == ["Narrador ha añadido algo para ti a un mensaje de «El puerto»"]
    assert "Te vigilan." in mails(ana)[0].body
    assert table.url("first_unread") in client.get(table.url("scene")).text
    assert first(table, "Ana") == post
    landing = client.get(table.url("first_unread")).url
    assert landing == f"{table.url('page', 1)}#new-{post.key}"
    assert f'id="new-{post.key}"' in client.get(landing).text
    work()
    assert (first(table, "Ana"), count(ana)) == (None, 0)


@pytest.mark.parametrize(
    ("by", "before", "after", "gainers"),
    [
        ("GM", "Uno.", "Uno. Dos.", []),
        ("GM", "Uno. [privado=Ana]Te bigilan.[/privado]", "Uno. [privado=Ana]Te vigilan.[/privado]", []),
        ("GM", "Uno. Dos.", "Uno. [privado=Ana]Dos.[/privado]", []),
        ("GM", "[privado=Ana]Ojo.[/privado]", "[privado=Ana]Ojo. Huye ya.[/privado]", ["Ana"]),
        ("GM", "Uno. [privado=Ana]Ojo.[/privado]", "Uno. [privado=Ana, Luis]Ojo.[/privado]", ["Luis"]),
        ("GM", "[privado=Ana]Ojo.[/privado]", "Uno. [privado=Ana]Ojo.[/privado]", ["Luis"]),
        ("Ana", "Uno.", "Uno. [privado]Miento.[/privado]", ["GM"]),
    ],
)
def test_who_gains_by_an_edit(table, by, before, after, gainers):
    edit(table, read_by_all(table, before, by), after, by)
    work()
    assert [name for name in READERS if first(table, name)] == gainers
    assert [name for name in READERS if count(table.user(name))] == gainers


@pytest.mark.parametrize(
    ("before", "after", "gain"),
    [
        ("El traidor es Luis", "El traidor es Eva", True),
        ("Luis es el traidor", "Luis no es el traidor", True),
        ("La clave es 4417", "La clave es 4471", True),
        ("Corrio a la cripa", "Corrió a la cripta.", False),
        ("Huye ahora mismo", "Huye", False),
    ],
)
def test_a_correction_is_no_gain(before, after, gain):
    assert is_gain(Words.of([(before, "", True)]), Words.of([(after, "", True)])) == gain


@pytest.mark.parametrize("undo", ["edit", "delete"])
def test_a_secret_that_is_taken_out_again_is_not_waiting(table, undo):
    post = read_by_all(table, "Uno.")
    edit(table, post, "Uno. [privado=Ana]Ojo.[/privado]")
    work()
    edit(table, post, "Uno.") if undo == "edit" else delete_post(table.viewer("GM"), table.scene, post)
    work()
    assert (first(table, "Ana"), count(table.user("Ana"))) == (None, 0)


def test_marking_everything_as_read_leaves_a_secret_added_since(table):
    one, other = read_by_all(table, "Uno."), read_by_all(table, "Dos.")
    edit(table, one, "Uno. [privado=Ana]Ojo.[/privado]")
    client = table.client("Ana")
    button = button_of(client.get("/"), "up_to")
    edit(table, other, "Dos. [privado=Ana]Huye.[/privado]")
    client.post(reverse("campaigns:mark_all_read"), button)
    assert first(table, "Ana") == other
