"""A new name reaches whatever waits to be played."""

import pytest

from characters.models import Offer
from posts.actions.saved_rolls import save_roll
from posts.models import SavedRoll
from tests.characters.belongings.playing import conditions, table_with
from tests.rulebook.pages import Pages


@pytest.mark.parametrize("name", ["3 ojos", "Oculto"])
def test_a_declared_power_works_after_it_and_its_condition_are_renamed(db, name):
    table = table_with()
    table.post("GM", "[combate Ana y Matón, declarado]")
    table.post("Ana", "[usar Mirada, sobre Matón]")
    save_roll(table.viewer("Ana"), table["Ana"].key, "Ojos", {"verb": ["use"], "subject": ["Mirada"]})
    Pages(table).edit("Mirada").save(name="Ojo, mal")
    Pages(table).edit("Cegado").save(name=name)
    table.post("GM", "[turno]", [8, 8, 1, 1])
    assert conditions(table, "Matón") == [name]
    assert SavedRoll.objects.get().picks == {"verb": ["use"], "subject": ["Ojo, mal"]}


def test_so_does_one_that_was_asked_for(db):

    table = table_with("custom", {"powers": {"Intuir": {"roll": "1d6"}}}, {"Ana": {}})
    table.post("GM", "[pedir Ana, usar Intuir]")
    Pages(table).edit("Intuir").save(name="Presentir")
    assert Offer.objects.get().tag == "usar Presentir"
