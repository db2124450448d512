import pytest
from django.urls import reverse
from django.utils import translation

from characters import access
from characters.actions.edit import editing_sheet
from characters.spending import translated
from tests.audit import discrepancies
from tests.characters.making import act, url
from tests.table import Table


def rich(system="wod", xp=30):
    return Table(system, {"Ana": {"xp": xp}, "Luis": {}})


def ask(table, what, **fields):
    page = act(table, "Ana", "experience", table["Ana"], what=what, **fields)
    return None if page.context["form"].errors else table["Ana"].experience_requests.last()


def answer(table, asked, verdict="approve", who="GM", **fields):
    page = act(table, who, "answer", table["Ana"], asked.key, verdict=verdict, **fields)
    asked.refresh_from_db()
    return page


@pytest.mark.parametrize(
    ("what", "fields", "cost", "value"),
    [
        ("attribute:strength", {}, 15, 3),
        ("skill:stealth", {"rating": 3, "cost": 1}, 18, 3),
        ("morality:morality", {}, 24, 8),
    ],
)
def test_approval_pays_and_improves_in_one_event(db, what, fields, cost, value):
    table = rich()
    asked = ask(table, what, **fields)
    assert access.waiting_for_gm(table.viewer("GM")).requests == [asked]
    answer(table, asked)
    answer(table, asked)
    column = what.split(":")[1]
    assert (table["Ana"].xp, getattr(table["Ana"].wod_sheet, column)) == (30 - cost, value)
    assert {change.field for change in asked.event.changes.all()} == {"xp", column}
    assert list(discrepancies()) == []


def test_new_merits_and_specialties(db):
    table = rich()
    answer(table, ask(table, "merit:", name="Aliados", rating=2))
    answer(table, ask(table, "merit:Aliados"))
    answer(table, ask(table, "specialty:brawl", name="Boxeo"))
    ana = table["Ana"]
    assert (ana.xp, ana.wod_traits.get().rating, ana.wod_specialties.get().skill) == (30 - 6 - 6 - 3, 3, "brawl")
    assert ask(table, "free:", name="aliados") is None


def test_in_hitos_the_player_proposes_the_cost(db):
    table = rich("hitos")
    assert ask(table, "combat") is None
    answer(table, ask(table, "combat", cost=4))
    answer(table, ask(table, "arcane:", name="Videncia", cost=10))
    answer(table, ask(table, "arcane:Videncia", cost=2))
    answer(table, ask(table, "hito", name="Volvió del pozo", cost=0))
    ana = table["Ana"]
    assert (ana.xp, ana.hitos_sheet.combat, ana.hitos_arcane.get().rating) == (14, 6, 2)
    assert ana.hitos_aspects.get().text == "Volvió del pozo"


@pytest.mark.parametrize(
    ("what", "fields"),
    [
        pytest.param("attribute:wits", {}, id="promised to another request"),
        pytest.param("skill:brawl", {}, id="asked already"),
        pytest.param("skill:drive", {"rating": 6}, id="above the highest"),
        pytest.param("attribute:wits", {"rating": 2}, id="no higher"),
        pytest.param("merit:", {}, id="nameless"),
    ],
)
def test_refused_when_asked(db, what, fields):
    table = rich(xp=17)
    assert ask(table, "skill:brawl")
    assert ask(table, what, **fields) is None


@pytest.mark.parametrize(("xp", "strength"), [(14, 2), (30, 3)])
def test_checked_again_when_approved(db, xp, strength):
    table = rich()
    asked = ask(table, "attribute:strength")
    with editing_sheet(table["Ana"], None) as ana:
        ana.xp, ana.wod_sheet.strength = xp, strength
        ana.save()
        ana.wod_sheet.save()
    assert "Bien ganado" in answer(table, asked, note="Bien ganado").text
    assert (asked.state, table["Ana"].xp) == ("waiting", xp)


def test_only_the_gm_answers_and_the_player_reads_why(db):
    table = rich()
    asked = ask(table, "attribute:strength")
    assert answer(table, asked, who="Ana").status_code == 404
    assert answer(table, asked, "withdraw", who="Luis").status_code == 404
    answer(table, asked, "decline", note="Entrena primero")
    assert (asked.state, table["Ana"].xp) == ("declined", 30)
    assert "Entrena primero" in table.client("Ana").get(url("experience", table["Ana"])).text


@pytest.mark.parametrize(
    ("system", "what", "spanish", "english"),
    [
        ("wod", "attribute:strength", "Fuerza", "Strength"),
        ("hitos", "reflexes", "Reflejos", "Reflexes"),
        ("custom", "FUE", "FUE", "STR"),
    ],
)
def test_a_request_is_read_in_its_readers_language(db, system, what, spanish, english):
    table = rich(system)
    asked = ask(table, what, cost=1)
    client = table.client("GM", headers={"Accept-Language": "en"})
    for address in (url("experience", table["Ana"]), reverse("characters:list", args=[table.campaign.key]), "/"):
        assert f"{english} {asked.before} → {asked.after}" in client.get(address).text
    asked.what = "gone"
    with translation.override("en"):
        assert [one.label for one in translated([asked])] == [spanish]
