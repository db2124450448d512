"""Powers in the parts of play that a rehearsal cannot reach: previews, voids, standing orders and flashbacks."""

import tomllib

import pytest

from characters.roster import Roster
from chronicle.log.rows import visible_rolls
from posts.actions.pace import set_pace, set_standing_order
from posts.actions.scenes import Casting, start_scene
from posts.actions.void import void_event
from posts.wording import Wording
from posts.writing.draft import Writing
from posts.writing.forecast import forecast
from posts.writing.plan import plan_post
from tests.posts.waiting.test_deadlines import automatic, later
from tests.table import Table

BOOK = tomllib.loads("""
conditions.Gafe = { secret_from_bearer = true, modifiers = { rolls = -1 }, each_round = "[tirada 1d6]" }
conditions.Lento = { modifiers = { defense = -1 } }
conditions.Dormido.forbids = ["action"]
powers.Azar.roll = "1d4, dif 4"
[powers.Mirada]
cost = { Vitae = 1 }
roll = "Presencia"
success = "[estado objetivo, Lento, 2 turnos] [daño objetivo, 1 letal] [dar yo, Trofeo]"
failure = "[tirada Aplomo, como objetivo]"
""")


@pytest.fixture
def table(db):
    table = Table("wod", {})
    table.stage.write_book(BOOK)
    table.stage.cast("Ana", {"powers": ["Mirada", "Azar"], "counters": {"Vitae": 3}})
    table.stage.cast("Matón", {"npc": True})
    table.scene = table.stage.scene("El muelle", table.stage.characters)
    return table


def foreseen(table, who, tag):
    viewer = table.viewer(who)
    [run] = plan_post(viewer, table.scene, Writing(tag, table["Ana"].key)).runs.values()
    found = forecast(run, Wording(Roster.of(viewer)))
    return found.chance, "Gafe" in found.parts


def test_a_preview_gives_a_powers_odds_without_what_is_kept_from_its_reader(table):
    table.post("GM", "[estado Ana, Gafe]")
    assert foreseen(table, "Ana", "[usar Mirada, sobre Matón]") == (51, False)
    assert foreseen(table, "GM", "[usar Mirada, sobre Matón]") == (30, True)
    assert foreseen(table, "Ana", "[usar Azar]") == (25, False)


def test_the_roll_log_does_not_tell_of_a_secret_conditions_dice(table):
    table.post("GM", "[estado Ana, Gafe] [turno]")
    assert [visible_rolls(table.viewer(who)).count() for who in ("Ana", "GM")] == [0, 1]


def test_a_void_takes_back_the_cost_and_all_that_followed(table):
    before = table.world().characters
    table.post("Ana", "[usar Mirada, sobre Matón]", [8, 1])
    assert table.read("Matón", "defense") == 1
    void_event(table.viewer("GM"), table.events.last(), "")
    assert table.world().characters == before


def test_a_flashback_uses_a_power_and_stores_nothing(table):
    table.post("GM", "[estado Ana, Dormido]")
    before, casting = table.world().characters, Casting([table["Ana"].key, table["Matón"].key], flashback=True)
    scene = start_scene(table.viewer("GM"), "Años antes", casting=casting)
    post = table.post("Ana", "[usar Mirada, sobre Matón]", [8, 1], scene=scene)
    assert (post.cards.get().event.result.flashback, table.world().characters) == (True, before)


def test_a_power_can_be_a_standing_order(table):
    set_pace(table.viewer("GM"), 48)
    set_standing_order(table.viewer("Ana"), table["Ana"].key, "[usar Mirada, sobre Matón]")
    table.post("GM", "[combate Ana y Matón]")
    later(37), later(49)
    assert (automatic(table), table.read("Matón", "health")) == (["use"], "X")
