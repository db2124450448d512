from dataclasses import replace
from fractions import Fraction

import pytest

from rules import bearing, limits
from rules.book import Entry
from rules.dice import HighDice, LowDice
from rules.effects.trying import outcomes
from rules.results import Outcome
from tests.rules.book.stage import Stage, notes

BOOK = """
[conditions]
Lento = {}
[powers]
Rayos.targets = 2
Rayos.cost = { Vitae = 2 }
Rayos.roll = "Aplomo, resiste objetivo: Aplomo, +2"
Rayos.success = "[daño objetivo, {éxitos} letal]"
Onda = { targets = 3, roll = "Aplomo", success = "[daño objetivo, {margen} letal] [daño yo, 1 contundente]" }
Morder = { subdued = true, success = "[daño objetivo, 1 letal] [recuperar yo, Vitae]" }
Zarpa = { reflexive = true, success = "[ataque objetivo, con cuchillo, sin defensa]" }
Furia = { cost = { Willpower = 4 }, roll = "Fuerza + Vigor" }
Enorme = { roll = "{Fuerza * 1000}" }
Granizo = { targets = 3, success = "[tirada 200d6, como objetivo] [tirada 200d6, como objetivo] [daño yo, 1 letal]" }
Azar = { roll = "2d6, dif 8", success = "[px yo, +{total}]" }
Sentido = { secret = true, needs = { Sexto-sentido = 2 } }
Llamar = { success = "[aparecer Rata, {Fuerza * 100}]" }
[creatures.Rata]
[tables."Botín"]
dice = "2d2"
players = true
rows = { 2 = "Nada.", 3-4 = "{total} monedas. [dar yo, Moneda, {total}]" }
"""


def test_a_roll_that_names_the_target_is_made_for_each_and_paid_once():
    stage = Stage(BOOK)
    result = stage.play("Ana", "usar Rayos, sobre Matón y Luis, voluntad", 8, 1, 1, 1, 8, 8)
    assert [roll.pool for roll in result.rolls] == [4, 2]
    assert [said.about for said in notes(result, "use.works")] == ["Matón", "Luis"]
    assert (stage["Matón"].sheet.health.track, stage["Luis"].sheet.health.track) == ("X", "XX")
    assert (stage["Ana"].counters[0].value, stage["Ana"].sheet.willpower, result.figures.successes) == (3, 3, 2)


def test_any_other_is_made_once_and_so_is_a_tag_that_names_no_target():
    stage = Stage(BOOK)
    stage.play("Ana", "usar Onda, sobre Matón y Luis", 8, 8)
    assert [one.sheet.health.track for one in stage.world.cast] == ["/", "X", "X"]


def test_a_tag_that_cannot_apply_has_no_effect():
    stage = Stage(BOOK)
    stage.play("GM", "daño Luis, 7 agravado")
    result = stage.play("Ana", "usar Onda, sobre Luis y Matón", 8, 1)
    assert (len(notes(result, "entry.no_effect")), stage["Ana"].sheet.health.track) == (2, "/")


@pytest.mark.parametrize(
    ("who", "tag", "code"),
    [
        ("Ana", "usar Rayos, sobre Luis y Matón y yo", "use.too_many_targets"),
        *(("Ana", f"usar Onda, sobre Luis, {clause}", "tag.gm_only") for clause in ("dif 1", "refleja")),
        ("Ana", "usar Onda, sobre Luis, contra Luis: Aplomo", "tag.gm_only"),
        ("Luis", "usar Rayos, sobre Ana", "use.cost"),
        ("Ana", "usar Furia, voluntad", "wod.no_willpower"),
        ("Ana", "usar Morder, sobre Luis", "use.not_subdued"),
        ("Ana", "usar Morder, sobre yo", "oneself"),
        ("Matón", "usar Morder, sobre Luis, forzar", None),
        ("Ana", "usar Zarpa, sobre Luis, +2", "use.no_roll"),
        ("Ana", "usar Azar, voluntad", "use.clause"),
        ("Matón", "usar Sentido", "use.not_had"),
        ("Ana", "aparecer Rata", "tag.gm_only"),
        ("GM", "aparecer Rata, 51", "spawn.too_many"),
    ],
)
def test_refusals(who, tag, code):
    assert Stage(BOOK).refusal(who, tag) == code


