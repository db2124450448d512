"""The combat verbs that attack nobody: dodge, run, aim, stand and escape."""

from rules.common.clauses import alive, not_oneself
from rules.common.turns import joined
from rules.dice import Dice
from rules.refusals import Refusal, refusal
from rules.results import Figures, Line, Ref, Result, Sight, note
from rules.tags.verbs import Order, Verb
from rules.tags.who import Someone
from rules.wod import pools, willpower
from rules.wod.actions import act, may_fight, release, standing
from rules.wod.checks import contest
from rules.wod.pools import POOL_CLAUSES, Attempt
from rules.wod.sheet import Scene, Stance
from rules.wod.traits import Pool
from rules.wod.willpower import WILL
from rules.words import Words

STRUGGLE = Pool.of("strength", "brawl")
MOST_AIM = 3


def _check_dodge(world: Scene, order: Order) -> Refusal | None:
    return may_fight(world, order) or (willpower.can_pay(world, order) if order.has(WILL) else None)


def _dodge(world: Scene, order: Order, dice: Dice) -> tuple[Scene, Result]:
    world = act(world, order.actor).change(order.actor, stance=Stance.DODGE, dodge_willpower=order.has(WILL))
    lines: list[Line] = [note("wod.dodging", order.actor)]
    if order.has(WILL):
        world, paid = willpower.pay(world, order.actor)
        lines.append(paid)
    return world, Result(note("wod.dodges", order.actor), lines=tuple(lines))


def _run(world: Scene, order: Order, dice: Dice) -> tuple[Scene, Result]:
    id = order.actor
    world = act(world, id).change(id, stance=Stance.RUN, ran=world.fighter(id) is not None)
    gist = note("wod.metres", id, sight=Sight.SCORES, metres=2 * world[id].sheet.speed)
    return world, Result(note("wod.runs", id), (gist,), (note("wod.running", id),))


def _check_aim(world: Scene, order: Order) -> Refusal | None:
    return not_oneself(order, order.subject.id) or alive(world, order.subject.id) or may_fight(world, order)


def _aim(world: Scene, order: Order, dice: Dice) -> tuple[Scene, Result]:
    target, sheet = order.subject.id, world[order.actor].sheet
    aim = min(MOST_AIM, sheet.aim + 1) if sheet.aim_at == target else 1
    world = act(world, order.actor).change(order.actor, aim=aim, aim_at=target)
    return world, Result(note("wod.aims", order.actor, target=Ref(target)), (note("wod.aim", bonus=aim),))


def _check_stand(world: Scene, order: Order) -> Refusal | None:
    if not world[order.actor].sheet.prone:
        return refusal("wod.not_prone", who=Ref(order.actor))
    return may_fight(world, order)


def _stand(world: Scene, order: Order, dice: Dice) -> tuple[Scene, Result]:
    return act(world, order.actor).change(order.actor, prone=False), Result(note("wod.stands", order.actor))


def _check_escape(world: Scene, order: Order) -> Refusal | None:
    sheet = world[order.actor].sheet
    if sheet.holds:
        # Letting go rolls no pool, so it takes none of a pool's clauses.
        extra = next((clause for clause in POOL_CLAUSES if order.has(clause)), None)
        return refusal("wod.letting_go", who=Ref(order.actor)) if extra else joined(world, order)
    if not sheet.held_by:
        return refusal("wod.no_hold_to_escape", who=Ref(order.actor))
    return may_fight(world, order, at=sheet.held_by) or Attempt(world, order, STRUGGLE).refusal()


def _escape(world: Scene, order: Order, dice: Dice) -> tuple[Scene, Result]:
    id, sheet = order.actor, world[order.actor].sheet
    if sheet.holds:
        return release(world, id), Result(note("wod.lets_go", id, target=Ref(sheet.holds)))
    assert sheet.held_by
    world, roll, lines = contest(Attempt(act(world, id), order, STRUGGLE), sheet.held_by, STRUGGLE, dice)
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
        "run",
        Words("correr", "run", ("corro",)),
        lambda world, order: may_fight(world, order) or standing(world, order),
        _run,
        example=Words("correr", "run"),
        stance=True,
    ),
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
