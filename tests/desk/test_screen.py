from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from posts.actions.reveal import WHOLE_POST, reveal
from posts.models import Post
from tests.desk.preparing import clue, url
from tests.table import Table


def section(table, name, **query):
    page = BeautifulSoup(table.client("GM").get(url(table, "desk:screen"), query).text, "html.parser")
    return " ".join(page.find(id=name).get_text(" ").split())


@pytest.mark.parametrize(("system", "score"), [("wod", "Percepción 4"), ("hitos", "Defensa"), ("custom", "CA 10")])
def test_the_party_has_its_games_scores(db, system, score):
    assert score in section(Table(system), "party")


def test_secrets_are_listed_until_the_whole_party_knows_them(table):
    clue(table)
    whisper = table.post("GM", "Susurro.", to=["Ana"])
    table.post("GM", 'Hola. [privado=Luis]Pasaje.[/privado] [tirada 1d6, oculta, "Acecho"]')
    table.post("GM", "[privado=Ana, Luis]Sabido.[/privado]")
    listed = section(table, "secrets")
    assert [word for word in ("La carta", "Susurro", "Pasaje", "Acecho", "Sabido", "Hola") if word not in listed] == [
        "Sabido",
        "Hola",
    ]
    reveal(table.viewer("GM"), table.scene, whisper, [WHOLE_POST], None)
    assert "Susurro" not in section(table, "secrets")


def test_more_secrets_cost_no_more_queries_and_the_earlier_ones_are_a_click_away(table):
    gm, counts = table.client("GM"), []
    for batch in (range(2), range(2, 12)):
        for number in batch:
            table.post("GM", f"Secreto{number}. [privado]Más.[/privado]", to=["Ana"])
        with CaptureQueriesContext(connection) as queries:
            page = gm.get(url(table, "desk:screen"))
        counts.append(len(queries))
    assert counts[1] <= counts[0]
    earlier = section(table, "secrets", before=page.context["earlier"])
    assert ("Secreto1." in earlier, "Secreto2." in earlier, "Secreto1." in page.text) == (True, False, False)


def test_requests_and_silence(table):
    table.post("GM", "[pedir Luis, Astucia + Compostura]")
    table.post("Ana", "Hola.")
    Post.objects.filter(pk=table.post("Luis", "Adiós.").pk).update(created_at=timezone.now() - timedelta(days=6))
    assert "Astucia" in section(table, "requests")
    quiet = section(table, "quiet")
    assert quiet.index(table.user("Luis").username) < quiet.index("6 días") < quiet.index(table.user("Ana").username)


def test_notes_and_new_characters(table):
    gm = table.client("GM")
    refused = gm.post(url(table, "desk:screen"), {"lines": "Farero\nMATON"})
    assert "MATON: " in refused.context["form"].errors["lines"][0]
    gm.post(url(table, "desk:screen"), {"lines": "- Farero: miente: siempre\r\n\r\nViuda "})
    gm.post(url(table, "desk:note", table.scene.key), {"text": "Hay una trampilla."})
    gm.post(url(table, "desk:note", table["Ana"].key), {"text": "Es la heredera."})
    notes = section(table, "notes")
    assert [text for text in ("Farero miente: siempre", "trampilla", "heredera") if text not in notes] == []
    assert ("Viuda" in section(table, "secrets"), table["Ana"].gm_notes) == (True, "Es la heredera.")
