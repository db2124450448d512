"""Applying a roll's stake to the sheets, for a new roll or for one that an aspect revises."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.hitos.attempts import Attempt, TrackChange
from rules.hitos.degeneration import offer_point, offered_tag
from rules.hitos.news import set_track, total_note, who_sees_totals
from rules.hitos.scores import HARMS, immunity
from rules.hitos.sheet import Help, HitosWorld
from rules.hitos.stakes import HELP_GIVEN, Blow, Contest, Effect, Helping, ResistanceTest, TrackStake
from rules.results import Figures, Line, Note, Offer, Roll, note


@dataclass(frozen=True)
class AppliedRoll:
    """One roll and what came of it, as pieces of a card."""

    roll: Roll
    notes: tuple[Note, ...] = ()
    # For the card's one line, when the card is about this roll.
    gist: tuple[Note, ...] = ()
    damage: int | None = None
    offers: tuple[Offer, ...] = ()
    withdraws: tuple[str, ...] = ()
    # The lines of an entry's tags, run again by a revision.
    later: tuple[Line, ...] = ()

    @property
    def lines(self) -> tuple[Line, ...]:
        return (self.roll, *self.notes, *self.later)

    @property
    def figures(self) -> Figures:
        return Figures.of(self.roll, self.damage)


def apply(
    world: HitosWorld, attempt: Attempt, *, instead_of: Attempt | None = None, kept: Iterable[int] | None = None
) -> tuple[HitosWorld, AppliedRoll]:
    stake = attempt.stake
    if isinstance(stake, TrackStake):
        return _on_track(world, attempt, stake, instead_of, kept)
    roll = attempt.as_roll(kept=kept)
    gist: tuple[Note, ...] = (total_note(world, roll),)
    if isinstance(stake, Contest):
        gist += (note("hitos.rival_total", stake.rival, who_sees_totals(world, stake.rival), total=stake.total),)
    elif isinstance(stake, Helping):
        given = Help(attempt.roller, HELP_GIVEN[attempt.reading.outcome], stake.event)
        if not instead_of:
            world = world.change(stake.helped, help=(*world[stake.helped].sheet.help, given))
        elif help_waits(world, attempt.roller, stake):
            waiting = world[stake.helped].sheet.help
            world = world.change(stake.helped, help=tuple(given if h.helper == given.helper else h for h in waiting))
        else:
            return world, AppliedRoll(roll, gist=gist)
        gist += (note("hitos.help_waits", stake.helped, bonus=f"{given.bonus:+}"),)
    return world, AppliedRoll(roll, gist=gist)


def help_waits(world: HitosWorld, helper: str, stake: Helping) -> bool:
    return any((help.helper, help.event) == (helper, stake.event) for help in world[stake.helped].sheet.help)


def untouched(world: HitosWorld, stake: TrackStake, footprint: TrackChange) -> bool:
    """Whether the track is as the roll left it. An edit of Fortaleza can change its state without touching it."""
    sheet = world[stake.patient].sheet
    same_state = sheet.stage(stake.side) == footprint.after.stage(footprint.size)
    return same_state and sheet.track(stake.side).version == footprint.version


def _on_track(
    world: HitosWorld, attempt: Attempt, stake: TrackStake, instead_of: Attempt | None, kept: Iterable[int] | None
) -> tuple[HitosWorld, AppliedRoll]:
    sheet = world[stake.patient].sheet
    now, size = sheet.track(stake.side), sheet.size(stake.side)
    old = (instead_of and instead_of.footprint) or TrackChange(now, now, size, now.version)
    fresh = untouched(world, stake, old)
    effect = stake.effect(old.before, old.size, attempt.reading)
    if isinstance(stake, Blow | ResistanceTest) and (immune := immunity(world, stake.patient, HARMS[stake.side])):
        effect = Effect(old.before, damage=0, gist=(immune,))
    track = now.corrected(old.after, effect.track, size) if instead_of else effect.track
    world, changes = set_track(world, stake.patient, stake.side, track)

    version = world[stake.patient].sheet.track(stake.side).version if fresh else None
    roll = replace(attempt, footprint=replace(old, after=effect.track, version=version)).as_roll(kept=kept)
    gist = (total_note(world, roll), *effect.gist)
    offered = instead_of and stake.effect(old.before, old.size, instead_of.reading).cause
    offers = offer_point(world[stake.patient], effect.cause) if effect.cause and not offered else ()
    withdraws = (offered_tag(stake.patient, offered),) if offered and not effect.cause else ()
    return world, AppliedRoll(roll, (*effect.notes, *changes), gist, effect.damage, offers, withdraws)
