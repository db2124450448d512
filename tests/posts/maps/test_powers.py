"""What a player is told of a power, before it is used and after."""

from candil.rehearsals.maps import lay_out
from tests.posts.maps.mapping import look, words
from tests.table import Table

LIGHT = {
    "cost": {"Drama": 1},
    "range": 9,
    "targets": 3,
    "roll": "Voluntad + Ocultismo, dif 1",
    "success": "[daño objetivo, CM] [estado objetivo, Ardiendo, 2 turnos]",
}


def in_the_lighthouse():
    book = {"powers": {"Luz": LIGHT}, "conditions": {"Ardiendo": {}}}
    table = Table("hitos", {"Ana": {"powers": ["Luz"]}, "Matón": {"npc": True}}, book)
    lay_out(table.stage, table.scene, "........ " * 3, {"Ana": "A1", "Matón": "F3"})
    return table


def test_its_cost_is_told_before_and_its_wounds_once():
    table = in_the_lighthouse()
    assert "gasta 1 de Drama" in words(look(table, "Ana", "F3"))
    table.post("GM", "[combate Ana y Matón] [pasar, como Matón]")
    table.post("Ana", "[usar Luz, sobre Matón]")
    page = table.page("GM")
    assert ("Matón recibe 13 de daño" in page, "−CM" in page) == (True, False)
    assert "Ardiendo, durante este turno y 2 turnos más" in page


def test_a_declared_area_says_where_it_falls_and_that_they_have_left():
    table = in_the_lighthouse()
    table.post("GM", "[combate Ana y Matón, declarado]")
    table.post("Ana", "[usar Luz, sobre F3, radio 1]")
    assert "en torno a F3" in table.page("Ana")
    table.post("GM", "[colocar Matón, B1] [turno]")
    assert "allí no se ve a nadie" in table.page("Ana")
