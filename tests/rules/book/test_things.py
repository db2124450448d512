import pytest

from rules.belongings import Arrival
from rules.effects.creatures import name_for
from rules.results import Veiled
from tests.rules.book.stage import Stage, parts

BOOK = """
[items]
Venda = { consumed = true }
Amuleto = { secret = true, modifiers = { rolls = 1 } }
"""


@pytest.fixture
def stage():
    stage = Stage(BOOK)
    stage.play("GM", "dar Ana, Venda, 3")
    return stage


@pytest.mark.parametrize(
    "tag", ["dar Luis, Venda, 2", "give Luis, 2 vendas", "dar a Luis, la venda, x2", "dar Luis, 2, ven"]
)
def test_ways_to_say_two(stage, tag):
    stage.play("Ana", tag)
    assert (stage.things("Ana"), stage.things("Luis")) == ({"Venda": 1}, {"Venda": 2})


@pytest.mark.parametrize(
    ("who", "tag", "code"),
    [
        ("Ana", "dar Luis, Venda, 4", "thing.too_few"),
        ("Ana", "dar yo, Venda", "oneself"),
        ("Luis", "dejar Venda", "thing.not_had"),
        ("Luis", "coger Venda", "thing.not_stashed"),
        ("Luis", "dejar Amuleto", "name.unknown"),
        ("Luis", "dejar la puerta abierta", "name.unknown"),
        ("Matón", "dar Ana, Oro", "thing.not_had"),
    ],
)
def test_refusals(stage, who, tag, code):
    assert stage.refusal(who, tag) == code


def test_the_stash_is_shared_and_moving_things_takes_no_action(stage):
    stage.play("GM", "combate Ana y Luis", 5, 4)
    stage.play("Ana", "guardar Venda, 2")
    stage.play("Luis", "coger Venda")
    assert ([thing.amount for thing in stage.world.stash], stage.things("Luis")) == ([1], {"Venda": 1})
    assert not any(fighter.acted for fighter in stage.world.fight.fighters)


def test_an_item_counts_once_and_a_secret_one_is_named_only_to_who_has_it(stage):
    title = stage.play("GM", "dar Ana, Amuleto").title
    stage.play("GM", "dar Ana, Amuleto")
    assert (type(title.params["what"]), title.params["what"].among) == (Veiled, ("Ana",))
    assert parts(stage.play("Ana", "tirada Fuerza", 1, 1, 1)) == {"Amuleto": 1}


@pytest.mark.parametrize(("system", "worn"), [("wod", "kevlar"), ("hitos", "chaleco antibalas")])
def test_gear_is_put_to_use_and_spares_are_carried(system, worn):
    stage = Stage(BOOK, system)
    bare = stage["Ana"]
    stage.play("GM", "dar Ana, espada, 2")
    stage.play("GM", f"dar Ana, {worn}")
    assert ([one.name.es for one in stage["Ana"].sheet.weapons], list(stage.things("Ana").values())) == (
        ["espada"],
        [1],
    )
    equipped = stage["Ana"].sheet
    for tag in ("dar Luis, sword, 2", f"dar Luis, {worn}"):
        stage.play("Ana", tag)
    assert stage["Ana"] == bare
    assert stage["Luis"].sheet.weapons == equipped.weapons


def test_hidden_creatures_take_no_number():
    taken = ["Matón 1", "maton 3", "Matón jefe 9"]
    for number in range(300):
        taken.append(name_for("Matón", Arrival(str(number), "", hidden=True), taken))
    assert len(set(taken)) == 303
    assert name_for("Matón", Arrival("", ""), taken) == "Matón 4"
