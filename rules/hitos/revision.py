"""Finding the roll that an aspect means, as it now stands, and reading it again."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.hitos.attempts import Attempt
from rules.hitos.effects import AppliedRoll, apply, help_waits, untouched
from rules.hitos.sheet import HitosWorld
from rules.hitos.stakes import Contest, Helping, TrackStake
from rules.refusals import Refusal, refusal, refused
from rules.results import Ref, note
from rules.tags.names import pick
from rules.words import Words
from rules.world import PastRoll

A_LABEL = Words("el motivo de una tirada reciente", "the label of a recent roll")


def roll_id(past: PastRoll) -> str:
    return f"{past.event}-{past.index}"


@dataclass(frozen=True)
class RevisedRoll:
    """A roll with its revisions so far."""

    origin: str
    latest: PastRoll
    label: str
    blind: bool
    recent: bool

    @property
    def attempt(self) -> Attempt:
        return Attempt.from_roll(self.latest.roll)


def rolls_by(world: HitosWorld, roller: str) -> list[RevisedRoll]:
    """Oldest first. A revision keeps its roll's place, so it does not make that roll the last."""
    found: list[RevisedRoll] = []
    for past in world.past:
        if past.roll.roller != roller:
            continue
        if not (origin := past.roll.inputs.get("origin")):
            found.append(RevisedRoll(roll_id(past), past, past.label, past.blind, past.recent))
        elif places := [at for at, revised in enumerate(found) if revised.origin == origin]:
            found[places[-1]] = replace(found[places[-1]], latest=past)
        else:
            # Its first roll is too old to have been loaded.
            found.insert(0, RevisedRoll(origin, past, past.label, past.blind, recent=False))
    return found


def find_roll(world: HitosWorld, roller: str, which: str | None) -> RevisedRoll:
    """The last roll, or a recent one by its label or `#id`. Raises Refused."""
    found = rolls_by(world, roller)
    if not found:
        raise refused("hitos.no_roll", who=Ref(roller))
    if which is None:
        return found[-1]
    within_reach = [revised for revised in found if revised.recent or revised is found[-1]]
    for revised in within_reach:
        if which in (f"#{revised.origin}", f"#{roll_id(revised.latest)}"):
            return revised
    labelled = {revised.label: revised for revised in within_reach if revised.label}
    if not labelled or (which.startswith("#") and which not in labelled):
        raise refused("hitos.roll_too_old", who=Ref(roller))
    return labelled[pick(which, ((label, label) for label in labelled), A_LABEL)]


def check_revisable(world: HitosWorld, attempt: Attempt, *, forced: bool) -> Refusal | None:
    """Refuses if what the roll affected has changed since: the track, or the waiting help."""
    stake = attempt.stake
    forced = forced or world.flashback  # a flashback stores no changes
    if isinstance(stake, Helping):
        if stake.helped not in world.characters or not (forced or help_waits(world, attempt.roller, stake)):
            return refusal("hitos.help_gone")
    elif isinstance(stake, TrackStake):
        assert attempt.footprint
        if stake.patient not in world.characters or not (forced or untouched(world, stake, attempt.footprint)):
            return refusal("hitos.track_changed")
    return None


def revise(
    world: HitosWorld, revised: RevisedRoll, new: Attempt, kept: Iterable[int]
) -> tuple[HitosWorld, AppliedRoll]:
    """Replace the effects of the earlier dice with those of the new ones."""
    old, new = revised.attempt, replace(new, origin=revised.origin)
    if isinstance(new.stake, Contest):
        new = replace(new, stake=_current_contest(world, revised, new.stake))
    world, applied = apply(world, new, instead_of=old, kept=kept)
    earlier = note("hitos.earlier", old.roller, faces=" · ".join(map(str, old.throw.faces)))
    return world, replace(applied, notes=(earlier, *applied.notes))


def _current_contest(world: HitosWorld, revised: RevisedRoll, contest: Contest) -> Contest:
    """The other side is not rolled again, but it may have used an aspect of its own."""
    event = revised.origin.rpartition("-")[0]
    for other in reversed(rolls_by(world, contest.rival)):
        if other.origin.rpartition("-")[0] == event:
            return replace(contest, rank=other.attempt.throw.rank, total=other.attempt.total)
    return contest
