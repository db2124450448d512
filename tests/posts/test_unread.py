import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from posts import unread
from posts.actions.edit import delete_post
from posts.actions.scenes import Casting, change_scene
from posts.models import Marker
from posts.unread.queries import unread_posts
from tests.posts.reading import button_of


@pytest.fixture
def short_pages(monkeypatch):
    monkeypatch.setattr("posts.models.scenes.POSTS_A_PAGE", 2)


def first(table, name, scene=None):
    post = unread.first_unread(table.viewer(name), scene or table.scene)
    # The two ways of asking must agree.
    assert ((scene or table.scene) in [one.scene for one in unread.unread_scenes([table.viewer(name)])]) == bool(post)
    return post


def after_the_divider(html):
    return re.findall(r'id="unread">.*?id="p-(\w+)"', html, re.S)


def marker_queries(client, url):
    with CaptureQueriesContext(connection) as queries:
        client.get(url)
    return [query["sql"].split()[0] for query in queries if "posts_marker" in query["sql"]]


def test_reading_moves_the_marker_and_the_divider_shows_once(table):
    table.post("GM", "Uno.")
    table.page("Ana")
    table.post("Ana", "Lo mío.")
    assert first(table, "Ana") is None
    new = table.post("Luis", "Dos.")
    assert first(table, "Ana") == new
    assert after_the_divider(table.page("Ana")) == [new.key]
    assert after_the_divider(table.page("Ana")) == []
    assert first(table, "Ana") is None


def test_the_last_page_does_not_read_those_before_it(table, short_pages):
    posts = [table.post("GM", f"Paso {number}.") for number in range(5)]
    client = table.client("Ana")
    assert table.url("first_unread") in client.get(table.url("scene")).text
    for page in (1, 2, 3):
        assert first(table, "Ana") == posts[2 * page - 2]
        landing = client.get(table.url("first_unread")).url
        assert landing == table.url("page", page) + "#unread"
        client.get(landing)
    client.get(table.url("page", 1))
    assert first(table, "Ana") is None
    assert client.get(table.url("first_unread")).url.endswith(f"#p-{posts[-1].key}")


def test_a_scene_or_a_campaign_can_be_marked_as_read(table):
    table.post("GM", "Uno.")
    table.client("Ana").post(table.url("mark"), {"up_to": unread.bound_of(table.viewer("Ana"), table.scene)})
    client, scenes = table.client("Luis"), table.campaign.get_absolute_url()
    assert table.url("first_unread") in client.get(scenes).text
    client.post(reverse("posts:mark_all", args=[table.campaign.key]), button_of(client.get(scenes), "up_to"))
    assert table.url("first_unread") not in client.get(scenes).text
    assert (first(table, "Ana"), first(table, "Luis")) == (None, None)


def test_marking_unread_holds_against_an_open_tab(table):
    _, second, third = (table.post("GM", text) for text in ("Uno.", "Dos.", "Tres."))
    client = table.client("Ana")
    client.get(table.url("scene"))
    for post in (second, third):
        client.post(table.url("mark"), {"unread_from": post.key}, follow=True)
    table.post("GM", "Cuatro.")
    assert "Cuatro." in client.get(table.url("news"), {"after": third.key}).text
    assert first(table, "Ana") == second


def test_it_costs_one_read_and_a_write_only_when_it_moves(table):
    post, client = table.post("GM", "Uno."), table.client("Ana")
    assert marker_queries(client, table.url("scene")) == ["SELECT", "INSERT"]
    assert marker_queries(client, table.url("scene")) == ["SELECT"]
    poll = f"{table.url('news')}?after={post.key}"
    assert marker_queries(client, poll) == []
    table.post("GM", "Dos.")
    assert marker_queries(client, poll) == ["SELECT", "UPDATE"]
    assert first(table, "Ana") is None


