import re

import pytest
from django.urls import reverse

from campaigns.actions import TableError
from campaigns.ledger import voiding
from campaigns.ledger.recording import editing
from posts.actions.edit import edit_post
from posts.actions.void import void_event
from posts.models import Declaration
from tests.audit import discrepancies
from tests.posts.builder.test_preview import planned
from tests.posts.composing import Tab
from tests.posts.fights.clicking import all_that_is_shown, press, seen_by, turns
from tests.table import Table


@pytest.fixture
def fight(table):
    table.post("GM", "[combate Ana, Luis y Matón, declarado]", [9, 5, 1])
    return table


def test_the_roll_is_its_authors_and_lands_where_it_was_declared(fight):
    post = fight.post("Ana", "Antes. [ataque Matón, con espada] Después.")
    fight.post("GM", "[turno]", [8, 1, 1])
    declared, rolled = (card.event for card in post.cards.all())
    assert (rolled.by, rolled.points_at, rolled.result.figures.successes) == (post.author, declared, 1)
    assert rolled.result.rulings  # a sword that is not on her sheet, which the GM's authority would not point out
    edit_post(fight.viewer("Ana"), fight.scene, post, "Antes, sí. [ataque Matón, con espada] Después.")
    again = fight.client("Luis").get(fight.url("declaring_posts"), {"post": [post.key, "\0"]}).text
    assert re.search(rf"Antes, sí.*e-{declared.key}.*e-{rolled.key}.*Después", again, re.S)
    assert list(discrepancies()) == []


def test_the_gm_adjusts_modifier_and_target_in_plain_sight(fight):
    fight.post("Ana", "[ataque Matón, con espada, +1]")
    intent = seen_by(fight, "GM").fighters[0].intent
    assert (intent.modifier, intent.target) == (1, fight["Matón"].key)
    assert press(fight, "adjust", event=intent.event, modifier=0, target=fight["Ana"].key) != ""
    assert press(fight, "adjust", event=intent.event, modifier=-2, target=fight["Luis"].key) == ""
    assert fight.scene.posts.last().reach is None
    fight.post("GM", "[turno]", [8])
    assert (fight.read("Luis", "health") != "", fight.read("Matón", "health")) == (True, "")
    assert "ajustada por el Director" in fight.page("Luis")


def test_a_declaration_follows_its_target_through_a_change_of_name(fight):
    fight.post("Ana", "[ataque Mat, con espada]")
    with editing(fight.campaign, None):
        thug = fight["Matón"]
        thug.name = "Ramírez"
        thug.save()
    fight.post("GM", "[turno]", [8, 1, 1])
    assert fight.read("Matón", "health") != ""


def test_one_aimed_at_someone_who_has_left_the_scene_has_no_effect(fight):
    post = fight.post("Ana", "[ataque Matón]")
    press(fight, "remove", who=fight["Matón"].key)
    fight.scene.cast.filter(character=fight["Matón"]).delete()
    fight.post("GM", "[turno]", [])
    assert post.cards.last().event.result.no_effect
    assert turns(fight) == [("Ana", "up"), ("Luis", "up")]
    assert "Sin efecto" in fight.page("Ana")


def test_voiding_the_roll_brings_the_round_and_the_declaration_back(fight):
    post = fight.post("Ana", "[ataque Matón, con espada]")
    fight.post("GM", "[turno]", [8, 1, 1])
    rolled = post.cards.last().event
    void_event(fight.viewer("GM"), rolled, "", with_later=[event.key for event in voiding.dependents(rolled)])
    assert (seen_by(fight, "Ana").round, turns(fight)[0], fight.read("Matón", "health")) == (1, ("Ana", "declared"), "")
    assert list(discrepancies()) == []


def test_replacing_an_open_declaration_in_secret_leaves_no_trace(fight):
    fight.post("Ana", "[ataque Matón]")
    before = all_that_is_shown(fight, "Luis")
    fight.post("Ana", "[ataque Luis]", to=[])
    assert all_that_is_shown(fight, "Luis") == before


def test_a_blind_declaration_is_rolled_blind(fight):
    post = fight.post("Ana", "[tirada Astucia, ciega]")
    fight.post("GM", "[turno]", [8, 1])
    assert [(card.event.blind, card.event.audience is None) for card in post.cards.all()] == [(True, False)] * 2