def test_an_entrys_attack_takes_no_action_of_its_own():
    stage = Stage(BOOK)
    stage.play("GM", "combate Ana y Luis", 5, 4)
    stage.play("Ana", "usar Zarpa, sobre Luis", 8)
    assert (stage["Luis"].sheet.health.track, stage.world.fighter("Ana").acted) == ("X", False)


def test_a_trait_that_the_sheet_lacks_is_zero_and_plain_dice_may_be_the_roll():
    stage = Stage(BOOK)
    assert stage.play("Ana", "usar Furia", 1, 1).figures.pool == 2
    assert stage.play("Matón", "usar Furia, dif 2", 8, 1, 1, 1, 1).figures.outcome is Outcome.FAILURE
    stage.play("Ana", "usar Azar, +1", 3, 4)
    assert stage["Ana"].xp == 8


def test_limits_cut_and_never_refuse():
    stage = Stage(BOOK)
    assert stage.play("Ana", "usar Enorme", dice=LowDice()).figures.pool == limits.DICE_A_TAG
    result = stage.play("Ana", "usar Granizo, sobre todos y Matón", dice=HighDice())
    assert (sum(len(roll.dice) for roll in result.rolls), stage["Ana"].sheet.health.track) == (limits.DICE_A_USE, "X")
    stage.play("Ana", "usar Llamar")
    assert len({arrival.id for arrival in stage.world.arrivals}) == limits.TARGETS


def test_the_work_of_a_post_is_limited_before_any_die_falls():
    stage = Stage(BOOK)
    stage.world = replace(stage.world, entry_tags=limits.ENTRY_TAGS_A_POST - 5)
    stage.play("Ana", "usar Onda, sobre Luis y Matón", 1, 1)
    assert stage.refusal("Ana", "usar Onda, sobre Luis") == "entry.too_many_tags"
    assert stage.refusal("Ana", "tabla Botín") is None


def test_plain_dice_keep_a_sheets_number_from_other_readers():
    [roll] = Stage('powers.X.roll = "1d6 + {objetivo.Fuerza}"').play("Ana", "usar X, sobre Matón", 3).rolls
    assert (roll.formula, [(part.owner, part.private) for part in roll.parts]) == ("", [("Matón", True)])


def test_a_trait_that_its_player_typed_gives_no_secret_power():
    world = Stage(BOOK).world
    assert "Sentido" in [power.name for power in bearing.powers_of(world, "Ana")]
    world = world.put(replace(world["Ana"], typed=frozenset({"sexto-sentido"})))
    assert "Sentido" not in [power.name for power in bearing.powers_of(world, "Ana")]


def test_a_players_table_gives_from_nothing():
    stage = Stage(BOOK)
    [row] = notes(stage.play("Ana", "tabla botin", 2, 1), "table.row")
    assert (row.params["text"].es, stage.things("Ana")) == ("3 monedas.", {"Moneda": 3})


def tried(stage, name, target=None):
    entry = next(entry for entry in stage.world.book.entries if isinstance(entry, Entry) and entry.name == name)
    return outcomes(stage.world, entry, stage.ids["Luis"], stage.ids.get(target))


def test_trying_lends_the_cost_and_gives_each_outcome_a_card_and_its_chance():
    trials = {trial.outcome: trial for trial in tried(Stage(BOOK), "Rayos", "Ana")}
    assert trials[Outcome.FAILURE].chance == Fraction(49, 100)
    assert sum(trial.chance for trial in trials.values()) == 1
    assert [trial.result.figures.outcome for trial in trials.values()] == list(trials)
    assert [(trial.row, trial.chance) for trial in tried(Stage(BOOK), "Botín")] == [("2", 0.25), ("3-4", 0.75)]


