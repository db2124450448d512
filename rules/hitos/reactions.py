"""What a roll's card offers its reader: an aspect in favour, one against, or refusing one."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

from rules.bearing import is_among
from rules.hitos.aspects import FREE, ON, REFUSE, REROLL, TARGET, USE_ASPECT, visible_aspects
from rules.hitos.attempts import Attempt
from rules.hitos.revision import roll_id, rolls_by
from rules.hitos.sheet import HitosWorld
from rules.hitos.throws import NAMES, SIDES, Lean, Throw
from rules.play import check
from rules.results import Roll, note
from rules.system import Reaction
from rules.tags.names import Named
from rules.tags.verbs import Clause, Command
from rules.world import Author, PastRoll


def reactions(world: HitosWorld, author: Author, past: PastRoll) -> list[Reaction]:
    """Each is tried against the rules, so whatever is offered goes through."""
    roller = past.roll.roller
    if roller not in world.cast_ids or roller not in author.knows:
        return []
    if not any(roll_id(revised.latest) == roll_id(past) for revised in rolls_by(world, roller)):
        return []
    on = f"#{roll_id(past)}"
    found: list[Reaction] = []
    # The GM could act for anyone, but a player's Drama is not theirs to spend with one tap.
    if roller in author.plays or (author.gm and world[roller].npc):
        found += _aspects(world, author, roller, None, past)
        if not check(world, Command(REFUSE, author, roller, values={ON: (on,)})):
            found.append(Reaction(note("hitos.offer.refuse", roller), roller, REFUSE.words.es, (f"en {on}",)))
    hinderers: list[str | None] = [id for id in world.cast_ids if id in author.plays]
    for actor in (None,) if author.gm else hinderers:
        found += _aspects(world, author, actor, roller, past)
    return found


def _aspects(
    world: HitosWorld, author: Author, actor: str | None, target: str | None, past: PastRoll
) -> Iterator[Reaction]:
    assert REROLL.words
    on, help = f"#{roll_id(past)}", note("hitos.help.against" if target else "hitos.help.favour")
    # An opposed roll has no difficulty, and its odds would give the other side's total away.
    known = replace(past.roll, parts=tuple(part for part in past.roll.parts if is_among(author, part.among)))
    odds = partial(_odds, known, Lean.AGAINST if target else Lean.FAVOUR) if past.roll.difficulty else None
    aspects = dict.fromkeys((*visible_aspects(world, author, target), *visible_aspects(world, author, actor)))
    for exhausting in (False, True):
        values: dict[Clause[Any], tuple[Any, ...]] = {ON: (on,)}
        clauses, code = [f"en {on}"], "hitos.offer.favour"
        if target:
            values[TARGET] = (Named(target),)
            clauses.append(f"contra #{target}")
            code = "hitos.offer.against"
        if exhausting:
            values[FREE] = (True,)
            clauses.append("agotar")
            code += ".exhaust"
        own = visible_aspects(world, author, actor) if exhausting else aspects
        if usable := tuple(one for one in own if not check(world, Command(USE_ASPECT, author, actor, one, values))):
            yield Reaction(
                note(code, actor),
                actor,
                USE_ASPECT.words.es,
                tuple(clauses),
                usable,
                NAMES,
                REROLL.words.es,
                help,
                odds,
            )


def _odds(roll: Roll, lean: Lean, again: Collection[str]) -> Fraction:
    old = Attempt.from_roll(roll)
    faces = [
        range(1, SIDES + 1) if name in again else (face,) for name, face in zip(NAMES, old.throw.faces, strict=True)
    ]
    outcomes = [replace(old, throw=Throw.of(throw), lean=lean).reading.outcome for throw in product(*faces)]
    return Fraction(sum(outcome.passed for outcome in outcomes), len(outcomes))
