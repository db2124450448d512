"""The rulebook's modifiers in the figures that Hitos works out ahead."""

from fractions import Fraction

from rules.hitos.prognosis import prognosis
from rules.hitos.reactions import reactions
from rules.hitos.tracks import Track
from tests.rules.book.stage import Stage


def test_a_prognosis_counts_the_conditions_that_outlast_a_week():
    def weeks(*tags):
        stage = Stage("[conditions.Fiebre]\nmodifiers = { Aguante = -3 }", "hitos")
        stage.world = stage.world.change("luis", body=Track(13))
        for tag in tags:
            stage.play("GM", tag)
        [said] = prognosis(stage.world, "luis")
        return said.params.get("said", said).params["most"]

    assert weeks("estado Luis, Fiebre") > weeks() == weeks("estado Luis, Fiebre, 2 días")


def test_an_aspects_odds_leave_out_a_modifier_that_their_reader_does_not_know():
    def odds(condition):
        stage = Stage(f"[conditions.Gafe]\n{condition}", "hitos")
        stage.play("GM", "estado Ana, Gafe")
        stage.play("Ana", "tirada Voluntad, dif 12", 2, 3, 4)
        return [reactions(stage.world, stage.author(who), stage.world.past[-1])[0].odds("mCM") for who in ("Ana", "GM")]

    harmless, known = odds("text = 'Nada.'"), odds("modifiers = { rolls = -3 }")
    assert Fraction(0) < known[0] < harmless[0]
    assert odds("modifiers = { rolls = -3 }\nsecret_from_bearer = true") == [harmless[0], known[1]]