def test_every_card_of_a_fight_can_be_voided_from_its_page(fight):
    press(fight, "clock", date="1999-10-31")
    fight.post("Ana", "[esquivar]")
    fight.post("Ana", "[ataque Matón, impetuoso]")
    press(fight, "adjust", event=fight.events.last().key, modifier=1)
    press(fight, "up", who=fight["Luis"].key)
    press(fight, "round")
    press(fight, "end")
    gm = fight.client("GM")
    for event in fight.events.reverse():
        assert gm.get(reverse("posts:void", args=[fight.campaign.key, event.key])).status_code == 200
        void_event(fight.viewer("GM"), event, "")
    assert (turns(fight), seen_by(fight, "GM").when, fight.read("Matón", "health")) == ([], "", "")
    assert list(discrepancies()) == []


def test_a_run_leads_into_an_all_out_attack_in_one_round(fight):
    fight.post("Ana", "[correr] [ataque Matón, con espada, impetuoso]")
    intent = seen_by(fight, "Ana").fighters[0].intent
    assert "corre" in intent.after.display.title
    fight.post("GM", "[turno]", [8, 1, 1, 1, 1])
    assert [event.result.verb for event in fight.events][-3:] == ["run", "attack", "round"]
    assert fight.read("Matón", "health") != ""
    assert list(discrepancies()) == []


def test_a_later_declaration_replaces_the_whole_of_a_charge(fight):
    fight.post("Ana", "[correr]")
    fight.post("Ana", "[ataque Matón, impetuoso]")
    assert Declaration.objects.count() == 2
    fight.post("Ana", "[esquivar]")
    assert Declaration.objects.count() == 1
    assert seen_by(fight, "Ana").fighters[0].intent.after is None
    assert list(discrepancies()) == []


@pytest.mark.parametrize(
    ("system", "wound", "attack"),
    [("wod", "6 agravado", "[ataque Matón, con espada]"), ("hitos", "15", "[ataque Matón]")],
)
def test_ending_the_round_warns_of_a_declared_blow_that_could_kill(db, system, wound, attack):
    table = Table(system)
    table.post("GM", f"[daño Matón, {wound}] [combate Ana y Matón, declarado]")
    assert not planned(table, "GM", "[turno]").doubts
    table.post("Ana", attack)
    assert [doubt.code for doubt in planned(table, "GM", "[turno]").doubts] == ["doubt.deadly"]


def test_a_punch_at_someone_unhurt_raises_no_warning(fight):
    fight.post("Ana", "[ataque Matón]")
    assert not planned(fight, "GM", "[turno]").doubts


def test_a_declaration_made_first_and_told_after_the_round_quotes_its_roll_and_leaves_it_in_its_round(fight):
    tab = Tab(fight, "Ana").roll("Antes. [ataque Matón] Después.")
    fight.post("GM", "[turno]")
    tab.reload().press()
    rolled = fight.scene.posts.last().cards.get(quoted=True).event
    assert rolled.result.verb == "attack"
    order = rf'id="e-{rolled.key}".*Empieza el turno 2.*Antes\..*Ocurrió antes.*Después'
    assert re.search(order, fight.page("Luis"), re.S)


def test_a_void_does_not_bring_back_half_a_charge_beside_what_replaced_it(fight):
    fight.post("Ana", "[correr] [ataque Matón, impetuoso]")
    fight.post("Ana", "[esquivar]")
    *_, withdrawal = (event for event in fight.events if event.result.title.code == "declared.replaced")
    with pytest.raises(TableError, match="Ana ha declarado otra cosa"):
        void_event(fight.viewer("GM"), withdrawal, "")
    assert Declaration.objects.count() == 1


def test_ending_the_round_warns_of_a_declared_power_that_could_cost_a_mind(db):
    table = Table("hitos", {"Ana": {"arcane": {"Nigromancia": 4}, "stress": 15}, "Matón": {"npc": True}})
    table.post("GM", "[combate Ana y Matón, declarado]")
    table.post("Ana", "[arcano Nigromancia, uso mayor]")
    assert [doubt.code for doubt in planned(table, "GM", "[turno]").doubts] == ["doubt.deadly"]
