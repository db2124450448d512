import csv
import io
from datetime import UTC, datetime

import pytest
from django.urls import reverse
from django.utils.translation import gettext

from campaigns.actions import set_secrets_open
from campaigns.ledger.models import Event, Roll
from chronicle.log import counting, views
from chronicle.log.luck import Tally, tallies
from chronicle.log.rows import all_rows, filtered_cards
from chronicle.log.spreadsheet import as_cell
from posts.actions.reveal import reveal
from posts.actions.void import void_event
from tests.chronicle.shelf import get, joined_late, main, url
from tests.jobs.worker import downloaded


def labels(table, name, **query):
    runs = get(table, name, "log", **query).context["runs"]
    return [entry.event.result.label for _, run in runs for entry, _ in run]


def rows(table, name, **query):
    text = get(table, name, "spreadsheet", **query).getvalue().decode()
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:], newline=""), delimiter=";"))


@pytest.fixture(autouse=True)
def _in_spanish(table):
    for member in table.campaign.members.all():
        member.user.language, member.user.time_zone = "es", "Europe/Madrid"
        member.user.save()


def test_every_card_that_the_reader_sees_newest_first(table):
    table.post("Luis", '[tirada 1d6, "abierta"]')
    table.post("Ana", '[tirada 1d6, oculta, "escondida"]')
    joined_late(table)
    assert labels(table, "GM") == ["tardía", "temprana", "escondida", "abierta"]
    assert labels(table, "Luis") == [row["Motivo"] for row in rows(table, "Luis")] == ["tardía", "abierta"]
    assert f'href="{table.url("card", table.events[0].key)}"' in main(get(table, "Luis", "log"))


def test_by_character_and_kind_with_the_voided(table):
    table.post("Ana", '[tirada 1d6, "a"] [ataque Matón, "b"]')
    table.post("Luis", '[tirada 1d6, "c"]')
    table.post("GM", '[daño Luis, 1 letal, "d"]')
    void_event(table.viewer("GM"), table.events[2], "Dado montado")
    assert labels(table, "Luis", character=table["Ana"].key) == ["b", "a"]
    assert labels(table, "Luis", kind="roll") == ["c", "a"]
    assert labels(table, "Luis", kind="with-dice") == ["c", "b", "a"]
    assert [row["Anulada por"] for row in rows(table, "Luis", kind="voided")] == ["Dado montado"]
    assert get(table, "Luis", "log", kind="x").context["filters"].errors


def test_the_log_and_its_download_go_on_by_keyset(table, monkeypatch):
    monkeypatch.setattr(views, "ENTRIES_A_PAGE", 2)
    table.post("Ana", '[tirada 1d6, oculta] [tirada 1d6, "a"] [tirada 1d6, "b"] [tirada 1d6, "c"] [tirada 1d6, "d"]')
    start = {"from": get(table, "Luis", "log").context["next"]}
    assert labels(table, "Luis") + labels(table, "Luis", **start) == list("dcba")
    assert not get(table, "Luis", "log", **start).context["next"]
    luis = table.viewer("Luis")
    assert [entry.event.result.label for entry in all_rows(luis, filtered_cards(luis), batch=3)] == list("dcba")


def test_a_blind_roll_has_no_dice_and_an_npc_no_scores(table):
    table.post("Ana", "[tirada 1d1000, ciega]", [777])
    table.post("Matón", "[tirada Fuerza + Destreza]")
    for name, sees in (("GM", True), ("Ana", False)):
        (npc, blind), html = rows(table, name), main(get(table, name, "log"))
        assert [">777<" in html, blind["Dados"] == "[777]", "Fuerza 2" in html, "Fuerza 2" in npc["Detalles"]] == [
            sees
        ] * 4


def test_a_row_is_in_the_readers_zone_and_runs_nothing(table):
    table.post("Ana", '[tirada 2d6, "=1+1;@A1"]', [3, 5])
    Event.objects.update(created_at=datetime(2020, 1, 1, 23, 2, tzinfo=UTC))
    (row,) = rows(table, "Luis")
    assert [row[name] for name in ("Fecha", "Personaje", "Motivo", "Dados")] == [
        "2020-01-02 00:02:00",
        "Ana",
        "'=1+1;@A1",
        "[3, 5]",
    ]
    assert row["Enlace"] == f"http://testserver{table.url('card', table.events[0].key)}"
    assert [as_cell(cell) for cell in ("\t=1", "\r-1", "+1", "@a", "a-1", -1)] == [
        "'=1",
        "'-1",
        "'+1",
        "'@a",
        "a-1",
        -1,
    ]


