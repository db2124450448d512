"""What stands beside the forms: a sample sheet, and the odds of each outcome."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from django.utils.translation import gettext as _

from characters.custom import page
from characters.custom.forms import TrialForm
from characters.custom.storage import bare
from posts.cards.verdicts import OUTCOMES
from posts.writing.forecast import percentage
from rulebook.labels import localized
from rules.custom.game import Check, Game, Sort, Verdict
from rules.custom.odds import chances
from rules.custom.sheet import Sheet, new_counters
from rules.custom.throws import FAILED, Stakes
from rules.refusals import Refused

# Each column of odds is worked out at every pause in the typing.
MOST_COLUMNS = 5


def sample_sheet(game: Game) -> dict[str, Any]:
    """That of a new character."""
    character = bare(Sheet(game))
    return page.context(
        replace(character, counters=new_counters(character)), {one.name: "…" for one in game.fields(Sort.TEXT)}
    )


def odds_table(check: Check, trial: TrialForm) -> dict[str, Any]:
    asked = trial.cleaned_data if trial.is_valid() else {}
    usual = {"value": 50 if check.rolls_under and "100" in check.dice else 3, "difficulty": check.difficulty or 0}
    value, difficulty = (usual[key] if asked.get(key) is None else asked[key] for key in usual)
    columns = [(_("Usual"), check.dice), *((localized(way.name), way.dice) for way in check.ways)][:MOST_COLUMNS]
    found = [_chances(Stakes(check, dice, value, difficulty)) for _name, dice in columns]
    verdicts = [*check.verdicts, *([FAILED] if any(FAILED in (one or ()) for one in found) else [])]

    def shares(*among: Verdict) -> list[str]:
        return [
            percentage(sum((one.get(each, Fraction()) for each in among), Fraction())) if one else "—" for one in found
        ]

    return {
        "value": value,
        "difficulty": difficulty if check.has_difficulty else None,
        "columns": [name for name, _dice in columns],
        "rows": [(localized(one.label) or OUTCOMES[one.outcome], shares(one)) for one in verdicts],
        "passing": shares(*(one for one in verdicts if one.outcome.passed)),
        "left_out": not all(found),
    }


def _chances(stakes: Stakes) -> dict[Verdict, Fraction] | None:
    try:
        return chances(stakes)
    except Refused:  # this value makes no dice
        return None
