"""The weapon that the builder starts with, and the odds after the draft's tags."""

import pytest

from candil.rehearsals.maps import lay_out
from posts.actions.drafts import add_to_draft
from tests.posts.builder.test_builder import sent, shown
from tests.table import Table

pytestmark = pytest.mark.django_db

ARMED = {
    "wod": ({"armamento": 2, "weapons": {"cuchillo": {}, "espada": {}, "pistola": {}}}, "cuchillo", "espada"),
    "hitos": ({"weapons": {"cuchillo": "light", "espada": "melee"}}, "cuchillo", "espada"),
    "custom": ({"FUE": 16, "items": {"Daga": 1, "Maza": 1}}, "Daga", "Maza"),
}


def armed(system):
    return Table(system, {"Ana": ARMED[system][0], "Matón": {"npc": True}, "Espía": {"npc": True}})


def weapon(table, **picks):
    fields = shown(table, "Ana", verb="attack", **picks)["fields"]
    return [option.label for field in fields if field.name == "weapon" for option in field.chosen]


@pytest.mark.parametrize("system", ARMED)
def test_the_best_weapon_is_picked_until_another_is_used_in_the_fight(system):
    table, (_keys, worse, better) = armed(system), ARMED[system]
    table.post("GM", "[combate Ana, Matón y Espía]")
    assert weapon(table) == [better]
    table.post("Ana", f"[ataque Matón, con {worse}, -3]")
    assert weapon(table) == [worse]
    table.post("GM", "[combate fin] [combate Ana y Espía]")
    assert weapon(table) == [better]


def test_the_weapon_follows_the_target_until_the_player_picks_another():
    table = armed("wod")
    lay_out(table.stage, table.scene, "." * 26, {"Ana": "A1", "Matón": "B1", "Espía": "Z1"})
    table.post("GM", "[combate Ana, Matón y Espía]")
    far = {"subject": table["Espía"].key, "tapped": f"subject={table['Espía'].key}"}
    assert (weapon(table), weapon(table, weapon="sword", **far)) == (["espada"], ["pistola"])
    assert weapon(table, weapon="knife", **far) == ["cuchillo"]
    table.post("GM", "[colocar Matón, Y1]")
    assert weapon(table) == ["pistola"]


def test_the_odds_after_the_drafts_tags_are_shown_when_they_differ():
    book = {"conditions": {"Furia": {"players": True, "modifiers": {"rolls": 2}}}}
    table, picks = Table(book=book), {"subject": ["Strength", "Weaponry"]}
    add_to_draft(table.viewer("Ana"), table.scene, "[tirada Sigilo + Destreza]")
    assert "later" not in shown(table, "Ana", **picks)
    add_to_draft(table.viewer("Ana"), table.scene, "[estado Ana, Furia]")
    context = shown(table, "Ana", **picks)
    assert (context["forecast"].size, context["later"]) == ("5 dados", "7 dados · 92\N{NO-BREAK SPACE}%")
    assert not table.events


def test_a_tag_that_only_the_draft_makes_possible_can_be_added_but_not_rolled(table):
    table.post("GM", "[derribar Ana, +5, como Matón]")
    assert "json" not in sent(table, "Ana", verb="run", do="insert")["Content-Type"]
    add_to_draft(table.viewer("Ana"), table.scene, "[levantarse]")
    assert sent(table, "Ana", verb="run", do="insert").json()["text"] == "[correr]"
    assert "json" not in sent(table, "Ana", verb="run", do="roll")["Content-Type"]