def test_secrets_and_deleted_posts_are_not_unread(table):
    secret = table.post("GM", "[privado=Ana]Ojo.[/privado] [tirada 1d6, oculta]")
    delete_post(table.viewer("GM"), table.scene, table.post("GM", "Errata."))
    assert (first(table, "Ana"), first(table, "Luis")) == (secret, None)
    assert table.client("Luis").post(table.url("mark"), {"unread_from": secret.key}).status_code == 404


def test_a_private_scene_is_unread_only_from_when_one_joined(table):
    cellar = table.stage.scene("El sótano", ["Ana"], private=True)
    table.post("Ana", "Antes.", scene=cellar)
    assert first(table, "Luis", cellar) is None
    change_scene(table.viewer("GM"), cellar, "El sótano", "", Casting(table.stage.keys(["Ana", "Luis"]), False, True))
    assert first(table, "Luis", cellar) is None
    later = table.post("Ana", "Después.", scene=cellar)
    assert first(table, "Luis", cellar) == later


def test_nothing_is_read_by_a_gm_viewing_as_a_player_or_by_a_prefetch(table):
    post, gm = table.post("Luis", "Uno."), table.client("GM")
    gm.post(reverse("campaigns:view_as", args=[table.campaign.key]), {"member": table.viewer("Ana").member.key})
    assert after_the_divider(gm.get(table.url("scene")).text) == [post.key]
    assert gm.post(table.url("mark")).status_code == 403
    table.client("Ana").get(table.url("scene"), headers={"Sec-Purpose": "prefetch"})
    assert not Marker.objects.exists()


def test_postgresql_looks_at_each_posts_own_cards_and_never_at_all_the_sites(table):
    """Its plans say "hashed" where it reads a whole subquery beforehand."""
    table.post("Ana", "[tirada 1d6]")
    assert "hashed" not in unread_posts(table.viewer("Ana"), table.scene).explain()


@pytest.mark.parametrize("place", ["home", "scenes", "scene"])
def test_marking_as_read_stops_where_the_page_did(table, short_pages, place):
    for number in range(3):
        table.post("GM", f"Paso {number}.")
    page, action = {
        "home": ("/", reverse("campaigns:mark_all_read")),
        "scenes": (table.campaign.get_absolute_url(), reverse("posts:mark_all", args=[table.campaign.key])),
        "scene": (table.url("scene"), table.url("mark")),
    }[place]
    client = table.client("Ana")
    button = button_of(client.get(page), "up_to")
    later, tavern = table.post("GM", "Después."), table.stage.scene("La taberna", ["Ana"])
    elsewhere = table.post("GM", "Humo.", scene=tavern)
    client.post(action, button)
    assert (first(table, "Ana"), first(table, "Ana", tavern)) == (later, elsewhere)


@pytest.mark.parametrize("bound", ["", "..", "a.b.c.d", "{scene}.nothing.\0", "{scene}.{secret}."])
def test_a_bound_that_names_nothing_of_hers_reads_nothing(table, bound):
    post, secret = table.post("GM", "Uno."), table.post("GM", "Psst.", to=["Luis"])
    form = {"up_to": bound.format(scene=table.scene.key, secret=secret.key)}
    assert table.client("Ana").post(reverse("campaigns:mark_all_read"), form).status_code == 302
    assert first(table, "Ana") == post


def test_the_book_reads_what_it_shows(table, monkeypatch):
    monkeypatch.setattr("chronicle.reading.book.POSTS_A_STORY_PAGE", 2)
    posts = [table.post(name, "Sigue.") for name in ("GM", "Luis", "GM", "GM", "GM")]
    client, book = table.client("Ana"), reverse("chronicle:read", args=[table.campaign.key])
    client.get(book, {"character": "narrator"})
    client.get(book, {"scene": table.scene.key, "from": posts[2].key})
    assert first(table, "Ana") == posts[0]
    client.get(book)
    assert first(table, "Ana") == posts[2]
