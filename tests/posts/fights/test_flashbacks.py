import pytest

from campaigns.actions import TableError
from campaigns.ledger.models import Change
from posts.actions.scenes import Casting, change_scene, start_scene
from posts.writing.draft import PostRefused
from tests.table import Table


def flashback(table):
    return start_scene(table.viewer("GM"), "Años antes", casting=Casting([table["Matón"].key], flashback=True))


@pytest.mark.parametrize(
    ("system", "death", "past"),
    [
        ("wod", "[daño Ana, 9 agravado]", "[ataque Matón, con espada, voluntad]"),
        ("hitos", "[daño Ana, 90] [turno]", "[ataque Matón, +9] [aspecto Exboxeadora, repetir m]"),
    ],
)
def test_the_dead_act_in_it_and_no_sheet_changes(db, system, death, past):
    table = Table(system)
    table.post("GM", death, None if system == "wod" else [1, 1, 2])
    with pytest.raises(PostRefused):
        table.post("Ana", past)
    scene, changes = flashback(table), Change.objects.count()
    results = [card.event.result for card in table.post("Ana", past, scene=scene).cards.all()]
    assert all(result.figures.damage and result.flashback for result in results)
    assert Change.objects.count() == changes
    assert "no cambia ninguna ficha" in table.page("Luis", scene)


def test_checks_ignore_todays_wounds(db):
    table = Table("wod", {"Ana": {"fuerza": 4, "health": "XXXXXX"}, "Matón": {"npc": True}}, wound_penalties=True)
    posts = [table.post("Ana", "[tirada Fuerza]", scene=scene) for scene in (table.scene, flashback(table))]
    today, then = (post.cards.get().event.result.figures.pool for post in posts)
    assert today < then == 4


def test_a_flashback_and_a_fight_exclude_each_other(table):
    with pytest.raises(PostRefused, match="in_flashback"):
        table.post("GM", "[combate todos]", scene=flashback(table))
    table.post("GM", "[combate todos]")
    with pytest.raises(TableError):
        change_scene(table.viewer("GM"), table.scene, "El puerto", "", Casting(flashback=True))
