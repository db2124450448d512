"""`[terror]`."""

from dataclasses import dataclass

from rules.common.clauses import check_all_alive, refs
from rules.dice import Dice
from rules.hitos.drama import check_declared_among
from rules.hitos.news import new_states
from rules.hitos.risks import warn_of_resistance_test
from rules.hitos.rolling import RULED_ROLL, roll_test
from rules.hitos.sheet import HitosWorld
from rules.hitos.stakes import ResistanceTest
from rules.hitos.throws import Amount
from rules.hitos.tracks import Side
from rules.refusals import Refusal
from rules.results import Figures, Line, Offer, Result, note
from rules.tags.kinds import OneOf
from rules.tags.verbs import Acting, Clause, Command, Verb
from rules.tags.who import Who
from rules.words import Words


@dataclass(frozen=True)
class Exposure:
    name: Words
    difficulty: int
    lesser: Amount
    greater: Amount
    # The cause of Degeneración that failing it shows.
    cause: str = ""

    def for_(self, id: str) -> ResistanceTest:
        return ResistanceTest(id, Side.MIND, self.lesser, self.greater, self.cause)


UNEASE = Words("desasosiego", "unease")
SHOCK = Words("estupor", "shock")
FEAR = Words("miedo", "fear")
EXPOSURES = (
    Exposure(UNEASE, 10, 0, 1),
    Exposure(SHOCK, 15, 1, "m"),
    Exposure(FEAR, 15, "m", "M"),
    Exposure(Words("pánico", "panic"), 20, "C", "CM"),
    Exposure(Words("horror", "horror"), 25, "M", "mCM", cause="contact"),
)
EXPOSURE: Clause[Exposure] = Clause(
    "exposure",
    None,
    OneOf(
        Words("desasosiego, estupor, miedo, pánico u horror", "unease, shock, fear, panic or horror"),
        lambda names: EXPOSURES,
        lambda exposure: exposure.name,
    ),
    required=True,
)


def _check(world: HitosWorld, command: Command) -> Refusal | None:
    tested = [character.id for character in command.subject.of(world) if not character.sheet.down]
    return check_all_alive(world, command.subject) or check_declared_among(world, command, tested)


def _warn(world: HitosWorld, command: Command) -> Refusal | None:
    exposure = command[EXPOSURE]
    stakes = (exposure.for_(one.id) for one in command.subject.of(world) if not one.sheet.down)
    return warn_of_resistance_test(world, command, stakes, exposure.difficulty)


def _terrify(world: HitosWorld, command: Command, dice: Dice) -> tuple[HitosWorld, Result]:
    before, exposure, figures = world, command[EXPOSURE], Figures()
    lines: list[Line] = []
    offers: list[Offer] = []
    for character in command.subject.of(world):
        if character.sheet.down:
            lines.append(note("hitos.passed_over", character.id))
            continue
        world, applied = roll_test(
            world, exposure.for_(character.id), exposure.name, exposure.difficulty, dice, command
        )
        lines += applied.lines
        offers += applied.offers
        figures = applied.figures
    title = note("hitos.terror", targets=refs(before, command.subject), exposure=exposure.name)
    return world, Result(title, new_states(before, world, points=True), tuple(lines), figures, offers=tuple(offers))


TERROR = Verb(
    "terror",
    Words("terror", "terror"),
    _check,
    _terrify,
    subject=Who(),
    clauses=(EXPOSURE, *RULED_ROLL),
    gm_only=True,
    warning=_warn,
    # Whoever answers a request for it may declare an aspect.
    acting=Acting.MAYBE,
    example=Words("terror todos, miedo", "terror all, fear"),
    even_dead=True,
    requestable=True,
)
