"""Finding the roll that an aspect means, as it now stands, and reading it again."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.hitos.attempts import Attempt
from rules.hitos.effects import Played, apply, help_waits, untouched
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
class Standing:
    """A roll with its revisions so far."""

    origin: str
    latest: PastRoll
    label: str
    blind: bool
    recent: bool

    @property
    def attempt(self) -> Attempt:
        return Attempt.from_roll(self.latest.roll)


def standings(world: HitosWorld, roller: str) -> list[Standing]:
    """Oldest first. A revision keeps its roll's place, so it does not make that roll the last."""
    found: list[Standing] = []
    for past in world.past:
        if past.roll.roller != roller:
            continue
        if not (origin := past.roll.inputs.get("origin")):
            found.append(Standing(roll_id(past), past, past.label, past.blind, past.recent))
        elif places := [at for at, standing in enumerate(found) if standing.origin == origin]:
            found[places[-1]] = replace(found[places[-1]], latest=past)
        else:
            # Its first roll is too old to have been loaded.
            found.insert(0, Standing(origin, past, past.label, past.blind, recent=False))
    return found


def find_roll(world: HitosWorld, roller: str, which: str | None) -> Standing:
    """The last roll, or a recent one by its label or `#id`. Raises Refused."""
    found = standings(world, roller)
    if not found:
        raise refused("hitos.no_roll", who=Ref(roller))
    if which is None:
        return found[-1]
    within_reach = [standing for standing in found if standing.recent or standing is found[-1]]
    for standing in within_reach:
        if which in (f"#{standing.origin}", f"#{roll_id(standing.latest)}"):
            return standing
    labelled = {standing.label: standing for standing in within_reach if standing.label}
    if not labelled or (which.startswith("#") and which not in labelled):
        raise refused("hitos.roll_too_old", who=Ref(roller))
    return labelled[pick(which, ((label, label) for label in labelled), A_LABEL)]


def overtaken(world: HitosWorld, attempt: Attempt, *, forced: bool) -> Refusal | None:
    """Whether play has since built on what the roll did, or could have done."""
    stake = attempt.stake
    forced = forced or world.flashback  # which keeps nothing that could be built on
    if isinstance(stake, Helping):
        if stake.helped not in world.characters or not (forced or help_waits(world, attempt.roller, stake)):
            return refusal("hitos.help_gone")
    elif isinstance(stake, TrackStake):
        assert attempt.footprint
        if stake.patient not in world.characters or not (forced or untouched(world, stake, attempt.footprint)):
            return refusal("hitos.track_changed")
    return None


def revise(world: HitosWorld, standing: Standing, new: Attempt, kept: Iterable[int]) -> tuple[HitosWorld, Played]:
    """Put the new reading's effects in place of the old one's."""
    old, new = standing.attempt, replace(new, origin=standing.origin)
    if isinstance(new.stake, Contest):
        new = replace(new, stake=_as_it_stands(world, standing, new.stake))
    world, played = apply(world, new, instead_of=old, kept=kept)
    earlier = note("hitos.earlier", old.roller, faces=" · ".join(map(str, old.throw.faces)))
    return world, replace(played, notes=(earlier, *played.notes))


def _as_it_stands(world: HitosWorld, standing: Standing, contest: Contest) -> Contest:
    """The other side is not rolled again, but it may have used an aspect of its own."""
    event = standing.origin.rpartition("-")[0]
    for other in reversed(standings(world, contest.rival)):
        if other.origin.rpartition("-")[0] == event:
            return replace(contest, rank=other.attempt.throw.rank, total=other.attempt.total)
    return contest
