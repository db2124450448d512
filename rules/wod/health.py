"""The health track, as a state machine: wounds move it one way and healing the other."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from rules.words import Words


class Wound(StrEnum):
    """Its value is its mark on the track."""

    BASHING = "/"
    LETHAL = "X"
    AGGRAVATED = "*"


class State(StrEnum):
    OK = "ok"
    REELING = "reeling"
    UNCONSCIOUS = "unconscious"
    DYING = "dying"
    STABLE = "stable"
    DEAD = "dead"


class Care(StrEnum):
    NONE = "none"
    FIRST_AID = "first-aid"
    HOSPITAL = "hospital"


# How many wounds of each kind one blow deals.
WoundCounts = Mapping[Wound, int]

LIGHTEST_FIRST = "/X*"
WOUND_NAMES = {
    Wound.BASHING: Words("contundente", "bashing", ("contundentes",)),
    Wound.LETHAL: Words("letal", "lethal", ("letales",)),
    Wound.AGGRAVATED: Words("agravado", "aggravated", ("agravados", "agravada", "agravadas")),
}

# The states that go with each mark in the last box. A track that has just come to it takes the first.
STATES = {
    "": (State.OK,),
    Wound.BASHING: (State.REELING, State.UNCONSCIOUS),
    Wound.LETHAL: (State.DYING, State.STABLE),
    Wound.AGGRAVATED: (State.DEAD,),
}
CAN_ACT = (State.OK, State.REELING)

HOURS_TO_HEAL = {
    Wound.BASHING: {Care.NONE: 12, Care.FIRST_AID: 6, Care.HOSPITAL: 3},
    Wound.LETHAL: {Care.NONE: 48, Care.FIRST_AID: 24, Care.HOSPITAL: 12},
    Wound.AGGRAVATED: {Care.NONE: 168, Care.FIRST_AID: 168, Care.HOSPITAL: 84},
}
# With the switch `wound_penalties`: by the number of empty boxes.
PENALTIES = {2: -1, 1: -2, 0: -3}


@dataclass(frozen=True)
class Health:
    track: str = ""  # worst first, with no empty boxes
    state: State = State.OK
    care: Care = Care.NONE
    progress: Fraction = Fraction(0)  # of the rightmost box


def in_order(track: str) -> str:
    return "".join(sorted(track, key=LIGHTEST_FIRST.index, reverse=True))


def state_of(track: str, boxes: int, was: State = State.OK) -> State:
    states = STATES[track[-1] if len(track) >= boxes else ""]
    return was if was in states else states[0]


def _with_wounds(track: str, boxes: int, wounds: WoundCounts) -> str:
    for wound in Wound:
        for _ in range(wounds.get(wound, 0)):
            if len(track) < boxes:
                track = in_order(track + wound)
            elif track[-1] == Wound.AGGRAVATED:
                return track
            else:
                # The lightest mark gives way to a worse wound, or else worsens one step.
                worse = max(LIGHTEST_FIRST.index(wound), LIGHTEST_FIRST.index(track[-1]) + 1)
                track = in_order(track[:-1] + LIGHTEST_FIRST[worse])
    return track


def hurt(health: Health, boxes: int, wounds: WoundCounts) -> Health:
    """Any new wound ends care, zeroes progress and sets the stable bleeding again."""
    if not any(wounds.values()):
        return health
    track = _with_wounds(health.track, boxes, wounds)
    return Health(track, state_of(track, boxes, State.DYING if health.state is State.STABLE else health.state))


def resized(health: Health, boxes: int) -> Health:
    """The same marks on a track of this length. Those that no longer fit are marked again."""
    marks = in_order(health.track)
    if not marks:
        return Health()
    track = _with_wounds(marks[:boxes], boxes, {wound: marks[boxes:].count(wound) for wound in Wound})
    return replace(health, track=track, state=state_of(track, boxes, health.state))


def _healed_to(health: Health, track: str) -> Health:
    """Any box healed empties the last one, so whoever lives is `ok`."""
    if track == health.track:
        return health
    return Health(track, State.OK, health.care if track else Care.NONE)


def cleared(health: Health, count: int, wound: Wound | None = None) -> Health:
    """Wipe the rightmost wounds, or those of one kind."""
    track = health.track.replace(wound, "", count) if wound else health.track[: max(0, len(health.track) - count)]
    return _healed_to(health, track)


def _minutes_a_box(health: Health) -> int:
    return 60 * HOURS_TO_HEAL[Wound(health.track[-1])][health.care]


def minutes_to_next_box(health: Health) -> Fraction | None:
    """None for whoever is not healing."""
    if not health.track or health.state in (State.DYING, State.DEAD):
        return None
    return (1 - health.progress) * _minutes_a_box(health)


def minutes_to_heal(health: Health) -> Fraction:
    """Until the last box clears, with the present care."""
    wait = minutes_to_next_box(health)
    return Fraction(0) if wait is None else wait + minutes_to_heal(cleared(health, 1))


def rested(health: Health, minutes: int) -> Health:
    left = Fraction(minutes)
    while (needed := minutes_to_next_box(health)) is not None:
        if left < needed:
            return replace(health, progress=health.progress + left / _minutes_a_box(health))
        left -= needed
        health = cleared(health, 1)
    return health


def condition(health: Health, boxes: int) -> str:
    """What anyone can tell by looking: a state, or how badly someone who is `ok` is hurt."""
    if health.state is not State.OK:
        return health.state.value
    if not health.track:
        return "unhurt"
    if 2 * len(health.track) > boxes:
        return "badly_hurt"
    return "bruised" if health.track[0] == Wound.BASHING else "hurt"
