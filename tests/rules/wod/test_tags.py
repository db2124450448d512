from dataclasses import replace

import pytest

from rules.dice import HighDice
from rules.play import dry_run, play
from rules.refusals import Refused
from rules.results import Sight
from rules.tags.writing import write_tag
from rules.wod import SYSTEM
from rules.wod.gear import House
from tests.rules.examples import with_examples
from tests.rules.wod.table import PLAYER, command, scene, step

EXAMPLES = [verb.example.of(language) for verb in (*SYSTEM.verbs, SYSTEM.notice) for language in ("es", "en")]
ODD = ["tirada Sexto-sentido + Percepción - 2", "tirada -1", "daño Ana y Luis, 2 de daño letal, 1 agravada"]


@pytest.mark.parametrize("tag", [*EXAMPLES, *ODD])
def test_a_tag_reads_and_is_written_back(tag):
    world = with_examples(scene())
    read = command(world, tag)
    assert command(world, write_tag(read, "es")) == read == command(world, write_tag(read, "en"))


def test_a_closed_sheet_is_never_consulted():
    with pytest.raises(Refused) as error:
        command(scene(), "tirada 1, contra Matón: Vigo", author=PLAYER)
    assert "Vigor" not in repr(error.value.refusal)
    listed = replace(scene(), house=House(traits=("Vigor", "Gnosis")))
    assert step(listed, "tirada 1, contra Matón: Vigor", [2] * 4, author=PLAYER).result.rolls[1].pool == 3
    assert step(listed, "tirada 1, contra Matón: Gnosis", [2] * 2, author=PLAYER).result.rolls[1].pool == 0


def test_a_secret_difficulty_leaves_no_public_surplus():
    lines = step(scene(), "tirada 3, dif 2, dif secreta", [8, 8, 8]).result.lines
    assert (lines[0].difficulty.owner, lines[1].sight) == ("gm", Sight.GM)


def test_a_weapon_that_is_not_on_the_sheet_is_a_ruling():
    rulings = step(scene(), "ataque Matón, con espada, penetrante", [2], author=PLAYER).result.rulings
    assert [ruling.es for ruling in rulings] == ["espada: no está en la ficha", "penetrante"]


def test_help_from_the_same_post_is_cut_to_the_limit_and_explosions_stop():
    world = scene()
    roll = play(world, [command(world, "ayudar Ana, con 1", "Luis"), command(world, "tirada 200")], HighDice())[1]
    assert (roll.result.rolls[0].pool, len(roll.result.rolls[0].dice), roll.result.rolls[0].capped) == (200, 1000, True)


@pytest.mark.parametrize(
    ("tag", "code"),
    [
        ("tirada 7d10", "wod.doubt.sum"),
        ("tirada 7d10>=8", None),
        ("tirada 1d10", None),
        ("tirada 7, dif 6", "wod.doubt.difficulty"),
        ("pedir Ana, Fuerza, dif 8", "wod.doubt.difficulty"),
        ("tirada 7, dif 5", None),
        ('extendida Fuerza, dif 8, "x"', None),
    ],
)
def test_doubts(tag, code):
    doubt = dry_run(scene(), [command(scene(), tag)])[0].doubt
    assert (doubt and doubt.code) == code
