"""The GM's tools for a character as a whole."""

import pytest
from django.urls import reverse

from campaigns import actions
from campaigns.models import Role
from characters.actions.copy import copy_character
from characters.actions.manage import add_character
from characters.actions.remove import has_history
from characters.adapter import adapter_for
from characters.models import Status
from characters.roster import Roster
from tests.audit import discrepancies
from tests.characters.admin.pages import open_sheet
from tests.table import CASTS, Table

pytestmark = pytest.mark.django_db


def use(table, route, character=None, *args, by="GM", **data):
    url = reverse(f"characters:{route}", args=[table.campaign.key, *([character.key] if character else []), *args])
    return table.client(by).post(url, data)


def names(table):
    return list(table.campaign.characters.order_by("pk").values_list("name", flat=True))


@pytest.mark.parametrize("system", CASTS)
def test_a_name_is_enough_for_a_character_that_can_fight(system):
    table = Table(system)
    use(table, "add", name="  Guardia  viejo ", player="npc")
    guard = table.campaign.characters.get(name="Guardia viejo", npc=True)
    assert not Roster.of(table.viewer("Ana")).knows(guard.key)
    table.stage.characters["Guardia"] = guard
    table.post("Guardia", "[ataque Ana]")
    assert Roster.of(table.viewer("Ana")).knows(guard.key)


def test_a_new_character_may_be_a_players_but_may_not_take_a_name(table):
    player = table["Ana"].player
    assert "ya se llama así" in use(table, "add", name="maton", player=player.key).text
    use(table, "add", name="Eva", player=player.key)
    assert names(table)[3:] == ["Eva"]
    assert player.characters.filter(npc=False).count() == 2


@pytest.mark.parametrize("system", CASTS)
def test_copies_are_numbered_and_have_the_whole_sheet(system):
    table = Table(system, {"Ana": CASTS[system]["Ana"] | {"alias": "Sombra", "counters": {"Maná": 3}}, "Ana 3": {}})
    for _double_click in range(2):
        use(table, "copy", table["Ana"], how_many=3, key="onebatch")
    copies = list(table.campaign.characters.filter(npc=True).order_by("pk"))
    assert [(one.name, one.alias) for one in copies] == [(f"Ana {n}", f"Sombra {n}") for n in (2, 4, 5)]
    original, *sheets = (adapter_for(table.campaign).load([one])[one.pk] for one in (table["Ana"], *copies))
    assert sheets == [original] * 3
    copy = copies[0]
    assert (copy.counters.get(name="Maná").value, copy.languages.get().name, copy.player) == (3, "latín", None)
    assert list(discrepancies()) == []


def test_a_copy_is_not_aiming_at_anyone(table):
    table.post("GM", "[combate Ana y Matón]")
    table.post("Matón", "[apuntar Ana]")
    [copy] = copy_character(table.viewer("GM"), table["Matón"], 1)
    assert table["Matón"].wod_sheet.aim == 1
    assert (copy.wod_sheet.aim, copy.wod_sheet.aim_at) == (0, None)


def test_handing_over_hands_over_its_secrets(table):
    table.post("GM", "[privado=Ana]La llave[/privado]")
    use(table, "hand_over", table["Ana"], player=table["Luis"].player.key)
    assert "La llave" in table.page("Luis")
    assert "La llave" not in table.page("Ana")


def test_one_of_the_party_stays_known_as_a_non_player_character(table):
    eva = add_character(table.viewer("GM"), "Eva", npc=False, player=table["Ana"].player)
    use(table, "hand_over", eva, player="npc")
    eva.refresh_from_db()
    assert (eva.npc, eva.player) == (True, None)
    assert Roster.of(table.viewer("Luis")).knows(eva.key)


