"""First aid, stabilising the dying and calming the crazed."""

from collections.abc import Callable

from rules.common.clauses import FIRST_AID, STABILISE, WITH, check_alive
from rules.common.turns import check_may_act
from rules.dice import Dice
from rules.hitos.kinds import TraitSum
from rules.hitos.rolling import RULED_ROLL, card, check_roll, roll_action, ruled_difficulty
from rules.hitos.sheet import HitosWorld, Sheet
from rules.hitos.stakes import FirstAid, Rescue, TrackStake
from rules.hitos.tracks import Side, Stage
from rules.hitos.traits import CULTURE, INTELLECT, INTERACTION, WILLPOWER, Traits
from rules.reach import next_to
from rules.refusals import Refusal, refusal
from rules.results import Ref, Result, note
from rules.tags.verbs import Clause, Command, Verb
from rules.tags.who import Someone
from rules.words import Words
from rules.world import Character

CARE_DIFFICULTY = 15
MEDICINE = Traits(INTELLECT, CULTURE)
CARE_WITH: Clause[Traits] = Clause("traits", WITH, TraitSum())


def _treatable(patient: Character[Sheet]) -> Refusal | None:
    if patient.sheet.stage(Side.BODY) is Stage.CRISIS:
        return refusal("hitos.stabilise_first", who=Ref(patient.id))
    body = patient.sheet.body
    return None if body.lost > body.consolidated else refusal("hitos.nothing_to_treat", who=Ref(patient.id))


def _dying(patient: Character[Sheet]) -> Refusal | None:
    return None if patient.sheet.stage(Side.BODY) is Stage.CRISIS else refusal("hitos.not_dying", who=Ref(patient.id))


def _crazed(patient: Character[Sheet]) -> Refusal | None:
    return None if patient.sheet.stage(Side.MIND) is Stage.CRISIS else refusal("hitos.not_crazed", who=Ref(patient.id))


def _care(
    key: str,
    words: Words,
    traits: Traits,
    needs: Callable[[Character[Sheet]], Refusal | None],
    stake: Callable[[str], TrackStake],
    *,
    urgent: bool = False,
    by_hand: bool = True,
) -> Verb:
    def check(world: HitosWorld, command: Command) -> Refusal | None:
        return (
            check_may_act(world, command)
            or check_alive(world, command.subject.id)
            or needs(world[command.subject.id])
            or check_roll(world, command, command.get(CARE_WITH) or traits)
        )

    def resolve(world: HitosWorld, command: Command, dice: Dice) -> tuple[HitosWorld, Result]:
        patient, difficulty = command.subject.id, ruled_difficulty(command, CARE_DIFFICULTY)
        after, applied = roll_action(world, command, command.get(CARE_WITH) or traits, difficulty, stake(patient), dice)
        return after, card(note(f"hitos.{key}", command.actor, target=Ref(patient)), world, after, applied, points=True)

    example = Words(f"{words.es} Luis", f"{words.en} Luis")
    return Verb(
        key,
        words,
        check,
        resolve,
        subject=Someone(),
        clauses=(CARE_WITH, *RULED_ROLL),
        example=example,
        urgent=urgent,
        reach=next_to if by_hand else None,
    )


CARE = (
    _care("first_aid", FIRST_AID, MEDICINE, _treatable, lambda id: FirstAid(id, Side.BODY)),
    _care("stabilise", STABILISE, MEDICINE, _dying, lambda id: Rescue(id, Side.BODY), urgent=True),
    _care(
        "calm",
        Words("calmar", "calm", ("calmo", "tranquilizar")),
        Traits(WILLPOWER, INTERACTION),
        _crazed,
        lambda id: Rescue(id, Side.MIND),
        urgent=True,
        by_hand=False,
    ),
)
