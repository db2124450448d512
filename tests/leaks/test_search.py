"""The chronicle's routes read their query string, which the walk through every route leaves almost empty."""

import re

import pytest
from django.urls import reverse

from tests.chronicle.shelf import main, url
from tests.leaks import plot
from tests.leaks.plot import MARKERS
from tests.leaks.routes import client_of, without_chance
from tests.leaks.test_markers import planted

NOWHERE = "zqxneverwritten"


def answer(client, address, **query):
    response = client.get(address, query)
    return response.status_code, without_chance(response.getvalue().decode())


def test_a_marker_as_a_query_answers_as_a_word_that_was_never_written(db):
    table = planted("wod")
    readers = plot.readers_of(table)
    here, everywhere = url(table, "search"), reverse("chronicle:search_everywhere")
    client = client_of(readers["the other player"])
    for address in (here, everywhere):
        _, nothing = answer(client, address, q=NOWHERE)
        for marker in sorted(MARKERS):
            assert answer(client, address, q=marker) == (200, nothing.replace(NOWHERE, marker))
    for user in readers.values():
        for address in (here, everywhere):
            assert not plot.markers_in(answer(client_of(user), address, q=f"{plot.MARK}*")[1])
    for address in (here, everywhere):
        marked = re.findall(r"<mark>(\w+)", main(table.client("GM").get(address, {"q": f"{plot.MARK}*"})))
        assert {"zqxpassage", "zqxaddressed", "zqxinscene", "zqxnested", "zqxhandout", "zqxpagepassage"} <= set(marked)
        assert {"zqxrecap", "zqxscenesummary"} <= set(marked)


@pytest.mark.parametrize("system", ["wod", "hitos"])
def test_filtered_lists_are_the_same_whether_or_not_a_secret_was_posted(db, system):
    table = plot.open_table(system)
    client = table.client("Luis")
    by_character = [{"character": table[name].key} for name in ("Ana", "Luis")]
    asked = [(route, query) for route in ("search", "read", "log", "spreadsheet") for query in by_character]
    asked += [("search", query) for query in ({"q": "sal"}, {"character": "narrator"}, {"since": "2000-01-01"})]
    asked += [("log", {"kind": "with-dice"}), ("luck", {"sides": 10})]
    before = [answer(client, url(table, route), **query) for route, query in asked]
    plot.plant_quiet_secrets(table)
    assert [answer(client, url(table, route), **query) for route, query in asked] == before


def test_a_secrets_key_in_a_query_answers_as_one_that_never_existed(db):
    table = planted("wod")
    client, scene = table.client("Luis"), table.scene.key
    post = table.scene.posts.get(plain="zqxwhisper").key
    secrets = {
        "scene": [table.campaign.scenes.exclude(audience=None).get().key],
        "character": [table.campaign.characters.get(name=name).key for name in ("zqxunapproved", "zqxstranger")],
        "from": [post, f"{scene}.{post}", table.events.exclude(audience=None).first().key],
    }
    for route in ("search", "read", "log", "spreadsheet", "bookmarks"):
        for name, values in secrets.items():
            for value in values:
                key = value[-10:]
                secret, missing = (
                    answer(client, url(table, route), **{"scene": scene, name: value.replace(key, tried)})
                    for tried in (key, "a" * 10)
                )
                assert (secret[0], secret[1].replace(key, "a" * 10)) == missing, (route, name)
