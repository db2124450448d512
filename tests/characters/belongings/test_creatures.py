from characters.models import Status
from characters.roster import Roster
from tests.audit import discrepancies
from tests.characters.belongings.playing import sheet, table_with, things, void


def known(table, reader="Ana"):
    return [name for name in Roster.of(table.viewer(reader)).author.knows.values() if name.startswith("Ghoul")]


def test_six_come_at_once_each_with_a_whole_sheet_and_a_void_removes_them(game):
    game.post("GM", "[aparecer Ghoul, 6]")
    assert known(game) == [f"Ghoul {number}" for number in range(1, 7)]
    first, *_, last = game.world().cast[3:]
    assert (first.sheet, first.counters, first.powers) == (last.sheet, last.counters, last.powers)
    assert things(game, "Ghoul 6") == {"Venda": 1}
    void(game, game.events.get())
    assert game.campaign.characters.count() == 3
    assert "Ghoul × 6" in game.page("Ana")


def test_a_void_retires_those_that_the_story_tells_of(game):
    game.post("GM", "[aparecer Ghoul, 3] [turno]")
    game.post("Ghoul 1", "Gruñe.")
    game.post("GM", "[combate Ana y Ghoul 2]")
    game.post("Ana", "[ataque Ghoul 2]", [8])
    void(game, game.events.first())
    left = game.campaign.characters.filter(name__startswith="Ghoul").order_by("pk").values_list("name", "status")
    assert list(left) == [("Ghoul 1", Status.RETIRED), ("Ghoul 2", Status.RETIRED)]
    assert len(game.world().cast) == 3
    assert not list(discrepancies())
    assert "Ana ataca a Ghoul 2" in game.page("Ana")


def test_no_number_tells_of_one_that_a_player_has_not_met(game):
    game.stage.cast("Ghoul 2", {"npc": True, "known": False})
    game.post("GM", "[aparecer Ghoul, 2, oculta]")
    game.post("GM", "[aparecer Ghoul]", scene=game.stage.scene("El sótano", ["Luis"], private=True))
    assert (known(game), len(known(game, "Luis"))) == ([], 1)
    game.post("GM", "[aparecer Ghoul] [aparecer Ghoul, 2]")
    assert known(game) == ["Ghoul 1", "Ghoul 2", "Ghoul 3"]
    assert len(set(known(game, "GM"))) == 7


def test_an_extra_has_a_short_sheet(game):
    game.post("GM", "[aparecer Esbirro]")
    text = sheet(game, "Esbirro 1", "GM")
    assert all(said in text for said in ("Ataque 5", "Sigilo 4", "Defensa 1", "contundente"))
    assert "Academicismo" not in text


def test_so_does_a_hitos_extra_and_it_shows_modified_scores(db):
    book = {"creatures": {"Sectario": {"pools": {"Ataque": 9}, "defense": 13, "conditions": ["Lento"]}}}
    table = table_with("hitos", book | {"conditions": {"Lento": {"modifiers": {"defense": -2}}}}, {"Ana": {}})
    table.post("GM", "[aparecer Sectario]")
    text = sheet(table, "Sectario 1", "GM")
    assert ("Ataque 9" in text, "Defensa 11 base 13" in text, "Ocultismo" in text) == (True, True, False)
