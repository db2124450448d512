import pytest
from django.urls import reverse

from characters import access
from characters.actions import drafts
from characters.actions.edit import editing_sheet
from characters.creation.answers import fingerprint, so_far
from characters.models import Status
from tests.audit import discrepancies
from tests.characters.making import act, approve, begin, fill, send, url
from tests.table import Table

TYPING = {"HX-Request": "true"}


@pytest.fixture(params=["wod", "hitos"])
def any_table(db, request):
    return Table(request.param)


def test_a_legal_character_waits_and_is_approved(any_table):
    marta = fill(any_table, begin(any_table))
    act(any_table, "Ana", "step", marta, "story", name="Marta Gil", languages="latín,  Latin; árabe.", gear="Linterna")
    send(any_table, marta)
    assert access.waiting_for_gm(any_table.viewer("GM")).characters == [marta]
    assert not access.waiting_for_gm(any_table.viewer("Ana"))
    assert any_table.client("Luis").get(url("sheet", marta)).status_code == 404

    approve(any_table, marta)
    assert (marta.status, marta.name, marta.gear) == (Status.ACTIVE, "Marta Gil", "Linterna")
    assert [language.name for language in marta.languages.all()] == ["latín", "árabe"]
    assert list(discrepancies()) == []


def test_a_new_character_starts_with_full_willpower(table):
    marta = fill(table, begin(table))
    send(table, marta)
    assert marta.wod_sheet.willpower == 5


def test_starting_degeneration_counts_arcane_skills(hitos_table):
    marta = fill(hitos_table, begin(hitos_table))
    send(hitos_table, marta)
    assert marta.hitos_sheet.degeneration == 2


def test_typing_is_kept_and_counted_but_leaves_no_history(table):
    marta, client = begin(table), table.client("Ana")
    events = table.campaign.events.count()
    tally = client.post(url("step", marta, "attributes"), {"wits": 5, "resolve": 2}, headers=TYPING).text
    client.post(url("step", marta, "story"), {"name": "Mar"}, headers=TYPING)
    assert "6/5" in tally
    assert (so_far(marta)["wits"], so_far(marta)["name"]) == (5, "Mar")
    assert table.campaign.events.count() == events


def test_one_bad_answer_loses_no_other(table):
    marta = begin(table)
    page = act(table, "Ana", "step", marta, "concept", concept="x" * 201, vice="pride")
    assert list(page.context["form"].errors) == ["concept"]
    assert so_far(marta)["vice"] == "pride"


def test_breaking_a_budget_takes_the_word_of_both(table):
    marta = fill(table, begin(table), attributes={"wits": 3})
    send(table, marta)
    assert marta.status == Status.DRAFT
    send(table, marta, anyway="on")
    assert "7/5" in approve(table, marta).text
    assert marta.status == Status.SUBMITTED
    approve(table, marta, anyway="on")
    assert marta.status == Status.ACTIVE


@pytest.mark.parametrize(
    ("system", "changes"),
    [
        pytest.param("wod", {"merits": {"merit_1": "contactos"}}, id="a merit twice"),
        pytest.param("wod", {"merits": {"merit_1": "Fuerza"}}, id="a merit named as an attribute"),
        pytest.param("wod", {"merits": {"merit_1_rating": 0}}, id="a merit with no dots"),
        pytest.param("wod", {"merits": {"specialty_0_skill": ""}}, id="a specialty of nothing"),
        pytest.param("hitos", {"skills": {"arcane_0": "combate"}}, id="an arcane skill named as a skill"),
        pytest.param("hitos", {"skills": {"arcane_1_rating": 2}}, id="points with no name"),
    ],
)
def test_what_no_sheet_can_hold_is_never_sent(db, system, changes):
    table = Table(system)
    marta = fill(table, begin(table), **changes)
    assert send(table, marta, anyway="on").context["review"].blocked
    assert marta.status == Status.DRAFT


