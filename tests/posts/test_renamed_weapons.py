import pytest

from campaigns.ledger.models import Event
from posts.actions.pace import set_standing_order
from posts.actions.saved_rolls import save_roll
from posts.actions.void import void_event
from posts.models import Declaration, SavedRoll, StandingOrder
from rules.hitos.gear import CLASSES
from tests.audit import discrepancies
from tests.characters.admin.pages import open_house_rules
from tests.table import Table

pytestmark = pytest.mark.django_db
FIGURES = {"wod": {}, "hitos": {"hitos_weapons-0-kind": next(iter(CLASSES))}}


def name_the_weapon(table, name):
    system = table.campaign.system
    open_house_rules(table).save({f"{system}_weapons-0-name": name} | FIGURES[system])


@pytest.mark.parametrize("system", ["wod", "hitos"])
def test_what_waits_follows_a_renamed_weapon_and_the_undoing_of_that(system):
    table = Table(system)
    name_the_weapon(table, "Reliquia")
    set_standing_order(table.viewer("Luis"), table["Luis"].key, 'ataque Matón CON la reliquia, "con reliquia"')
    save_roll(table.viewer("Ana"), table["Ana"].key, "Tajo", {"verb": ["attack"], "weapon": ["Reliquia"]})
    table.post("GM", "[combate Ana, Luis y Matón, declarado]")
    table.post("Ana", "[ataque Matón, con reliquia, +1]")

    name_the_weapon(table, "Hoz, la vieja")
    assert StandingOrder.objects.get().tag == 'ataque Matón CON "Hoz, la vieja", "con reliquia"'
    assert SavedRoll.objects.get().picks["weapon"] == ["Hoz, la vieja"]
    assert 'con "Hoz, la vieja"' in Declaration.objects.get().tag

    void_event(table.viewer("GM"), table.campaign.events.filter(kind=Event.Kind.EDIT).last(), "")
    assert StandingOrder.objects.get().tag == 'ataque Matón CON Reliquia, "con reliquia"'
    assert "con Reliquia" in Declaration.objects.get().tag

    name_the_weapon(table, "Herencia")
    table.post("GM", "[turno]")
    [attack] = [event.result for event in table.events if event.result.verb == "attack"]
    assert attack.rolls
    assert "Herencia" in repr(attack)
    assert list(discrepancies()) == []


def test_an_order_that_meant_another_weapon_is_left_alone(table):
    name_the_weapon(table, "Espada ropera")
    set_standing_order(table.viewer("Ana"), table["Ana"].key, "ataque Matón, con espada")
    name_the_weapon(table, "Estoque")
    assert StandingOrder.objects.get().tag == "ataque Matón, con espada"
