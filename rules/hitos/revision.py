"""Finding the roll that an aspect means, as it now stands, and reading it again."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.dice import Dice
from rules.effects import replaying
from rules.effects.rolls import values_of
from rules.hitos.attempts import Attempt
from rules.hitos.effects import AppliedRoll, apply, help_waits, untouched
from rules.hitos.sheet import HitosWorld
from rules.hitos.stakes import Contest, Helping, TrackStake
from rules.refusals import Refusal, refusal, refused
from rules.results import Ref, note
from rules.tags.names import pick
from rules.tags.verbs import Command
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
        if past.roll.roller != roller or replaying.is_undone(world, past.roll):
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


def check_revisable(world: HitosWorld, revised: RevisedRoll, *, forced: bool) -> Refusal | None:
    """Refuses if what the roll affected has changed since: the track, the waiting help, or what an entry did."""
    if record := _record(world, revised):
        tests = {roll_id(past) for past in world.past if replaying.was_called_by(record, past.roll)}
        if any(past.roll.inputs.get("origin") in tests for past in world.past):
            return refusal("entry.changed_since")
        return replaying.check_unchanged(world, record)
    attempt = revised.attempt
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
    world: HitosWorld, revised: RevisedRoll, new: Attempt, kept: Iterable[int], command: Command, dice: Dice
) -> tuple[HitosWorld, AppliedRoll]:
    """Replace the effects of the earlier dice with those of the new ones."""
    old, new = revised.attempt, replace(new, origin=revised.origin)
    # The other side is not rolled again, but it may have used an aspect of its own.
    other = _other_side(world, revised)
    if other and isinstance(new.stake, Contest):
        new = replace(new, stake=replace(new.stake, rank=other.attempt.throw.rank, total=other.attempt.total))
    world, applied = apply(world, new, instead_of=old, kept=kept)
    earlier = note("hitos.earlier", old.roller, faces=" · ".join(map(str, old.throw.faces)))
    applied = replace(applied, notes=(earlier, *applied.notes))
    if not (record := _record(world, revised)):
        return world, applied
    user = new
    if other and isinstance(stake := other.attempt.stake, Contest) and not stake.wins_ties:
        user = replace(other.attempt, stake=replace(stake, rank=new.throw.rank, total=new.total))
    values = values_of(user.as_roll(), user.stake.total if isinstance(user.stake, Contest) else None)
    run, again = replaying.replay(world, record, user.reading.outcome, values, command, dice)
    undone = [note("entry.undone")] if record.changes or record.arrivals or record.handed else []
    return run.world, replace(
        applied,
        roll=replaying.with_record(applied.roll, again),
        notes=(*applied.notes, *undone),
        later=tuple(run.lines),
        gist=(*applied.gist, *run.gist),
        damage=run.damage,
        offers=tuple(run.offers),
        withdraws=record.offers,
    )


def _record(world: HitosWorld, revised: RevisedRoll) -> replaying.Record | None:
    """What an entry last did because of this roll, or of the roll that it opposes."""
    sides = filter(None, (revised, _other_side(world, revised)))
    records = filter(None, (replaying.record_of(side.latest.roll) for side in sides))
    return max(records, key=lambda record: record.serial, default=None)


def _other_side(world: HitosWorld, revised: RevisedRoll) -> RevisedRoll | None:
    """In an opposed roll's event, the side that wins ties comes just after the other."""
    if not isinstance(contest := revised.attempt.stake, Contest):
        return None
    event, _, index = revised.origin.rpartition("-")
    origin = f"{event}-{int(index) + (-1 if contest.wins_ties else 1)}"
    return next((other for other in reversed(rolls_by(world, contest.rival)) if other.origin == origin), None)
