import re
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from posts.actions.edit import delete_post, edit_post
from posts.models import Post
from posts.reading import paging


@pytest.fixture(autouse=True)
def _short_pages(monkeypatch):
    monkeypatch.setattr("posts.models.scenes.POSTS_A_PAGE", 3)
    monkeypatch.setattr(paging, "MOST_SHOWN", 8)


def keys_on(table, name, url):
    return re.findall(r'id="p-(\w+)"', table.client(name).get(url, follow=True).text)


def test_no_reader_loses_the_last_page(table):
    first = [table.post("Ana", f"Post {n}") for n in range(3)]
    delete_post(table.viewer("Ana"), table.scene, first[2])
    secret = table.post("GM", "Solo para Ana", to=["Ana"])
    assert keys_on(table, "Luis", table.url("scene")) == [post.key for post in first]
    assert keys_on(table, "Ana", table.url("scene"))[-1] == secret.key
    newest = table.post("Luis", "El último")
    for name in ("Ana", "Luis", "GM"):
        assert keys_on(table, name, table.url("scene")) == [newest.key]
        assert table.client(name).get(table.url("post", newest.key)).url == f"{table.url('page', 2)}#p-{newest.key}"


def test_only_what_holds_something_for_the_whole_scene_is_numbered(table):
    texts = [
        "[privado]a[/privado]",
        "[tirada 1d6, oculta]",
        "b [privado]c[/privado]",
        "[idioma=latín]d[/idioma]",
        "[tirada 1d6]",
    ]
    assert [table.post("Ana", text).number for text in texts] == [None, None, 1, 2, 3]


def test_an_edit_never_renumbers(table):
    secret = table.post("Ana", "[privado]a[/privado]")
    edit_post(table.viewer("Ana"), table.scene, secret, "Ya no es secreto.")
    assert (secret.number, table.post("Ana", "b").number) == (None, 1)
    assert "Ya no es secreto." in table.page("Luis")


def test_a_long_run_of_private_posts_continues_by_keyset(table):
    posts = [table.post("GM", "Para todos")] + [table.post("GM", f"Susurro {n}", to=["Ana"]) for n in range(10)]
    keys = [post.key for post in posts]
    assert keys_on(table, "Ana", table.url("page", 1)) == keys[:8]
    assert f"?from={keys[8]}" in table.client("Ana").get(table.url("page", 1)).text
    assert keys_on(table, "Ana", table.url("post", keys[9])) == keys[9:]
    assert keys_on(table, "Ana", table.url("scene")) == keys[3:]
    assert keys_on(table, "Luis", table.url("page", 1)) == keys[:1]


@pytest.mark.parametrize("number", [0, 2, 10**30])
def test_a_page_that_does_not_exist_leads_to_the_nearest(table, number):
    table.post("Ana", "Hola")
    assert table.client("Ana").get(table.url("page", number)).url == table.url("page", 1)


def test_a_full_page_costs_the_queries_of_a_short_one_and_none_counts_or_skips(table, monkeypatch):
    monkeypatch.setattr("posts.models.scenes.POSTS_A_PAGE", 25)
    monkeypatch.setattr(paging, "MOST_SHOWN", 100)
    client, counts = table.client("Ana"), []
    for more in (1, 10):
        for _ in range(more):
            table.post("Ana", "Mira. [tirada Percepción] [privado=Luis]eh[/privado]")
            table.post("Matón", "Gruñe. [tirada 1d6, oculta]")
        client.get(table.url("scene"))
        with CaptureQueriesContext(connection) as queries:
            client.get(table.url("scene"))
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert not [query for query in queries if re.search(r"COUNT\(|OFFSET", query["sql"])]


def test_a_poll_answers_204_until_there_is_something_for_this_reader(table):
    url = f"{table.url('news')}?after={table.post('Ana', 'Hola').key}"
    table.post("GM", "Psst", to=["Ana"])
    assert table.client("Luis").get(url).status_code == 204
    assert "Psst" in table.client("Ana").get(url).text


def test_day_and_hour_are_both_in_the_readers_zone(table):
    for hour, minute in ((22, 58), (23, 2)):
        Post.objects.filter(pk=table.post("Ana", "Hola").pk).update(
            created_at=datetime(2026, 1, 15, hour, minute, tzinfo=UTC)
        )
    luis = table.user("Luis")
    luis.time_zone = "Europe/Madrid"
    luis.save()
    assert re.findall(r">(\d+) \w+ 2026, ([\d:]+)</time>", table.page("Luis")) == [("15", "23:58"), ("16", "00:02")]


@pytest.mark.parametrize(
    ("current", "last", "numbers"),
    [(1, 1, [1]), (1, 3, [1, 2, 3]), (5, 9, [1, None, 4, 5, 6, None, 9]), (9, 9, [1, None, 8, 9])],
)
def test_the_page_numbers_on_offer(current, last, numbers):
    assert paging.numbers_around(current, 1, last) == numbers
