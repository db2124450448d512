"""What the check from the sheet has in every system, and the blind roll behind `[percibir]`."""

from collections.abc import Callable
from typing import Any

from rules.common.clauses import NOTICE, REFLEXIVE, check_alive, check_not_self
from rules.dice import Dice
from rules.refusals import Refusal
from rules.results import Figures, Ref, Result, Roll, note
from rules.system import System
from rules.tags.kinds import Kind
from rules.tags.verbs import Clause, Command, GmVerb, Verb
from rules.words import Words
from rules.world import World

OPPOSING = Words("Oposición", "Opposing")


def is_action(command: Command) -> bool:
    """Whether the check takes the round's action."""
    return bool(command.actor_id) and not command.has(REFLEXIVE) and not command.answers


def check_other(world: World[Any], command: Command, id: str) -> Refusal | None:
    """An opponent, or whoever is helped, is someone else and alive."""
    return check_not_self(command, id) or check_alive(world, id)


def notice_verb(
    check_for: Callable[[World[Any], Command, str], Refusal | None],
    roll_for: Callable[[World[Any], Command, str, Dice], Roll],
    subject: Kind[Any],
    clauses: tuple[Clause[Any], ...],
    example: Words,
    spelled: Callable[[Any], Words] | None = None,
) -> Verb:
    """Each player character who can act rolls. `spelled` names the traits on the card, if not as a tag would.

    The system words its own notes `notice`, `noticed` and `unnoticed`.
    """

    def awake(world: World[Any]) -> list[str]:
        return [one.id for one in world.players if world.system.can_act(one)]

    def check(world: World[Any], command: Command) -> Refusal | None:
        return next(filter(None, (check_for(world, command, id) for id in awake(world))), None)

    def resolve(world: World[Any], command: Command, dice: Dice) -> tuple[World[Any], Result]:
        key, traits = System.of(world).key, command.subject
        rolls = tuple(roll_for(world, command, id, dice) for id in awake(world))
        readers = tuple(roll.roller for roll in rolls if roll.roller and roll.outcome and roll.outcome.passed)
        gist = note(f"{key}.noticed", targets=tuple(map(Ref, readers))) if readers else note(f"{key}.unnoticed")
        what = spelled(traits) if spelled else Words.each(lambda language: subject.write(traits, language))
        figures = Figures.of(rolls[-1]) if rolls else Figures()
        return world, Result(note(f"{key}.notice", what=what), (gist,), rolls, figures, readers=readers)

    return GmVerb("notice", NOTICE, check, resolve, subject, clauses, example=example)