def test_in_english_columns_part_at_commas(table):
    user = table.user("Ana")
    user.language = "en"
    user.save()
    assert table.client("Ana").get(url(table, "spreadsheet")).getvalue().decode().startswith('\ufeff"Date","Scene",')


def test_the_chart_counts_only_the_dice_that_the_reader_sees(table):
    table.post("Ana", "[tirada 2d6] [tirada 1d6, oculta] [tirada 1d6, ciega]", [1, 1, 2, 3])
    table.post("GM", "[tirada 1d6, como Luis] [tirada 1d8, oculta]", [6, 8])

    def counts(name):
        return {sides: [tally.counts for tally in found] for sides, found in tallies(table.viewer(name)).items()}

    his = (0, 0, 0, 0, 0, 1)
    assert counts("Luis") == {6: [(2, 0, 0, 0, 0, 1), (2, 0, 0, 0, 0, 0), his]}
    assert counts("Ana")[6][1:] == [(2, 1, 0, 0, 0, 0), his]
    assert counts("GM")[6][1:] == [(2, 1, 1, 0, 0, 0), his]
    assert main(get(table, "Luis", "luck", sides=8)).count('class="bar"') == 3 * 6


def test_the_chart_reads_only_new_rolls_until_what_its_reader_sees_changes(table, monkeypatch):
    monkeypatch.setattr(counting, "WORTH_KEEPING", 1)

    def faces():
        return sorted(face for *_whose, face in counting.count_faces(table.viewer("Ana")).elements())

    table.post("Ana", "[tirada 1d6] [tirada 1d6, oculta]", [1, 2])
    secret = table.post("GM", "[tirada 1d6, oculta]", [3])
    assert faces() == [1, 2]
    # If the first roll were read again, this would show.
    first = Roll.objects.filter(pk=Roll.objects.earliest("pk").pk)
    first.update(faces=[[6, 6]])
    table.post("Luis", "[tirada 1d6]", [4])
    assert faces() == faces() == [1, 2, 4]
    first.update(faces=[[1, 6]])
    reveal(table.viewer("GM"), table.scene, secret, [secret.cards.get().event.key], None)
    assert faces() == [1, 2, 3, 4]
    set_secrets_open(table.viewer("GM"), True)
    table.post("GM", "[tirada 1d6, oculta]", [5])
    assert faces() == [1, 2, 3, 4, 5]
    set_secrets_open(table.viewer("GM"), False)
    assert faces() == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("counts", "too_few", "unusual"),
    [((19, 0, 0, 0), True, False), ((18, 10, 6, 6), False, False), ((19, 9, 6, 6), False, True)],
)
def test_the_verdict(counts, too_few, unusual):
    tally = Tally("Ana", counts)
    assert (tally.too_few, tally.unusual) == (too_few, unusual)


def test_a_result_that_an_aspect_replaced_says_so_in_the_log_and_the_book(hitos_table):
    table = hitos_table
    table.post("Ana", "[tirada Reflejos]")
    table.post("Ana", "[aspecto Exboxeadora]")

    def marks():
        book = (
            downloaded(table.client("Luis"), reverse("books:markdown", args=[table.campaign.key])).getvalue().decode()
        )
        texts = get(table, "Luis", "log").text, get(table, "Luis", "spreadsheet").getvalue().decode(), book
        return [text.count(gettext("This result was replaced")) for text in texts]

    assert marks() == [1, 1, 1]
    void_event(table.viewer("GM"), table.events.last(), "No")
    assert marks() == [0, 0, 0]


def test_one_week_replaced_among_several_is_named(hitos_table):
    table = hitos_table
    table.post("GM", "[daño Ana, 8] [tiempo 2 semanas]", [1, 2, 3] * 2)
    table.post("Ana", "[aspecto Exboxeadora]")
    book = downloaded(table.client("Luis"), reverse("books:html", args=[table.campaign.key])).getvalue().decode()
    for text in (table.page("Luis"), get(table, "Luis", "log").text, book):
        assert "física n.º 2 (fallo), ya sustituida" in " ".join(text.split())
