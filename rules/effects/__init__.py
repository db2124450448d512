"""What the entries of a rulebook do, in every system."""

from dataclasses import replace
from typing import Any

from rules.effects import things
from rules.effects.conditions import SET_CONDITION
from rules.effects.creatures import SPAWN
from rules.effects.durations import timed
from rules.effects.handouts import HAND_OUT
from rules.effects.powers import use_verb
from rules.effects.tables import ROLL_TABLE
from rules.tags.verbs import Clause, Verb


def with_book(
    verbs: tuple[Verb, ...], check: Verb, *, requestable: bool = False, for_spells: tuple[Clause[Any], ...] = ()
) -> tuple[Verb, ...]:
    """A system's verbs and the rulebook's. With `requestable`, `[pedir]` can ask for the use of a power.

    `[usar]` takes the check's clauses, and those `for_spells`.
    """
    use = use_verb(check, requestable)
    return (
        *map(timed, verbs),
        replace(use, clauses=(*use.clauses, *for_spells)),
        SET_CONDITION,
        *things.VERBS,
        ROLL_TABLE,
        SPAWN,
        HAND_OUT,
    )