DUEL = """
[powers]
Duelo.roll = "Voluntad, contra objetivo: Voluntad"
Duelo.success = "[daño objetivo, {margen}] [drama objetivo, -1] [dar yo, Trofeo]"
Susto = { targets = 2, roll = "Voluntad, dif {objetivo.Voluntad + 5}", success = "[terror objetivo, miedo]" }
"""


def test_every_outcome_of_an_opposed_hitos_roll_has_its_chance():
    trials = tried(Stage(DUEL, "hitos"), "Duelo", "Ana")
    assert (len(trials), sum(trial.chance for trial in trials)) == (4, 1)


def test_the_targets_aspect_on_his_own_roll_takes_the_effects_back_and_the_users_brings_them_again():
    stage = Stage(DUEL, "hitos")
    stage.play("Ana", "usar Duelo, sobre Luis", 2, 6, 9, 3, 4, 7)
    assert (stage["Luis"].sheet.body.lost, stage["Luis"].sheet.drama, stage.things("Ana")) == (2, 4, {"Trofeo": 1})
    stage.play("Luis", "aspecto Cojera")
    assert (stage["Luis"].sheet.body.lost, stage["Luis"].sheet.drama, stage.things("Ana")) == (0, 4, {})
    stage.play("Ana", "aspecto Exboxeador")
    assert (stage["Luis"].sheet.body.lost, stage["Luis"].sheet.drama, stage.things("Ana")) == (2, 3, {"Trofeo": 1})


@pytest.mark.parametrize("change", [("Ana", "dejar Trofeo"), ("GM", "daño Luis, 1"), ("GM", "drama Luis, +2")])
def test_a_revision_is_refused_once_something_has_changed_again(change):
    stage = Stage(DUEL, "hitos")
    stage.play("Ana", "usar Duelo, sobre Luis", 2, 6, 9, 3, 4, 7)
    stage.play("GM", "dar Ana, Piedra")
    assert stage.refusal("Ana", "aspecto Exboxeador") is None
    stage.play(*change)
    assert stage.refusal("Ana", "aspecto Exboxeador") == "entry.changed_since"


def test_a_revision_draws_no_die_of_the_tags_again():
    stage = Stage(DUEL, "hitos")
    stage.play("Ana", "usar Susto, sobre Luis", 2, 6, 9, 2, 3, 4)
    stress = stage["Luis"].sheet.mind.lost
    result = stage.play("Ana", "aspecto Exboxeador, repetir m", 7)
    assert (stage["Luis"].sheet.mind.lost, [die.kept for die in result.rolls[1].dice]) == (stress, [True] * 3)


def test_an_aspect_may_be_declared_with_a_power():
    stage = Stage(DUEL, "hitos")
    assert stage.play("Ana", "usar Susto, sobre Luis, aspecto Exboxeador", 1, 2, 4).figures.total == 9
    assert stage["Ana"].sheet.drama == 4


def test_in_a_flashback_a_revision_finds_nothing_to_take_back():
    stage = Stage(DUEL, "hitos")
    start = stage.world = replace(stage.world, flashback=True)
    stage.play("Ana", "usar Duelo, sobre Luis", 2, 6, 9, 3, 4, 7)
    stage.world = replace(start, past=stage.world.past)
    stage.play("Ana", "aspecto Exboxeador")
    assert stage["Luis"].sheet.body.lost == 5


def test_with_many_targets_the_cards_one_line_says_on_whom_it_worked():
    stage = Stage('powers.Onda = { targets = 9, roll = "1 + {objetivo.Nada}" }')
    stage.world = stage.world.put(replace(stage["Luis"], id="Eva", name="Eva"))
    stage.world, stage.ids["Eva"] = replace(stage.world, cast_ids=(*stage.world.cast_ids, "Eva")), "Eva"
    result = stage.play("Ana", "usar Onda, sobre Luis, Matón, Eva y yo", 8, 2, 8, 2)
    said = [(one.code, [ref.id for ref in one.params["targets"]]) for one in result.gist]
    assert said == [("use.works.all", ["Luis", "Eva"]), ("use.fails.all", ["Matón", "Ana"])]