@pytest.mark.parametrize(
    "goes",
    [
        lambda table: actions.leave(table.viewer("Ana")),
        lambda table: actions.remove(table.viewer("GM"), table["Ana"].player),
        lambda table: actions.change_role(table.viewer("GM"), table["Ana"].player, Role.SPECTATOR),
    ],
)
def test_whoever_leaves_leaves_their_character_to_the_gm(table, goes):
    goes(table)
    assert (table["Ana"].player, table["Ana"].npc) == (None, False)
    assert list(discrepancies()) == []


def test_making_known_and_dropping_the_alias():
    table = Table("wod", {"Ana": {}, "Drácula": {"npc": True, "known": False, "alias": "El conde"}})
    count, seen = table["Drácula"], []
    for tool in ("make-known", "drop-alias"):
        seen.append(Roster.of(table.viewer("Ana")).name(count.key))
        use(table, "one_click", count, tool)
    assert [*seen, Roster.of(table.viewer("Ana")).name(count.key)] == [None, "El conde", "Drácula"]


def test_a_fighter_may_change_player_but_not_sides(table):
    table.post("GM", "[combate Ana y Matón]")
    assert "está en un combate" in use(table, "hand_over", table["Ana"], player="npc").text
    use(table, "hand_over", table["Ana"], player="party")
    assert (table["Ana"].npc, table["Ana"].player) == (False, None)


def test_retiring_waits_for_the_fight_to_end(table):
    seen = []
    for post, tool in (("[combate Ana y Matón]", "retire"), ("[combate fin]", "retire"), ("Vuelve.", "bring-back")):
        table.post("GM", post)
        use(table, "one_click", table["Ana"], tool)
        seen.append(table["Ana"].status)
    assert seen == [Status.ACTIVE, Status.RETIRED, Status.ACTIVE]


@pytest.mark.parametrize("system", CASTS)
def test_one_made_by_mistake_can_go(system):
    table = Table(system)
    open_sheet(table, "Matón").save({"languages-0-name": "caló"}, xp=3)
    use(table, "remove", table["Matón"])
    assert names(table) == ["Ana", "Luis"]
    assert list(discrepancies()) == []
    assert "Ana" in table.page("GM")


@pytest.mark.parametrize(
    ("author", "text"),
    [
        ("Luis", "Hola."),
        ("GM", "[tirada 1d6, como Luis]"),
        ("GM", "[px Luis, +1]"),
        ("GM", "[privado=Luis]Psst[/privado]"),
        ("GM", "[pedir Luis, Astucia + Compostura]"),
    ],
)
def test_one_that_has_history_cannot_be_deleted(table, author, text):
    assert not has_history(table["Luis"])
    table.post(author, text)
    use(table, "remove", table["Luis"])
    assert "Luis" in names(table)


@pytest.mark.parametrize("who", ["Ana", "spectator", "outsider"])
def test_the_tools_are_the_gms(table, who):
    ana = table["Ana"]
    for route in (("add",), ("copy", ana), ("hand_over", ana), ("remove", ana), ("one_click", ana, "retire")):
        assert use(table, *route, by=who, name="Eva", player="npc", how_many=1, key="k").status_code == 404


def test_removing_a_player_leads_to_handing_her_character_over(table):
    gm, campaign, ana = table.client("GM"), table.campaign.key, table["Ana"]
    removal = reverse("campaigns:remove", args=[campaign, ana.player.key])
    assert "Te quedas con Ana" in gm.get(removal).text
    assert reverse("characters:hand_over", args=[campaign, ana.key]) in gm.post(removal, follow=True).text


def test_a_death_shows_on_her_sheet_and_the_list_and_invites_another_character(table):
    pages = [table["Ana"].get_absolute_url(), reverse("characters:list", args=[table.campaign.key])]
    assert not any("Ha muerto" in table.client("Ana").get(page).text for page in pages)
    table.post("GM", "[daño Ana, 7 agravado, oculta]")
    for name, told in (("Ana", True), ("Luis", False)):
        client = table.client(name)
        assert ["Ha muerto" in client.get(page).text for page in pages] == [told] * 2
        assert ("Crea otro" in client.get(table.campaign.get_absolute_url()).text) == told
