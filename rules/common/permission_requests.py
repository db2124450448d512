"""Asking the GM to allow a tag that `forzar` would get through, such as an action out of turn."""

from dataclasses import replace

from rules.dice import LowDice
from rules.play import DryRun, Step, play
from rules.results import Offer, Result, note
from rules.tags.names import Named
from rules.tags.verbs import AS, FORCE, HIDDEN, Command
from rules.tags.who import by_id
from rules.tags.writing import write_tag
from rules.words import Words

PERMISSION_REQUEST = "plea"


def can_ask_permission(run: DryRun) -> bool:
    """Not for a revision: by the time the GM answers, it might mean another roll."""
    command = run.low.command
    if not run.refusal or command.author.gm or not command.actor_id:
        return False
    [forced] = play(run.low.before, [_forced(command)], LowDice())
    return not forced.result.no_effect and forced.result.revises is None


def permission_request(run: DryRun) -> Step:
    """A card that changes nothing, and offers the GM the same tag with `forzar`."""
    command, world = run.low.command, run.low.before
    forced = _forced(command)
    # By id, since it will be read with the GM's names, among which the player's might mean someone else.
    values = {clause: by_id(value) for clause, value in {**forced.values, AS: (Named(command.actor),)}.items()}
    # The answer has the same readers as this card, so it need not be hidden again.
    values.pop(HIDDEN, None)
    tag = write_tag(replace(forced, subject=by_id(command.subject), values=values), "es")
    what = Words.each(lambda language: write_tag(command, language))
    offer = Offer(None, tag, note("plea.offer", what=what))
    result = Result(
        note(PERMISSION_REQUEST, command.actor),
        offers=(offer,),
        readers=(command.actor,),
        verb=PERMISSION_REQUEST,
        actor=command.actor,
    )
    return Step(command, world, world, result)


def _forced(command: Command) -> Command:
    return replace(command, values={**command.values, FORCE: (True,)})
