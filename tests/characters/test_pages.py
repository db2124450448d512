"""Who sees what of a character, and who may change its texts."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.models import Campaign
from characters.actions.edit import editing_sheet
from characters.models import Character
from characters.roster import Roster
from tests.campaigns.test_pictures import upload
from tests.characters.making import act, url

TEXTS = {name: f"TEXT-{name}-" for name in ("description", "background", "gear", "notes")}


def seen(table, who):
    page = table.client(who).get(url("sheet", table["Ana"])).text
    return {name for name in (*TEXTS, "gm_notes") if f"TEXT-{name}-" in page}


def cast(table, who):
    return table.client(who).get(reverse("characters:list", args=[table.campaign.key])).text


@pytest.fixture
def written(table):
    act(table, "Ana", "describe", table["Ana"], **TEXTS)
    act(table, "GM", "describe", table["Ana"], gm_notes="TEXT-gm_notes-")
    return table


@pytest.mark.parametrize(
    ("who", "settings", "expected"),
    [
        ("GM", {}, {*TEXTS, "gm_notes"}),
        ("Ana", {}, set(TEXTS)),
        ("Ana", {"secrets_open": True}, set(TEXTS)),
        ("Luis", {}, {"description"}),
        ("Luis", {"secrets_open": True}, {"description", "background", "gear"}),
        ("spectator", {"spectators_read_all": True}, {"description", "background", "gear"}),
        ("anonymous", {"public": True}, {"description"}),
        ("outsider", {}, set()),
    ],
)
def test_who_reads_which_text(written, who, settings, expected):
    Campaign.objects.update(**settings)
    assert seen(written, who) == expected


def test_scores_are_private_and_aspects_are_not(hitos_table):
    page = hitos_table.client("Luis").get(url("sheet", hitos_table["Ana"])).text
    assert "Exboxeadora" in page
    assert "hitos-rating" not in page
    assert "latín" not in page


def test_notes_stay_with_whoever_wrote_them(written):
    first = written.client("Ana")
    with editing_sheet(written["Ana"], None) as ana:
        ana.player = written.viewer("Luis").member
        ana.save()
    assert seen(written, "Luis") == {"description", "background", "gear"}
    act(written, "Luis", "describe", ana, notes="Mías")
    page = first.get(url("sheet", ana)).text
    assert "TEXT-notes-" in page
    assert "Mías" not in page


def test_a_player_writes_only_their_own_texts(written):
    assert act(written, "Luis", "describe", written["Ana"], description="x").status_code == 404
    act(written, "Ana", "describe", written["Ana"], gm_notes="x", xp=99)
    assert (written["Ana"].gm_notes, written["Ana"].xp) == ("TEXT-gm_notes-", 0)


def test_text_stays_text(written):
    assert "&lt;b&gt;Uno<br>Dos" in act(written, "GM", "describe", written["Ana"], description="<b>Uno\r\nDos").text


def test_an_unknown_npc_does_not_exist(table):
    Character.objects.filter(name="Matón").update(known=False)
    assert "Matón" in cast(table, "GM")
    assert "Matón" not in cast(table, "Ana")
    assert table.client("Ana").get(url("sheet", table["Matón"])).status_code == 404


def test_an_alias_hides_the_name(table):
    with editing_sheet(table["Matón"], None) as thug:
        thug.alias, thug.sheet_open = "Desconocido", True
        thug.save()
    for page in (cast(table, "Ana"), table.client("Ana").get(url("sheet", thug)).text):
        assert "Desconocido" in page
        assert "Matón" not in page


def test_a_portrait_is_served_to_those_who_know_the_face(table, settings, tmp_path, django_capture_on_commit_callbacks):
    settings.MEDIA_ROOT = tmp_path / "uploads"
    thug = table["Matón"]
    act(table, "GM", "describe", thug, portrait=upload())
    address = Roster(table.viewer("Ana")).portrait_url(thug.key)
    response = table.client("Ana").get(address)
    assert response.getvalue()[8:12] == b"WEBP"
    assert response["Cache-Control"].startswith("private")
    Character.objects.filter(pk=thug.pk).update(known=False)
    assert table.client("Ana").get(address).status_code == 404
    with django_capture_on_commit_callbacks(execute=True):
        act(table, "GM", "describe", thug, no_portrait="on")
    assert not list(settings.MEDIA_ROOT.rglob("*.webp"))


def test_a_long_list_costs_no_more_queries(table, django_assert_num_queries):
    client, address = table.client("GM"), reverse("characters:list", args=[table.campaign.key])
    client.get(address)
    with CaptureQueriesContext(connection) as few:
        client.get(address)
    expected = len(few)
    for number in range(5):
        table.stage.cast(f"Extra {number}", {})
    with django_assert_num_queries(expected):
        client.get(address)
