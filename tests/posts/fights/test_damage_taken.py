"""A card's one line, and all that repeats it, says what got through the armour."""

import re

import pytest

from campaigns.ledger.models import Event
from characters.roster import Roster
from posts.cards.display import display_of
from posts.wording import Wording, as_text
from tests.table import Table

pytestmark = pytest.mark.django_db

# Each deals so much: 3 lethal, and 8.
BLOWS = {
    "wod": ("[ataque {}, como Ana, sin defensa, con espada]", [8]),
    "hitos": ("[ataque {}, como Ana, daño 6, dif 1]", [4, 5, 6]),
}


def table_with(system, armour):
    worn = {"armour": armour} if system == "wod" else {"rd": armour}
    ana = {"fuerza": 1, "armamento": 1} if system == "wod" else {}
    return Table(system, {"Ana": ana, "Luis": worn, "Matón": {"npc": True} | worn})


def strike(table, target, more=""):
    tag, dice = BLOWS[table.campaign.system]
    table.post("GM", tag.format(target) + more, dice + [1] * (table.campaign.system == "wod"))


def gist(table, name):
    face = display_of(table.events.last().result, Wording(Roster.of(table.viewer(name))))
    return [as_text(phrase) for phrase in face.gist if not phrase.startswith("total")]


@pytest.mark.parametrize(
    ("system", "armour", "in_figures", "in_words"),
    [
        ("wod", "0/0", "{} recibe 3 letal", "Matón recibe daño"),
        ("wod", "2/0", "{} recibe 1 letal y 2 contundente", "Matón recibe daño"),
        ("hitos", 0, "{} recibe 8 de daño", "Matón recibe daño"),
        ("hitos", 5, "{} recibe 3 de daño", "Matón recibe daño"),
        ("hitos", 8, "la armadura de {} lo para todo", "Matón no parece acusar el golpe"),
    ],
)
def test_figures_are_for_those_who_may_see_the_targets_scores(system, armour, in_figures, in_words):
    table = table_with(system, armour)
    strike(table, "Luis")
    assert gist(table, "Ana")[0] == in_figures.format("Luis")
    strike(table, "Matón")
    assert (gist(table, "GM")[0], gist(table, "Ana")[0]) == (in_figures.format("Matón"), in_words)


def test_a_vest_that_stops_a_punch_says_so():
    table = table_with("wod", "3/0")
    table.post("GM", "[ataque Luis, como Ana, sin defensa, +2]")
    assert table.events.last().result.figures.damage
    assert gist(table, "Ana") == ["la armadura de Luis lo para todo"]


def test_an_explosion_says_what_each_took():
    table = table_with("hitos", 8)
    table.post("GM", "[daño Ana y Luis, explosión petardo]", [4, 5, 6] * 2)
    assert gist(table, "Ana")[1:] == ["Ana recibe 5 de daño", "la armadura de Luis lo para todo"]


def test_the_rounds_summary_says_the_same():
    table = table_with("hitos", 8)
    table.post("GM", "[combate Ana y Luis]")
    strike(table, "Luis", " [turno]")
    [summary] = re.findall(r'class="recap".*?</ul>', table.page("Ana"), re.S)
    assert "la armadura de Luis lo para todo" in as_text(summary)
    assert "8 de daño" not in summary


def test_a_card_stored_with_the_damage_dealt_still_shows():
    table = table_with("hitos", 8)
    strike(table, "Luis")
    event = table.events.get()
    dealt = {"is": "note", "code": "hitos.damage", "params": {"damage": 8}, "about": table["Luis"].key}
    Event.objects.filter(pk=event.pk).update(card=event.card | {"gist": [dealt]})
    assert gist(table, "Ana") == ["8 de daño"]
