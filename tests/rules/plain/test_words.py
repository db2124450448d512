"""What follows plain dice in a tag."""

import pytest

from rules.play import dry_run
from rules.tags.writing import write_tag
from tests.rules.tags.test_reading import WORLD, read, refusal_of


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("1d20+4 sigilo", '1d20+4, "sigilo"'),
        ("1d20 + 4 # Saltar el muro", '1d20+4, "Saltar el muro"'),
        ("2d6+3 de daño", '2d6+3, "daño"'),
        ("d%<=45 (Descubrir)", '1d100<=45, "Descubrir"'),
        ("1d20: ataque 2", '1d20, "ataque 2"'),
        ("1d20 sigilo +2", '1d20, +2, "sigilo"'),
        ("1d20+4 stealth DC 15", '1d20+4, dif 15, "stealth"'),
        ("1d20+4 vs AC 15 longsword", '1d20+4, dif 15, "longsword"'),
        ("1d20+4, vs 15", "1d20+4, dif 15"),
        ("1d20adv+2", "1d20+2, ventaja"),
        ("1d20 dis + 1d4 >= 12", "1d20+1d4>=12, desventaja"),
        ("1d20+2 con ventaja para trepar", '1d20+2, ventaja, "trepar"'),
        ("1d20 Adventure", '1d20, "Adventure"'),
        ("1d20 sigilo oculta", '1d20, oculta, "sigilo"'),
        ("1d20 sigilo en secreto", '1d20, oculta, "sigilo"'),
        ('1d20 a ciegas "Sigilo adv"', '1d20, ciega, "Sigilo adv"'),
        ("1d20 sigilo dif 15 secreta", '1d20, dif 15, dif secreta, "sigilo"'),
        ("4d6 kh3 Fuerza", '4d6kh3, "Fuerza"'),
        ("2d6 ro<=2 min 2", "2d6ro<=2min2"),
        ("max(1, 1d4-1) daga, oculta", 'max(1,1d4-1), oculta, "daga"'),
    ],
)
def test_words_after_the_dice_need_no_comma(typed, clean):
    command = read(f"tirada {typed}")
    assert command == read(f"tirada {clean}") == read(write_tag(command, "en"))


@pytest.mark.parametrize(
    "typed",
    [
        *("2d6 ocluta", "2d6 hiden", "2d6 (oculta)", "2d6 oculta sigilo", "2d6 solo para el DJ", "2d6 to GM"),
        *("2d6 whisper", "1d20 advantge", "4d6 drop lowest", "2d6 como Luis", "1d20 ataque 1d8 daño"),
        *("1d20 sigilo >= 15", "2d6 contra Luis: Fuerza"),
    ],
)
def test_what_may_be_an_order_never_becomes_a_label(typed):
    assert refusal_of(f"tirada {typed}").code == "dice.unclear_label"


@pytest.mark.parametrize("typed", ["2d6 + Fuerza", "2d6 - Fuerza bruta"])
def test_a_trait_in_the_sum_is_no_label(typed):
    assert refusal_of(f"tirada {typed}").code == "dice.unexpected"


@pytest.mark.parametrize(("dice", "asks"), [("2d6r1", True), ("2d6rr1", False), ("2d6ro1", False)])
def test_a_bare_r_asks_first(dice, asks):
    assert bool(dry_run(WORLD, [read(f"tirada {dice}")])[0].doubt) == asks
