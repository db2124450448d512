"""The combat verbs that attack nobody: dodge, run, aim, stand and escape."""

from dataclasses import replace

from rules import bearing, reach
from rules.common import moving
from rules.common.checks import check_other
from rules.common.turns import check_joined
from rules.dice import Dice
from rules.refusals import Refusal, refusal
from rules.results import Figures, Line, Note, Ref, Result, Sight, note
from rules.tags.places import Destination
from rules.tags.verbs import Command, Verb
from rules.tags.who import Someone
from rules.wod import pools, willpower
from rules.wod.actions import act, check_may_fight, check_standing, release, speed_of
from rules.wod.checks import contest
from rules.wod.pools import POOL_CLAUSES, Attempt
from rules.wod.sheet import Stance, WodWorld
from rules.wod.traits import Pool
from rules.wod.willpower import WILL
from rules.words import Words

STRUGGLE = Pool.of("strength", "brawl")
MOST_AIM = 3
RUN = Words("correr", "run", ("corro",))


def _check_dodge(world: WodWorld, command: Command) -> Refusal | None:
    return check_may_fight(world, command) or (willpower.can_pay(world, command) if command.has(WILL) else None)


def _dodge(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    world = act(world, command.actor).change(command.actor, stance=Stance.DODGE, dodge_willpower=command.has(WILL))
    lines: list[Line] = [note("wod.dodging", command.actor)]
    if command.has(WILL):
        world, paid = willpower.pay(world, command.actor)
        lines.append(paid)
    return world, Result(note("wod.dodges", command.actor), lines=tuple(lines))


def _check_run(world: WodWorld, command: Command) -> Refusal | None:
    return check_may_fight(world, command) or check_standing(world, command)


def _run(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    id = command.actor
    world = act(reach.hurry(world, id), id).change(id, stance=Stance.RUN, ran=world.fighter(id) is not None)
    gist = note("wod.metres", id, sight=Sight.SCORES, metres=2 * speed_of(world, id))
    return world, Result(
        note("wod.runs", id), (gist,), (note("wod.running", id), *bearing.score_notes(world, id, "speed"))
    )


def _run_to(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    world, ran = _run(world, command, dice)
    world, moved = moving.move(world, command, "map.runs")
    return world, replace(moved, lines=(*ran.lines, *moved.lines))


def _start_running(world: WodWorld, command: Command) -> tuple[WodWorld, Note]:
    """In a declared round, the stance holds from the start, and the movement waits for the runner's initiative."""
    id = command.actor
    return reach.hurry(world, id).change(id, stance=Stance.RUN, dodge_willpower=False), note("wod.running", id)


def _check_aim(world: WodWorld, command: Command) -> Refusal | None:
    return check_other(world, command, command.subject.id) or check_may_fight(world, command)


def _aim(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    target, sheet = command.subject.id, world[command.actor].sheet
    aim = min(MOST_AIM, sheet.aim + 1) if sheet.aim_at == target else 1
    world = act(world, command.actor).change(command.actor, aim=aim, aim_at=target)
    return world, Result(note("wod.aims", command.actor, target=Ref(target)), (note("wod.aim", bonus=aim),))


def _check_stand(world: WodWorld, command: Command) -> Refusal | None:
    if not world[command.actor].sheet.prone:
        return refusal("wod.not_prone", who=Ref(command.actor))
    return check_may_fight(world, command)


def _stand(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    return act(world, command.actor).change(command.actor, prone=False), Result(note("wod.stands", command.actor))


def _check_escape(world: WodWorld, command: Command) -> Refusal | None:
    sheet = world[command.actor].sheet
    if sheet.holds:
        # Letting go rolls no pool, so it takes none of a pool's clauses.
        extra = next((clause for clause in POOL_CLAUSES if command.has(clause)), None)
        return refusal("wod.letting_go", who=Ref(command.actor)) if extra else check_joined(world, command)
    if not sheet.held_by:
        return refusal("wod.no_hold_to_escape", who=Ref(command.actor))
    return (
        check_may_fight(world, command, at=sheet.held_by)
        or Attempt(world, command, STRUGGLE, opponent=sheet.held_by).refusal()
    )


def _escape(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    id, sheet = command.actor, world[command.actor].sheet
    if sheet.holds:
        return release(world, id), Result(note("wod.lets_go", id, target=Ref(sheet.holds)))
    assert sheet.held_by
    world, roll, lines = contest(Attempt(act(world, id), command, STRUGGLE, opponent=sheet.held_by), STRUGGLE, dice)
    gist = [pools.gist(roll)]
    if roll.outcome and roll.outcome.passed:
        world = release(world, id)
        gist.append(note("wod.breaks_free", id))
    title = note("wod.struggles", id, target=Ref(sheet.held_by))
    return world, Result(title, tuple(gist), tuple(lines), Figures.of(roll))


VERBS = (
    Verb(
        "dodge",
        Words("esquivar", "dodge", ("esquiva", "esquivo")),
        _check_dodge,
        _dodge,
        clauses=(WILL,),
        example=Words("esquivar", "dodge"),
        stance=True,
    ),
    Verb(
        "aim",
        Words("apuntar", "aim", ("apunto", "apunta")),
        _check_aim,
        _aim,
        subject=Someone(),
        example=Words("apuntar Matón", "aim Matón"),
    ),
    Verb(
        "run_to",
        RUN,
        lambda world, command: _check_run(world, command) or moving.check_move(world, command, hurried=True),
        _run_to,
        subject=Destination(),
        example=Words("correr D9", "run D9"),
        claims=moving.is_destination,
        opening=_start_running,
        needs_map=True,
    ),
    Verb("run", RUN, _check_run, _run, example=Words("correr", "run"), stance=True),
    Verb(
        "escape",
        Words("zafarse", "escape", ("soltarse", "soltar")),
        _check_escape,
        _escape,
        clauses=POOL_CLAUSES,
        example=Words("zafarse", "escape"),
    ),
    Verb(
        "stand",
        Words("levantarse", "stand", ("stand up",)),
        _check_stand,
        _stand,
        example=Words("levantarse", "stand"),
    ),
)
