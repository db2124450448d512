"""An edit that touches only what someone cannot read leaves them no trace: in a poll, a page, a mark or a notice."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from posts.actions.edit import delete_post, edit_post
from tests.leaks import plot
from tests.leaks.routes import without_chance
from tests.notices import office
from tests.posts.reading import OpenScene

PUBLIC = "Sonríe. {} Y se va. [privado=Luis]Lo suyo.[/privado] [tirada 1d6]"


def traces(table, tab):
    office.work()
    with CaptureQueriesContext(connection) as queries:
        news = tab.poll()
    cost = len(queries)
    pages = [tab.client.get(url).text for url in ("/", table.campaign.get_absolute_url(), table.url("scene"))]
    return news, cost, [without_chance(page) for page in pages]


@pytest.mark.parametrize("reader", ["Luis", "spectator", "anonymous"])
def test_secret_edits_leave_no_trace(db, reader):
    table = plot.open_table("wod")
    gm, post, whisper = table.viewer("GM"), table.post("GM", PUBLIC.format("")), table.post("GM", "Ps.", to=["Ana"])
    tab, ana = OpenScene(table, reader), OpenScene(table, "Ana")
    before = traces(table, tab)
    for secret in ("[privado=Ana]Guiña.[/privado]", "[privado=Ana, Eva]Guiña un ojo.[/privado]", ""):
        edit_post(gm, table.scene, post, PUBLIC.format(secret))
        assert ana.poll()
        assert traces(table, tab) == before
    delete_post(gm, table.scene, whisper)
    assert ana.poll()
    assert traces(table, tab) == before


def test_a_public_edit_brings_no_secret_and_no_other_post(db):
    table = plot.open_table("wod")
    gm, post, other = table.viewer("GM"), table.post("GM", "Llueve."), table.post("GM", "Truena.")
    table.post("GM", "Fin.")
    tab = OpenScene(table, "Luis")
    edit_post(gm, table.scene, post, "Nieva. [privado=Ana]Huye.[/privado]")
    edit_post(gm, table.scene, other, "Truena. [privado=Ana]Huye.[/privado]")
    news = tab.poll()
    assert [words in news for words in ("Nieva.", "Huye.", "Truena.")] == [True, False, False]
