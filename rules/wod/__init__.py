"""World of Darkness: pools of d10s, a health track and Morality."""

from rules import reach
from rules.common import moving
from rules.common.counters import REGAIN_COUNTER, SPEND_COUNTER, experience_verb
from rules.common.fights import FightVerbs
from rules.effects import with_book
from rules.modifiers import bearing_modifiers, given
from rules.results import note
from rules.system import System
from rules.wod import attacks, beings, checks, extended, harm, healing, morality, moves, pools, spells, willpower
from rules.wod.actions import check_footing, speed_of
from rules.wod.fights import Fights, unharmed
from rules.wod.health import State
from rules.wod.odds import odds as _odds
from rules.wod.requests import REQUEST
from rules.wod.rulebook import Rulebook, scores
from rules.wod.sheet import is_dead
from rules.wod.traits import trait_of
from rules.words import Words
from rules.world import Switch

FIGHTS = Fights()

SYSTEM = System(
    key="wod",
    name=Words("Mundo de Tinieblas", "World of Darkness"),
    verbs=with_book(
        (
            checks.PLAIN,
            checks.CHECK,
            *extended.VERBS,
            checks.TEAMWORK,
            *attacks.VERBS,
            spells.CAST,
            *moves.VERBS,
            *moving.VERBS,
            *willpower.VERBS,
            SPEND_COUNTER,
            REQUEST,
            *FightVerbs(FIGHTS).verbs(),
            harm.HARM,
            *healing.VERBS,
            *morality.VERBS,
            beings.TRANSFORM,
            REGAIN_COUNTER,
            experience_verb(stops_at_zero=False),
        ),
        checks.CHECK,
        for_spells=spells.CLAUSES,
    ),
    check=checks.CHECK,
    notice=checks.PERCEIVE,
    switches=(
        Switch("wound_penalties", False),
        Switch("exceptional_at_five", False),
        Switch("defense_wear", False),
        Switch("strict_order", False),
    ),
    is_dead=is_dead,
    is_dying=lambda character: character.sheet.health.state is State.DYING,
    can_act=lambda character: character.sheet.can_act,
    why_down=lambda character: note(f"wod.is.{character.sheet.health.state}", character.id),
    odds=_odds,
    fights=FIGHTS,
    book=Rulebook(),
    scores=scores,
    trait_name=lambda key: trait_of(key).name,
    modifier_sources=(
        pools.wound_penalty,
        bearing_modifiers,
        given,
        attacks.attack_modifiers,
        reach.cover,
        willpower.spent_point,
        willpower.waiting_guard,
        pools.waiting_help,
    ),
    unharmed=unharmed,
    is_hurt=lambda character: bool(character.sheet.health.track),
    speed=speed_of,
    check_footing=check_footing,
    ties=lambda character: filter(None, [character.sheet.in_hold_with]),
)
