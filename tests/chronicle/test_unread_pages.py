from django.urls import reverse

from campaigns.audiences import GM_ALONE, Readers
from chronicle.pages.actions import PageInput, delete_page, save_page
from chronicle.pages.unread import unread_pages
from tests.chronicle.shelf import get
from tests.notices.office import count, deliver, mails, open_mail, subscribe, told, work
from tests.posts.reading import button_of


def save(table, text="Ven sola.", to=None, key="theletterp"):
    readers = Readers(frozenset(table.stage.keys(to))) if to else (GM_ALONE if to == [] else None)
    return save_page(table.viewer("GM"), key, PageInput("La carta", text, readers=readers))


def waiting_for(table):
    """Each of them then opens the page."""
    work()
    found = [name for name in ("GM", "Ana", "Luis") if unread_pages([table.viewer(name)])]
    assert found == [name for name in ("GM", "Ana", "Luis") if count(table.user(name))]
    for name in found:
        table.client(name).get(table.campaign.pages.get().get_absolute_url())
    return found


def test_a_page_is_unread_for_those_who_gain_by_each_save(table):
    saves = [
        ({"to": []}, []),
        ({"to": ["Ana"]}, ["Ana"]),
        ({"to": ["Ana"], "text": "Ven solá."}, []),
        ({}, ["Luis"]),
        ({"text": "Ven sola, de noche."}, []),
        ({"text": "Ven sola, de noche. [privado=Ana]Es una trampa.[/privado]"}, ["Ana"]),
    ]
    for wanted, gainers in saves:
        save(table, **wanted)
        assert waiting_for(table) == gainers, wanted


def test_it_shows_at_home_in_the_chronicle_and_by_mail(table, settings):
    open_mail(settings)
    subscribe(ana := table.user("Ana"), when=None)
    page = save(table, to=["Ana"])
    deliver()
    assert told(ana) == ["Algo nuevo para ti en la página «La carta»"]
    assert page.get_absolute_url() in mails(ana)[0].body
    assert page.get_absolute_url() in table.client("Ana").get("/").text
    assert "Sin leer" in get(table, "Ana", "home").text


def test_a_page_that_is_put_away_or_deleted_is_not_waiting(table):
    save(table, to=["Ana"])
    work()
    page = save(table, to=["Luis"])
    work()
    assert [count(table.user(name)) for name in ("Ana", "Luis")] == [0, 1]
    delete_page(table.viewer("GM"), page)
    assert waiting_for(table) == []


def test_marking_everything_as_read_leaves_a_page_that_came_since(table):
    save(table)
    client = table.client("Ana")
    button, later = button_of(client.get("/"), "up_to"), save(table, key="anotherone")
    client.post(reverse("campaigns:mark_all_read"), button)
    assert [mark.page for mark in unread_pages([table.viewer("Ana")])] == [later]
