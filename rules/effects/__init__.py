"""What the entries of a rulebook do, in every system."""

from rules.effects import things
from rules.effects.conditions import SET_CONDITION
from rules.effects.creatures import SPAWN
from rules.effects.durations import timed
from rules.effects.powers import use_verb
from rules.effects.tables import ROLL_TABLE
from rules.tags.verbs import Verb


def with_book(verbs: tuple[Verb, ...], check: Verb, *, requestable: bool = False) -> tuple[Verb, ...]:
    """A system's verbs and the rulebook's. With `requestable`, `[pedir]` can ask for the use of a power."""
    return (*map(timed, verbs), use_verb(check, requestable), SET_CONDITION, *things.VERBS, ROLL_TABLE, SPAWN)
