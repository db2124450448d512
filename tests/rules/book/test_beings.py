from dataclasses import replace
from fractions import Fraction
from math import comb

import pytest

from rules import limits
from rules.book import BadBook, Being, read_book, read_entry, read_toml, write_entry
from rules.dice import LowDice
from rules.effects.checking import mistakes_in
from rules.effects.scripts import Run
from rules.results import Outcome
from rules.systems import SYSTEMS
from rules.wod.beings import become
from tests.rules.book.stage import Stage

MAGE = """
[beings.Mago]
spells = "Arcanos"
groups.Arcanos = { dots = 3 }
traits = { Gnosis = { starts = 1 }, Fuerzas = { en = "Forces", group = "Arcanos", starts = 2 } }
counters.Mana = { trait = "Gnosis", most = [10, 11] }
"""


def stage_of(toml):
    stage = Stage(toml)
    stage.world = become(stage.world, stage.ids["Ana"], stage.world.book.all(Being)[0])[0]
    return stage


def test_a_being_is_written_as_it_was_read():
    [being] = read_toml(MAGE).entries
    assert read_entry("beings", *write_entry(being)) == being


@pytest.mark.parametrize(
    ("values", "field", "code"),
    [
        ({"traits": {"Luna": {"group": "Dones"}}}, "traits.Luna", "being.no_group"),
        ({"traits": {"Luna": {"starts": 6}}}, "traits.Luna", "being.starts_too_high"),
        ({"traits": {"Luna": {"coste": 6}}}, "traits", "book.wrong_value"),
        ({"traits": {"Lu[na": {}}}, "traits", "book.name_marks"),
        ({"traits": {"Luna": {}}, "counters": {"luna": {}}}, "traits", "book.twice"),
        ({"traits": {"Fuerza": {}}}, "traits", "being.standard_name"),
        ({"counters": {"Voluntad": {}}}, "counters", "being.standard_name"),
        ({"counters": {"Esencia": {"trait": "Instinto"}}}, "counters.Esencia", "being.no_trait"),
        ({"counters": {"Esencia": {"most": [10, 11]}}}, "counters.Esencia", "being.amounts"),
        ({"groups": {"Dones": {}}, "spells": "Dones"}, "spells", "being.spells_need_fuel"),
        ({"picks": 1}, "picks", "being.few_choices"),
        ({"body": ["flies"]}, "body", "book.wrong_value"),
        ({"powers": ["Aullar"]}, "powers", "name.unknown"),
        ({"felled": "Letargo"}, "felled", "name.unknown"),
        ({"each_day": "[tiempo 1 día]"}, "each_day", "book.verb_not_allowed"),
        ({"each_day": "[curar yo, 1, si {objetivo.Fuerza}]"}, "each_day", "book.no_target"),
    ],
)
def test_a_mistake_names_its_field(values, field, code):
    try:
        book = read_book({"beings": {"Lobo": values}})
        mistakes = mistakes_in(book.entries, book, SYSTEMS["wod"])
    except BadBook as error:
        mistakes = error.mistakes
    assert [(one.field, one.cause.code) for one in mistakes] == [(field, code)]


def test_a_spell_is_an_entrys_roll_and_never_one_of_its_tags():
    book = read_toml(f'{MAGE}\n[powers.Eco]\nsuccess = "[hechizo Fuerzas]"\n[powers.Rayo]\nspell = "Vida"')
    found = mistakes_in(book.entries, book, SYSTEMS["wod"])
    assert [(one.field, one.cause.code) for one in found] == [
        ("success", "book.verb_not_allowed"),
        ("spell", "name.nearest"),
    ]


def test_a_name_from_a_sheet_may_be_a_spells_clause():
    stage = stage_of(f'{MAGE}\n[powers.Herramienta]\nsuccess = "[recuperar yo, Maná, 1]"')
    stage.play("Ana", "gastar Maná, 2")
    stage.play("Ana", "usar Herramienta")
    assert stage["Ana"].counters[0].value == 9


def test_the_odds_of_a_vulgar_spell_count_what_paradox_takes():
    stage = stage_of(MAGE)
    result, miss = stage.play("Ana", "hechizo Fuerzas, vulgar, testigos", dice=LowDice()), Fraction(7, 10)
    # Three Paradox dice against a pool of three. A success is followed by another three times in thirty.
    one, two = Fraction(3, 10) * Fraction(9, 10), Fraction(3, 10) * Fraction(1, 10) * Fraction(9, 10)
    lost = [miss**3, 3 * one * miss**2, comb(3, 2) * one**2 * miss + 3 * two * miss**2]
    expected = sum(share * (1 - miss ** (3 - count)) for count, share in enumerate(lost)) + (1 - sum(lost)) / 10
    assert stage.world.system.odds(result) == expected
    outcomes = stage.world.system.book.outcome_odds(stage.world, result)
    assert (sum(outcomes.values()), outcomes[Outcome.BOTCH]) == (1, (1 - sum(lost)) / 10)
    contained = stage.play("Ana", "hechizo Fuerzas, vulgar, contener", dice=LowDice())
    assert stage.world.system.odds(contained) == 1 - miss**3


def test_days_that_roll_dice_have_a_limit_for_each_post():
    stage = stage_of('[beings.Lobo]\neach_day = "[tirada 1d6]"')
    most = limits.DAY_TAGS_A_POST // 8
    assert stage.refusal("GM", f"tiempo {most + 1} días") == "timed.days"
    assert len(stage.play("GM", f"tiempo {most} días", dice=LowDice()).rolls) == most
    assert stage.refusal("GM", "tiempo 1 día") == "timed.days"
    assert stage.refusal("GM", "tiempo 1 año, para Luis") is None


def test_a_day_without_dice_is_not_played_again_after_its_trial(monkeypatch):
    stage, days, play = stage_of('[beings.Lobo]\neach_day = "[px yo, +1]"'), [], Run.play
    monkeypatch.setattr(Run, "play", lambda *args, **more: days.append(play(*args, **more)))
    stage.play("GM", "tiempo 3 días")
    assert (len(days), stage["Ana"].xp) == (3, 3)


def test_rounds_have_a_limit_too():
    stage = Stage('[conditions.Eco]\neach_round = "[curar yo, 1] [curar yo, 1]"')
    stage.play("GM", "estado Ana, Eco")
    stage.world = replace(stage.world, timed_tags=limits.ROUND_TAGS_A_POST - 3)
    stage.play("GM", "turno")
    assert stage.refusal("GM", "turno") == "timed.rounds"
