import pytest

from campaigns.ledger.models import Event
from campaigns.ledger.recording import recording
from characters.models import Status
from characters.roster import Roster
from posts.actions.roll_first import rollable
from posts.wording import as_text
from posts.writing.draft import PostRefused, Writing
from posts.writing.plan import plan_post
from posts.writing.preview import preview_html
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


def test_the_same_post_can_name_them_and_one_void_takes_it_all_back(game):
    game.post("GM", "[aparecer Ghoul]")
    text = "[aparecer Ghoul, 2] [combate Ana, Ghoul 2 y 3] [daño Ghoul 3, 2 letal] [dar Ana, Venda, como Ghoul 2]"
    text += " [aparecer Esbirro] [estado Esbirro 1, Cegado] [usar Velar, como Ghoul 3] [gastar Vitae, como Ghoul 3]"
    plan = plan_post(game.viewer("GM"), game.scene, Writing(text, "narrator"))
    assert "Ghoul 2 y Ghoul 3" in as_text(preview_html(plan))
    assert (len(rollable(plan)), known(game)) == (1, ["Ghoul 1"])
    game.post("GM", text, [1, 9, 5])
    world = game.world()
    assert [world[one.id].name for one in world.fight.fighters] == ["Ghoul 2", "Ghoul 3", "Ana"]
    hurt, extra = world.cast[-2:]
    assert (hurt.sheet.health.track, hurt.counters[0].value) == ("XX", 2)
    assert (len(hurt.conditions), len(extra.conditions)) == (1, 1)
    assert (things(game, "Ghoul 2"), things(game, "Ana")["Venda"]) == ({}, 3)
    assert not list(discrepancies())
    void(game, game.events[1])
    assert (game.world().fight, things(game, "Ana")["Venda"]) == (None, 2)
    assert not list(discrepancies())


def test_one_that_takes_a_mark_is_named_by_number_in_its_post_and_stays_hidden(game):
    game.post("GM", "[aparecer Ghoul, 2, oculta] [daño Ghoul 2, 1 letal, oculta]")
    assert [one.sheet.health.track for one in game.world().cast[3:]] == ["", "X"]
    assert (known(game), "Ghoul" in game.page("Ana")) == ([], False)


def test_one_that_no_longer_fits_refuses_the_gm_and_never_a_roll(db):
    book = {"creatures": {"Lobo": {"fuerza": 4}}}
    book["powers"] = {"Llamar": {"roll": "Presencia", "success": "[aparecer Lobo]"}}
    table = table_with("wod", book, {"Ana": {"powers": ["Llamar"]}})
    entry = table.campaign.entries.get(name="Lobo")
    with recording(table.campaign, None) as record, record.event(Event.Kind.EDIT):
        entry.values = {"fuerza": 4, "garras": 2}
        entry.save()
    with pytest.raises(PostRefused, match=r"spawn\.broken"):
        table.post("GM", "[aparecer Lobo]")
    table.post("Ana", "[usar Llamar]", [8, 1])
    assert table.read("Lobo 1", "speed") == 11
    assert not list(discrepancies())


@pytest.mark.parametrize("text", ["[aparecer Ghoul]" * 21, "[aparecer Ghoul, 30] [aparecer Esbirro, 21]"])
def test_a_post_brings_in_only_so_many(game, text):
    with pytest.raises(PostRefused, match=r"spawn\.too_many"):
        game.post("GM", text)