def test_sending_back_keeps_the_note_and_what_the_gm_changed(table):
    marta = fill(table, begin(table))
    send(table, marta)
    with editing_sheet(marta, None) as locked:
        locked.wod_traits.filter(name="Recursos").delete()
    act(table, "GM", "send_back", marta, note="Sin recursos")
    page = table.client("Ana").get(url("sheet", marta), follow=True)
    assert "Sin recursos" in page.text
    assert page.context["step"].key == "merits"
    act(table, "Ana", "step", marta, "merits", merit_1="Aliados", merit_1_rating=1)
    send(table, marta)
    assert [merit.name for merit in marta.wod_traits.all()] == ["Contactos", "Aliados"]


def test_the_gm_approves_only_the_sheet_that_they_read(table):
    marta = fill(table, begin(table))
    send(table, marta)
    seen = fingerprint(marta)
    act(table, "Ana", "send_back", marta)
    send(table, fill(table, marta, concept={"concept": "Millonaria"}))
    approve(table, marta, seen=seen)
    assert marta.status == Status.SUBMITTED


def test_a_player_neither_approves_nor_changes_what_was_sent(table):
    marta = fill(table, begin(table))
    send(table, marta)
    assert approve(table, marta, "Ana").status_code == 404
    act(table, "Ana", "step", marta, "attributes", wits=5)
    assert (marta.status, so_far(marta)["wits"]) == (Status.SUBMITTED, 1)


def test_the_gm_uses_the_guide_for_a_stranger_or_for_a_player(table):
    stranger = begin(table, "GM", "Sombra")
    send(table, stranger, "GM", anyway="on")
    assert (stranger.status, stranger.npc, stranger.known) == (Status.ACTIVE, True, False)
    gift = begin(table, "GM", "Regalo", player=table.viewer("Luis").member.key)
    assert table.client("Luis").get(url("step", gift, "concept")).status_code == 200


def test_a_discarded_draft_leaves_the_ledger_whole(any_table):
    marta = fill(any_table, begin(any_table))
    send(any_table, marta)
    act(any_table, "Ana", "send_back", marta)
    any_table.client("Ana").post(url("discard", marta))
    assert not any_table.campaign.characters.filter(name="Marta").exists()
    assert list(discrepancies()) == []


def test_one_in_play_cannot_be_discarded(table):
    assert act(table, "Ana", "discard", table["Ana"]).status_code == 200
    assert table["Ana"].status == Status.ACTIVE


def test_a_double_click_starts_one_and_there_is_a_limit(table, monkeypatch):
    monkeypatch.setattr(drafts, "MAX_UNFINISHED", 1)
    assert begin(table) == begin(table)
    page = table.client("Ana").post(reverse("characters:create", args=[table.campaign.key]), {"name": "Otra"})
    assert page.context["form"].non_field_errors()


@pytest.mark.parametrize("who", ["Luis", "spectator", "outsider"])
def test_a_draft_is_its_players(table, who):
    marta, client = begin(table), table.client(who)
    for address in (url("sheet", marta), url("guide", marta), url("step", marta, "story"), url("discard", marta)):
        assert client.get(address).status_code == 404
    assert client.post(url("step", marta, "concept"), {"concept": "x"}).status_code == 404


def test_a_name_that_is_taken_is_raised_with_the_gm_and_not_with_the_player(table):
    twin = fill(table, begin(table, name="MATON"))
    assert "Matón" not in send(table, twin).text
    assert "Matón" in approve(table, twin).text
    assert twin.status == Status.SUBMITTED


def test_the_guide_offers_no_attribute_below_one_and_the_history_no_score_before_it(table):
    marta = fill(table, begin(table))
    form = table.client("Ana").get(url("step", marta, "attributes")).context["form"]
    assert form.fields["strength"].choices[0][0] == 1
    send(table, marta)
    history = table.client("Ana").get(reverse("posts:history", args=[table.campaign.key, marta.key])).text
    assert [history.count("history-cause"), "Inteligencia" in history] == [1, False]
